"""Times the rows: commands in this process, and pages in Chromium against a real server."""

import asyncio
import gc
import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from statistics import median
from typing import Any

import structlog

from .. import machine
from ..load.crowd import PATIENCE
from ..load.slow_link import SlowLink
from ..measure import Sample
from ..plan import ROOT, BenchmarkError, Plan
from ..servers import Server, running
from .rows import COMMANDS, PAGES, Again, Row, commands_without_a_row
from .world import Client, World, world_at

_Cost = tuple[float, float]
"""Microseconds and bytes."""
_IN_A_ROW = 40
_QUIET_SECONDS = 0.3


async def costs(plan: Plan) -> dict[str, Sample]:
    """By label, the dearest at the larger size first."""
    if missing := commands_without_a_row():
        raise BenchmarkError(f"benchmarks/costs/rows.py has no row for {', '.join(missing)}")
    structlog.configure(wrapper_class=structlog.make_filtering_bound_logger("warning"))
    sizes, found = (1, plan.times_larger), dict[str, Sample]()
    commands, pages = (
        [row for row in rows if row.label.startswith((*plan.only, "ping")) or not plan.only]
        for rows in (COMMANDS, PAGES)
    )
    with _scratch() as path:
        async with world_at(path) as world:
            for row in commands:
                try:
                    small, large = [await _time(world, row, size, plan) for size in sizes]
                except BenchmarkError as error:
                    raise BenchmarkError(f"{row.label}: {error}") from None
                found[row.label] = _sample(small, large)
            known = [(await _set_up(world, row, size)).known for row in pages for size in sizes]
            await world.clear()
        if pages:
            found |= await _visit(path, pages, known, plan)
    for sample in found.values():
        sample["pings"] = sample["usual_us"] / found["ping"]["usual_us"]
    return dict(sorted(found.items(), key=lambda item: -item[1]["large_us"]))


def _sample(small: _Cost, large: _Cost) -> Sample:
    usual = {"usual_us": small[0], "usual_bytes": small[1], "growth": large[0] / small[0]}
    return usual | {"large_us": large[0], "large_bytes": large[1]}


@contextmanager
def _scratch() -> Iterator[str]:
    (ROOT / "build").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="benchmark-", dir=ROOT / "build") as folder:
        yield str(Path(folder, "costs.db"))


async def _set_up(world: World, row: Row, size: int) -> Client:
    await world.clear()
    sender = await row.scene(world, size)
    for kind, fields in row.before:
        await sender.ask(kind, **fields)
    return sender


async def _time(world: World, row: Row, size: int, plan: Plan) -> _Cost:
    """The CPU until all is quiet again, and the bytes that everybody is sent."""
    count, found, sender = _IN_A_ROW if isinstance(row, Again) else 1, list[_Cost](), None
    for _ in range(plan.repeats):
        sender = sender if sender and count > 1 else await _set_up(world, row, size)
        await world.settle()
        frames = [sender.frame(row.command, row.fields)] * count
        for client in world.clients:
            client.last("")
        gc.disable()
        began = world.busy_seconds()
        await sender.run(row.command, frames)
        if count == 1:
            await world.settle()
        took = world.busy_seconds() - began
        gc.enable()
        sent = sum(len(frame) for client in world.clients for frame in client.frames)
        sender.last("")
        found.append((1e6 * took / count, sent / count))
    return min(cpu for cpu, _ in found), median(sent for _, sent in found)


async def _visit(
    path: str, rows: list[Row], known: list[dict[str, Any]], plan: Plan
) -> dict[str, Sample]:
    from playwright.async_api import async_playwright  # most parts don't need it

    flags = f"{plan.serve_flags} --store '{path}'"
    async with running("ours", replace(plan, serve_flags=flags)) as server, async_playwright() as p:
        browser = await p.chromium.launch(
            executable_path=machine.chromium(), args=machine.CHROMIUM_FLAGS
        )
        await _paint(browser, server, "/", known[0]["key"])  # the server reads its files
        found = {}
        for row, *sizes in zip(rows, known[::2], known[1::2], strict=True):
            small, large = [
                await _paint(browser, server, row.command.format(**each), each["key"])
                for each in sizes
            ]
            browsers = {"usual_page_ms": small[1], "large_page_ms": large[1]}
            found[row.label] = _sample(small[0], large[0]) | browsers
        await browser.close()
    return found


async def _paint(browser: Any, server: Server, path: str, key: str) -> tuple[_Cost, float]:
    """With nothing cached, until it has a heading and the link is quiet. Also the page's own ms."""
    link, profile = (
        SlowLink(server.port, 0, 1e10),
        await browser.new_context(service_workers="block"),
    )
    await profile.add_init_script(f"localStorage['whist.key'] = {json.dumps(json.dumps(key))}")
    page = await profile.new_page()
    tools = await profile.new_cdp_session(page)
    await tools.send("Performance.enable", {"timeDomain": "threadTicks"})
    async with link.listening() as port:
        began, carried = server.own_cpu_seconds(), -1
        await page.goto(f"http://127.0.0.1:{port}{path}", timeout=1e3 * PATIENCE)
        await page.wait_for_selector("h1", state="attached", timeout=1e3 * PATIENCE)
        while carried < (carried := link.down.carried):
            await asyncio.sleep(_QUIET_SECONDS)
        took = server.own_cpu_seconds() - began
        metrics = (await tools.send("Performance.getMetrics"))["metrics"]
        await profile.close()
    drawing = next(each["value"] for each in metrics if each["name"] == "TaskDuration")
    return (1e6 * took, carried), 1e3 * drawing
