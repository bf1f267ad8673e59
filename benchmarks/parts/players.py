"""The real load: people at a person's pace, each with three bots, and their analyses."""

import asyncio
import sys
import time
from dataclasses import replace
from itertools import cycle
from random import Random

from ..load.crowd import PATIENCE, next_source
from ..load.solo import Solo, Waits
from ..measure import Sample, percentile, profiled
from ..plan import Plan
from ..servers import Server, running

_LEVELS = ("normal", "hard", "expert") * 3 + ("normal",)
_BATCH = 100


async def evening(row: str, plan: Plan) -> list[Sample]:
    """The server has every core, since its workers are the limit. It is one long run."""
    async with running(row, replace(plan, pin=False)) as server:
        waits = Waits()
        people = [Solo(waits, Random(number)) for number in range(plan.players)]
        try:
            await _seat(people, server.port)
            for person, level in zip(people, cycle(_LEVELS)):
                person.begin(level)
            await asyncio.sleep(plan.players_settle)
            return [await _measure(server, waits, plan)]
        finally:
            for person in people:
                person.leave()


async def _seat(people: list[Solo], port: int) -> None:
    for first in range(0, len(people), _BATCH):
        batch = enumerate(people[first : first + _BATCH], first)
        async with asyncio.timeout(PATIENCE):
            await asyncio.gather(*(each.sit_down(next_source(), port, n % 13) for n, each in batch))


async def _measure(server: Server, waits: Waits, plan: Plan) -> Sample:
    async with profiled(server):
        hurried, cpu = await server.metric("bot_hurried_total"), server.cpu_seconds()
        own_cpu, start = time.process_time(), time.perf_counter()
        waits.moves, waits.late, waits.analyses = 0, [], []
        await asyncio.sleep(plan.players_seconds)
        seconds, late, analyses = time.perf_counter() - start, waits.late[:], waits.analyses[:]
        sample = {
            "moves_per_s": waits.moves / seconds,
            "server_share": 100 * (server.cpu_seconds() - cpu) / seconds,
            "generator_share": 100 * (time.process_time() - own_cpu) / seconds,
            "hurried": await server.metric("bot_hurried_total") - hurried,
        }
    if not late:
        raise server.trouble("no bot played in the time allowed")
    # Play goes on meanwhile. An analysis that is still awaited counts as answered now.
    await asyncio.sleep(plan.players_settle)
    took = [[*times, time.perf_counter()][1] - times[0] for times in analyses]
    for error, count in waits.errors.items():
        print(f"{server.row}: {count} × {error}", file=sys.stderr)
    return sample | {
        "bot_late_ms": 1e3 * percentile(late, 0.99),
        "analyses": len(took),
        "analysis_s": percentile(took, 0.95) if took else 0,
        "errors": waits.errors.total(),
    }
