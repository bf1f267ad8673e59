"""With the server stopped: from opening the page, through Play now, to the cards.

python -m benchmarks.offline.start [chromium] [webkit] [firefox]
"""

import asyncio
import sys
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from importlib import import_module
from pathlib import Path
from typing import Any

import psutil
from playwright.async_api import async_playwright

from whist_server.offline.kit import Kit

# The tests' ways of driving the three engines, and their server that can be stopped.
_visitor, _engines, _selenium, _servers = (
    import_module(f"tests.{name}")
    for name in (
        "browser.visitor",
        "browser.engines",
        "browser.selenium_visitor",
        "harness.servers",
    )
)
_PATIENCE = 300
_IS_COMPILED = """async () => (await (await caches.open(`whist pieces ${document.baseURI}`)).keys())
    .some(({ url }) => url.endsWith("bytecode.zip"))"""


@asynccontextmanager
async def _visit(name: str, server: Any, folder: Path) -> AsyncIterator[Any]:
    if name == "chromium":
        async with async_playwright() as playwright:
            browser = await _visitor.launch(playwright)
            yield await _visitor.Visitor.arrive(browser, service_workers="allow")
    else:
        with getattr(_engines, name)(folder) as engine:
            async with _selenium.SeleniumVisitor.at(engine, server) as visitor:
                yield visitor


def _used() -> tuple[float, float]:
    """The CPU seconds and the megabytes of the browser and its driver."""
    cpu = memory = 0.0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            cpu += sum(process.cpu_times()[:2])
            memory += process.memory_full_info().pss / 1e6
    return cpu, memory


async def _until(visitor: Any, selector: str) -> None:
    async with asyncio.timeout(_PATIENCE):
        while not await visitor.find(selector).count():
            await asyncio.sleep(0.1)


async def measure(name: str, folder: Path) -> None:
    server = await _servers.ServerHere(folder / "tables.db").start()
    async with _visit(name, server, folder) as visitor:
        await visitor.open(f"{server.http}/offline")
        await visitor.press("keep-offline")
        await _until(visitor, "[data-show=offline-ready]")
        await server.stop()
        memory = _used()[1]
        for which in ("first", "later"):
            cpu, started = _used()[0], time.monotonic()
            await visitor.open(server.http)
            await visitor.page.evaluate(_visitor.UNPAINTED)
            await visitor.press("play-now")
            await _until(visitor, "[data-hand] button")
            seconds, (cpu_after, memory_after) = time.monotonic() - started, _used()
            more = f"{cpu_after - cpu:.1f} s of CPU, {memory_after - memory:.0f} MB more memory"
            print(f"{name}, {which} start: {seconds:.1f} s, {more}", flush=True)
            async with asyncio.timeout(_PATIENCE):
                while not await visitor.page.evaluate(_IS_COMPILED):
                    await asyncio.sleep(0.5)
        await server.start()
    await server.stop()


def main(engines: list[str]) -> None:
    for name, part in Kit().parts.items():
        size = sum(piece.size for pieces in part.files.values() for piece in pieces)
        print(f"{name}: {size / 1e6:.2f} MB")
    for engine in engines:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            asyncio.run(measure(engine, Path(folder)))


if __name__ == "__main__":
    main(sys.argv[1:] or ["chromium", "webkit", "firefox"])
