"""Tables of four people: the comparison between servers."""

from ..measure import Sample, measure
from ..plan import Plan
from ..servers import running


async def flat(row: str, plan: Plan, tables: int | None = None) -> Sample:
    async with running(row, plan) as server:
        crowd = server.crowd()
        await crowd.seat(tables or plan.tables)
        await crowd.flat_out(plan.warm_seconds)
        return await measure(server, crowd, lambda: crowd.flat_out(plan.seconds))


async def scale(row: str, plan: Plan) -> Sample:
    few, many = await flat(row, plan), await flat(row, plan, plan.many_tables)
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
        crowd = server.crowd()
        await crowd.seat(first)
        await crowd.flat_out(plan.warm_seconds)
        warm = server.resident_bytes()
        await crowd.seat(later)
        sample = await measure(server, crowd, lambda: crowd.paced(plan.paced_seconds, plan.period))
        return sample | {"connection_kb": (server.resident_bytes() - warm) / (4 * later) / 1e3}
