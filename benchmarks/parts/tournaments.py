"""Finishing a challenge as its field grows, and a drive's results and its move."""

import asyncio
import json
import tempfile
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter
from typing import Any

import msgspec

from whist_protocol.tournament_commands import OpenTournament
from whist_server import codes, kinds
from whist_server.challenges import decide as rules
from whist_server.challenges import field
from whist_server.challenges.log import Kept
from whist_server.challenges.state import BotResult, ChallengeEntry, Finisher
from whist_server.config import Config
from whist_server.node import Node
from whist_server.store import open_store
from whist_server.store.interface import StoreOptions
from whist_server.workers.pool import Pools

from ..load.crowd import PATIENCE, next_source
from ..load.wire import TEXT, Socket
from ..measure import Sample
from ..plan import ROOT, BenchmarkError, Plan
from ..servers import Server, running

_Message = dict[str, Any]
FINISHING = {
    f"{size}_{figure}": f"{label}, {unit}"
    for figure, unit in (("finish_ms", "ms"), ("sent", "bytes sent"), ("stored", "bytes stored"))
    for size, label in (("ten", "10"), ("more", "a tenth"), ("most", "{finishers:,}"))
}
"""Each figure's heading."""
SCORING = {
    f"{size}_{when}_ms": f"{label}, {round_}, ms"
    for size, label in (("small", "a tenth"), ("large", "all"))
    for when, round_ in (("first", "round 1"), ("late", "round {late_round}"))
} | {"chat_bytes": "bytes for a line of chat"}


class _Entrant(Socket):
    """Plays its first legal card, is always ready, and keeps the last message of each type."""

    def __init__(self) -> None:
        super().__init__()
        self.last: dict[str, _Message] = {}
        self.heard_at: dict[str, float] = {}
        self.played_at, self.received_by_then, self.may_play = 0.0, 0, True
        self._news = asyncio.Event()

    @classmethod
    async def arrive(cls, server: Server) -> "_Entrant":
        await (entrant := cls()).open(next_source(), server.port, "/ws")
        entrant.say("hello")
        await entrant.until(lambda: "me" in entrant.last)
        return entrant

    def say(self, kind: str, **fields: object) -> None:
        self.send(TEXT, json.dumps({"type": kind, **fields}).encode())

    async def until(self, holds: Callable[[], object]) -> None:
        async with asyncio.timeout(PATIENCE):
            while not holds():
                if "error" in self.last:
                    raise BenchmarkError(f"a command was refused: {self.last['error']}")
                self._news.clear()
                await self._news.wait()

    async def ask(self, kind: str, **fields: object) -> None:
        self.last.pop("answer", None)
        self.say(kind, id=1, **fields)
        await self.until(lambda: "answer" in self.last)

    async def sees(self, **fields: object) -> None:
        await self.until(lambda: fields.items() <= self.last.get("tournament", {}).items())

    def on_frame(self, payload: bytes) -> None:
        for message in msgspec.json.decode(payload):
            kind = message["type"]
            self.last[kind], self.heard_at[kind] = message, perf_counter()
            if message.get("id") and kind != "error":
                self.last["answer"] = message
            if kind == "snapshot":
                self.last["turn"] = message["deal"]["turn"]
            if kind in ("turn", "snapshot"):
                self.play()
            elif kind == "score":
                self.say("ready")
        self._news.set()

    def play(self) -> None:
        if self.may_play and (legal := self.last["turn"].get("legal")):
            self.played_at, self.received_by_then = perf_counter(), self.received
            self.say("play", card=legal[0])


async def moving(row: str, plan: Plan) -> list[Sample]:
    """The organiser's pause holds each round back, so that its start is a known moment."""
    async with running(row, plan) as server:
        boss = await _Entrant.arrive(server)
        players = [await _Entrant.arrive(server) for _ in range(plan.drive_players)]
        boss.say("open_tournament", format="drive", rounds=40, pace="instant")
        await boss.sees(phase="gathering")
        for number, player in enumerate(players):
            player.say("enter", tournament=boss.last["tournament"]["code"], name=f"P{number}")
        await boss.sees(players=len(players))
        boss.say("pause")
        boss.say("begin")

        def all_ready(number: int) -> bool:
            progress = boss.last.get("progress", {"round": 0, "tables": []})
            ready = sum(table["ready"] for table in progress["tables"])
            return bool(progress["round"] == number and 4 * ready >= len(players))

        samples = []
        for number in range(1, min(plan.repeats, 38) + 1):
            await boss.until(partial(all_ready, number))
            for player in players:
                player.may_play = False
                del player.last["snapshot"]
            began = perf_counter()
            boss.say("pause", paused=False)
            for player in players:
                await player.until(partial(player.last.get, "snapshot"))
            waits = [1e3 * (player.heard_at["snapshot"] - began) for player in players]
            samples.append({"p50_ms": median(waits), "last_ms": max(waits)})
            boss.say("pause")
            for player in players:
                player.may_play = True
                player.play()
        for player in (boss, *players):
            player.close()
        return samples


async def scoring(row: str, plan: Plan) -> list[Sample]:
    """Two drives take turns at a result, one in its first round and one late in the evening."""
    flags = f"{plan.serve_flags} --no-rate-limits"  # nobody types a whole evening in seconds
    async with running(row, replace(plan, serve_flags=flags)) as server:
        sample: Sample = {}
        for name, people in (("small", plan.hall_players // 10), ("large", plan.hall_players)):
            desks = [await _hall(server, people, number) for number in (1, plan.late_round)]
            turns = [[await _correct(desk, n) for desk in desks] for n in range(20 * plan.repeats)]
            first, late = (median(times) for times in zip(*turns, strict=True))
            sample |= {f"{name}_first_ms": first, f"{name}_late_ms": late}
        sample["ratio"] = late / first
        (desk, _), before = desks, desks[0].received
        desk.say("chat", text="Well played")
        await desk.until(lambda: "drive_chat" in desk.last)
        return [sample | {"chat_bytes": desk.received - before}]


async def _hall(server: Server, people: int, number: int) -> _Entrant:
    """The desk of a drive that has reached this round."""
    desk = await _Entrant.arrive(server)
    await desk.ask("open_tournament", format="drive", rounds=40)
    await desk.ask("add_hall_players", names=[f"Player {n}" for n in range(people)])
    await desk.ask("begin")
    for played in range(1, number):
        for table in range(1, people // 4 + 1):
            await desk.ask("hall_result", round=played, number=table, tricks=[table % 14])
        await desk.ask("next_round", after=played)
    return desk


async def _correct(desk: _Entrant, turn: int) -> float:
    began = perf_counter()
    await desk.ask("hall_result", round=desk.last["answer"]["round"], number=1, tricks=[turn % 14])
    return 1e3 * (perf_counter() - began)


async def finishing(row: str, plan: Plan) -> list[Sample]:
    """The fields are written straight into a store. The measured players play over a socket."""
    sizes = {"ten": 10, "more": plan.finishers // 10, "most": plan.finishers}
    (ROOT / "build").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="benchmark-", dir=ROOT / "build") as folder:
        path = str(Path(folder, "fields.db"))
        challenges = {name: await _fill(path, size) for name, size in sizes.items()}
        flags = f"{plan.serve_flags} --store '{path}'"
        async with running(row, replace(plan, serve_flags=flags)) as server:
            turns = [
                {name: await _finish(server, code) for name, code in challenges.items()}
                for _ in range(3 * plan.repeats**2)
            ]
        sample = {}
        for name, code in challenges.items():
            sample[f"{name}_finish_ms"] = median(turn[name][0] for turn in turns)
            sample[f"{name}_sent"] = median(turn[name][1] for turn in turns)
            sample[f"{name}_stored"] = await _stored(path, code, turns[-1][name][2])
    return [sample | {"ratio": sample["most_finish_ms"] / sample["ten_finish_ms"]}]


async def _finish(server: Server, code: str) -> tuple[float, int, str]:
    """Milliseconds and bytes from the player's last card to their result, and who they are."""
    player = await _Entrant.arrive(server)
    player.say("enter", tournament=code, name="Measured", pace="instant")
    await player.sees(phase="finished")
    player.close()
    waited = 1e3 * (player.heard_at["tournament"] - player.played_at)
    who = codes.Key(player.last["me"]["key"]).player
    return waited, player.received - player.received_by_then, who


@asynccontextmanager
async def _node(path: str) -> AsyncIterator[Node]:
    store = await open_store(path, StoreOptions(kinds.KINDS))
    with closing(Node(store, Config(), Pools(), visiting=True)) as node:
        yield node
    await store.close()


async def _fill(path: str, finishers: int) -> str:
    code, rng = codes.new_code(), Random(finishers)
    new = rules.new_challenge(OpenTournament("challenge"), None, rng)
    deals = [field.play_south("normal", 1, new.layouts[0], "H", 0)] * rules.DEALS
    entries = [
        ChallengeEntry(bot=BotResult(level, deal, 7)) for level, deal in rules.bots_to_play(new)
    ]
    async with _node(path) as node:
        with node.tournaments.logs.held(code) as live:

            async def append(entry: ChallengeEntry) -> None:
                await live.ask(lambda _: entry, new)

            for entry in entries:
                await append(entry)
            for number in range(1, finishers + 1):
                one = Finisher(f"{number:016}", "Somebody", [rng.randint(3, 10) for _ in deals])
                kept = msgspec.json.encode(Kept(deals, one))
                recorded = number + 1, [one.player]  # these have no records to be told
                await append(
                    ChallengeEntry(finisher=one, recorded=recorded, records={one.player: kept})
                )
    return code


async def _stored(path: str, code: str, player: str) -> int:
    """The player's own record, and the state that every snapshot writes again."""
    async with _node(path) as node:
        (own,) = await node.store.read_records(kinds.TOURNAMENT, [(code, player)])
        state = await node.tournaments.logs.read(code)
    return len(own or b"") + len(msgspec.json.encode(state))
