"""Tables of four people: the comparison between servers."""

from contextlib import AsyncExitStack

from ..measure import Sample, measure, side_by_side
from ..plan import Plan
from ..servers import running


async def _flat_out(loads: list[tuple[str, int]], plan: Plan) -> list[Sample]:
    """Each load is a row and its number of tables, on a server of its own."""
    async with AsyncExitStack() as stack:
        warmed = []
        for row, tables in loads:
            server = await stack.enter_async_context(running(row, plan))
            crowd = server.crowd(as_people=True)
            await crowd.seat(tables)
            await crowd.flat_out(plan.warm_seconds)
            warmed.append((server, crowd))
        return await side_by_side(warmed, plan.seconds)


async def flat(rows: list[str], plan: Plan) -> list[Sample]:
    return await _flat_out([(row, plan.tables) for row in rows], plan)


async def scale(row: str, plan: Plan) -> Sample:
    few, many = await _flat_out([(row, plan.tables), (row, plan.many_tables)], plan)
    return many | {
        "few_cpu_us": few["cpu_us"],
        "many_cpu_us": many["cpu_us"],
        "ratio": many["cpu_us"] / few["cpu_us"],
        "errors": few["errors"] + many["errors"],
    }


async def paced(row: str, plan: Plan) -> Sample:
    """Memory is what the later tables add to a server that the first have already warmed."""
    first = min(plan.tables, plan.paced_tables // 2)
    later = plan.paced_tables - first
    async with running(row, plan) as server:
        crowd = server.crowd(as_people=True)
        await crowd.seat(first)
        await crowd.flat_out(plan.warm_seconds)
        warm = server.resident_bytes()
        await crowd.seat(later)
        sample = await measure(server, crowd, lambda: crowd.paced(plan.paced_seconds, plan.period))
        return sample | {"connection_kb": (server.resident_bytes() - warm) / (4 * later) / 1e3}
