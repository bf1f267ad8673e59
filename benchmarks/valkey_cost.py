"""What a move costs Valkey in CPU, traffic and disk, and a table in memory.

Run it as `python -m benchmarks.valkey_cost`. Real nodes serve tables of four simulated people.
"""

import asyncio
import itertools
import re
import socket
import statistics
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Any

import click
import psutil
import uvloop
from redis.asyncio import Redis

from . import machine
from .load.crowd import PATIENCE, Crowd
from .load.dialects import Fields, Whist
from .load.wire import Socket
from .plan import ROOT, BenchmarkError

_COLUMNS = ("Valkey µs", "nodes µs", "bytes in", "bytes out", "bytes to disk", "moves/s")


class Spread(Whist):
    """Seats each table's four players on the nodes in turn."""

    def __init__(self, ports: list[int]) -> None:
        self._port_of = dict(zip("SWNE", itertools.cycle(ports), strict=False))

    async def enter(self, socket: Socket, source: str, port: int, how: str, fields: Fields) -> None:
        await super().enter(socket, source, self._port_of[fields["seat"]], how, fields)


class Rig:
    """A Valkey with the settings of `deploy/valkey.conf`, and nodes on it."""

    def __init__(self, stack: AsyncExitStack, folder: Path) -> None:
        self._stack, self._folder = stack, folder
        self._nodes: list[psutil.Process] = []

    async def start(self, nodes: int, fsync: str) -> None:
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        command = [machine.program("valkey-server", "redis-server"), f"{ROOT}/deploy/valkey.conf"]
        command += ["--bind", "127.0.0.1", "--port", str(port), "--appendfsync", fsync]
        # Without rewrites, the file's growth is all that was written.
        await self._launch([*command, "--auto-aof-rewrite-percentage", "0"], rb"Ready to accept")
        self._valkey = await self._stack.enter_async_context(Redis(host="127.0.0.1", port=port))
        ports = []
        for _ in range(nodes):
            command = [sys.executable, "-m", "whist_server", "serve", "--no-rate-limits"]
            command += ["--port", "0", "--store", f"redis://127.0.0.1:{port}"]
            pid, found = await self._launch(command, rb":(\d+)/")
            self._nodes.append(psutil.Process(pid))
            ports.append(int(found[1]))
        self.crowd = Crowd(Spread(ports), 0)
        self._stack.callback(self.crowd.close)

    async def per_move(self, play: Callable[[], Awaitable[None]]) -> list[float]:
        tally, before = self.crowd.tally, await self._totals()
        tally.moves, start = 0, time.perf_counter()
        await play()
        seconds, after = time.perf_counter() - start, await self._totals()
        if tally.errors:
            raise BenchmarkError(f"the players met errors: {dict(tally.errors)}")
        costs = [(late - early) / tally.moves for early, late in zip(before, after, strict=True)]
        return [*costs, tally.moves / seconds]

    async def table_bytes(self) -> float:
        keys = [key async for key in self._valkey.scan_iter("whist:*:*")]
        sizes = [await self._valkey.memory_usage(key, samples=0) or 0 for key in keys]
        return sum(sizes) / len(self.crowd.tables)

    async def _totals(self) -> list[float]:
        info: dict[str, Any] = await self._valkey.info()
        return [
            1e6 * (info["used_cpu_user"] + info["used_cpu_sys"]),
            1e6 * sum(sum(node.cpu_times()[:2]) for node in self._nodes),
            info["total_net_input_bytes"],
            info["total_net_output_bytes"],
            info["aof_current_size"],
        ]

    async def _launch(self, command: list[str], ready: bytes) -> tuple[int, re.Match[bytes]]:
        process = await asyncio.create_subprocess_exec(
            *command,
            cwd=self._folder,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.DEVNULL,
        )
        self._stack.push_async_callback(_end, process)
        assert process.stdout
        async with asyncio.timeout(PATIENCE):
            async for line in process.stdout:
                if found := re.search(ready, line):
                    return process.pid, found
        raise BenchmarkError(f"this did not start: {' '.join(command)}")


async def _end(process: asyncio.subprocess.Process) -> None:
    if process.returncode is None:
        process.kill()
    await process.wait()


async def _rig(stack: AsyncExitStack, nodes: int, fsync: str) -> Rig:
    (ROOT / "build").mkdir(exist_ok=True)  # on disk, which the temporary folder may not be
    rig = Rig(stack, Path(stack.enter_context(tempfile.TemporaryDirectory(dir=ROOT / "build"))))
    await rig.start(nodes, fsync)
    return rig


async def _costs(nodes: int, tables: int, seconds: float, repeats: int, fsync: str) -> None:
    async with AsyncExitStack() as stack:
        rig = await _rig(stack, nodes, fsync)
        await rig.crowd.seat(tables)
        loads = {
            "paced": lambda: rig.crowd.paced(seconds, period=min(2, seconds)),
            "flat out": lambda: rig.crowd.flat_out(seconds),
        }
        for name, play in loads.items():
            samples = [await rig.per_move(play) for _ in range(repeats)]
            figures = [f"{statistics.median(column):,.0f}" for column in zip(*samples, strict=True)]
            click.echo(f"| {nodes} | {name} | {' | '.join(figures)} |")


async def _memory(deals: int, fsync: str) -> None:
    async with AsyncExitStack() as stack:
        rig = await _rig(stack, 1, fsync)
        await rig.crowd.seat(5, cards=52 * deals + 26)
        click.echo(
            f"A table in the middle of deal {deals + 1}: {await rig.table_bytes():,.0f} bytes"
        )


@click.command(context_settings={"show_default": True})
@click.option("--nodes", multiple=True, default=(1, 2, 4), type=click.IntRange(1, 4))
@click.option("--tables", default=500, type=click.IntRange(1))
@click.option("--seconds", default=6.0, type=click.FloatRange(0.1, 600))
@click.option("--repeats", default=3, type=click.IntRange(1), help="The median is shown.")
@click.option(
    "--deals", multiple=True, default=(10, 64), type=click.IntRange(0), help="For memory."
)
@click.option("--fsync", default="always", type=click.Choice(["always", "everysec"]))
def main(
    nodes: tuple[int, ...],
    tables: int,
    seconds: float,
    repeats: int,
    deals: tuple[int, ...],
    fsync: str,
) -> None:
    """Prints the cost of a move, with each table spread over all the nodes."""
    try:
        machine.allow_sockets(4 * tables)
        click.echo(f"| nodes | load | {' | '.join(_COLUMNS)} |\n{'|---' * (len(_COLUMNS) + 2)}|")
        for count in nodes:
            uvloop.run(_costs(count, tables, seconds, repeats, fsync))
        for count in deals:
            uvloop.run(_memory(count, fsync))
    except BenchmarkError as error:
        raise click.ClickException(str(error)) from None


if __name__ == "__main__":
    main()
