"""A server starting, a table waking, and tables coming and going."""

import asyncio
import math
from statistics import median
from time import perf_counter

from ..load.crowd import PATIENCE, next_source, rest
from ..load.dialects import Fields, Message, Whist
from ..load.wire import Socket
from ..measure import Sample
from ..plan import Plan
from ..servers import Server, running

_WAKES = 15
WAVES = 20


class _Caller(Socket):
    def __init__(self) -> None:
        super().__init__()
        self.heard: asyncio.Queue[Message] = asyncio.Queue()

    def on_frame(self, payload: bytes) -> None:
        for message in Whist().read(self, payload):
            self.heard.put_nowait(message)


async def _ask(server: Server, command: str, fields: Fields, answer: str) -> float:
    """Seconds from a new connection's first command to its answer."""
    caller = _Caller()
    try:
        async with asyncio.timeout(PATIENCE):
            await caller.open(next_source(), server.port, "/ws")
            start = perf_counter()
            server.dialect.send(caller, command, fields)
            while (message := await caller.heard.get()).type != answer:
                if message.type == "error":
                    raise server.trouble(f"{command} was refused: {message.code}")
            return perf_counter() - start
    finally:
        caller.close()


async def _until_empty(server: Server) -> None:
    async with asyncio.timeout(PATIENCE):
        while await server.metric("tables") or await server.metric("connections"):
            await asyncio.sleep(0.01)


async def start(row: str, plan: Plan) -> Sample:
    began = perf_counter()
    async with running(row, plan) as server:
        await _ask(server, "ping", {}, "pong")
        return {"start_s": perf_counter() - began}


async def wake(row: str, plan: Plan) -> list[Sample]:
    """Both tables are played once, to the middle of a deal, and then woken in turns."""

    async def played(deals: int) -> Fields:
        crowd = server.crowd()
        await crowd.seat(1, cards=26)
        (table,) = crowd.tables
        for _ in range(deals):
            table.allow(52)
            await rest([table])
        host = await table.players[0].joined
        crowd.close()
        return {"table": host.table, "token": host.token}

    async def waking(seat: Fields) -> float:
        await _until_empty(server)
        return 1e3 * await _ask(server, "resume", seat, "snapshot")

    async with running(row, plan) as server:
        young, old = await played(plan.few_deals), await played(plan.many_deals)
        samples = []
        for _ in range(plan.repeats):
            turns = [(await waking(young), await waking(old)) for _ in range(_WAKES)]
            few, many = map(median, zip(*turns, strict=True))
            samples.append({"few_ms": few, "many_ms": many, "ratio": many / few})
        return samples


async def churn(row: str, plan: Plan) -> list[Sample]:
    """Run once: it is long, and its own waves show a trend. The level is that after one wave."""
    async with running(row, plan) as server:
        crowd, fresh = server.crowd(), server.resident_bytes() / 1e6
        full, empty = [], []
        wave = math.ceil(plan.passing_tables / WAVES)
        for _ in range(1 + math.ceil(plan.passing_tables / wave)):
            await crowd.seat(wave, cards=8)
            full.append(server.resident_bytes() / 1e6)
            crowd.close()
            await _until_empty(server)
            empty.append(server.resident_bytes() / 1e6)
        sample = {
            "fresh_mb": fresh,
            "level_mb": empty[0],
            "halfway_mb": empty[len(empty) // 2],
            "after_mb": empty[-1],
            "peak_mb": max(full),
            "ratio": empty[-1] / empty[0],
            "errors": crowd.tally.errors.total(),
        }
        return [sample]
