"""What the computer players cost, and whether people feel it."""

import asyncio

from ..measure import Sample, measure
from ..plan import Plan
from ..servers import running

_SOLO_TABLES = 3  # few enough that no bot has to think less
_PEOPLES_TABLES, _PEOPLES_PERIOD = 10, 0.05
_ABOUT_PEOPLE = ("moves", "p50_ms", "p99_ms", "server_share", "generator_share", "late_ms")


async def solo(row: str, plan: Plan, level: str) -> Sample:
    async with running(row, plan) as server:
        crowd = server.crowd()
        await crowd.seat(_SOLO_TABLES, people=1, cards=1, level=level)
        await crowd.flat_out(plan.warm_seconds)
        hurried = await server.metric("bot_hurried_total")
        sample = await measure(server, crowd, lambda: crowd.flat_out(plan.seconds))
        return sample | {"hurried": await server.metric("bot_hurried_total") - hurried}


async def experts(row: str, plan: Plan) -> Sample:
    """The Expert tables never pause, so each of them always has a bot thinking."""
    async with running(row, plan) as server:
        people, thinkers = server.crowd(), server.crowd()
        await people.seat(_PEOPLES_TABLES)
        await thinkers.seat(plan.expert_tables, people=1, cards=0, level="expert")
        await thinkers.flat_out(plan.warm_seconds)
        hurried, thinkers.tally.moves = await server.metric("bot_hurried_total"), 0
        sample = await measure(
            server,
            people,
            lambda: asyncio.gather(
                people.paced(plan.seconds, _PEOPLES_PERIOD), thinkers.flat_out(plan.seconds)
            ),
        )
        return {name: sample[name] for name in _ABOUT_PEOPLE} | {
            "expert_moves": thinkers.tally.moves,
            "hurried": await server.metric("bot_hurried_total") - hurried,
            "errors": sample["errors"] + thinkers.tally.errors.total(),
        }
