"""One measurement: what a stretch of play cost the server, the wire and the players."""

import asyncio
import gc
import math
import os
import shlex
import signal
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress

from . import machine
from .load.crowd import Crowd
from .plan import BenchmarkError
from .servers import Server

Sample = dict[str, float]


def percentile(values: Sequence[float], share: float) -> float:
    """The least value that this share of the values don't exceed."""
    return sorted(values)[math.ceil(share * len(values)) - 1]


async def measure(server: Server, crowd: Crowd, play: Callable[[], Awaitable[object]]) -> Sample:
    """The tables are at rest before and after, so every move's whole cost is inside."""
    tally = crowd.tally
    tally.moves, tally.latencies, crowd.lateness = 0, [], []
    before = _traffic(crowd)
    async with _profiled(server):
        gc.disable()  # a pause of the generator's would pass for the server's
        try:
            cpu, own_cpu, start = server.cpu_seconds(), time.process_time(), time.perf_counter()
            await play()
            seconds, own_cpu = time.perf_counter() - start, time.process_time() - own_cpu
            cpu = server.cpu_seconds() - cpu
        finally:
            gc.enable()
    if not tally.latencies:
        raise server.trouble("no card was played in the time allowed")
    for error, count in tally.errors.items():
        print(f"{server.row}: {count} × {error}", file=sys.stderr)
    traffic = {
        name: (count - before[name]) / tally.moves for name, count in _traffic(crowd).items()
    }
    sample = {
        "moves": tally.moves,
        "moves_per_s": tally.moves / seconds,
        "cpu_us": 1e6 * cpu / tally.moves,
        "p50_ms": 1e3 * percentile(tally.latencies, 0.5),
        "p99_ms": 1e3 * percentile(tally.latencies, 0.99),
        "server_share": 100 * cpu / seconds,
        "generator_share": 100 * own_cpu / seconds,
        "errors": tally.errors.total(),
        **traffic,
    }
    if crowd.lateness:
        sample["late_ms"] = 1e3 * percentile(crowd.lateness, 0.99)
    return sample


def _traffic(crowd: Crowd) -> dict[str, int]:
    players = [player for table in crowd.tables for player in table.players]
    return {
        "bytes": sum(player.received + player.sent for player in players),
        "frames": sum(player.frames for player in players),
    }


@asynccontextmanager
async def _profiled(server: Server) -> AsyncIterator[None]:
    """The profiler is no child of the server's, so its own CPU is not counted."""
    if not server.plan.profile:
        yield
        return
    command = server.plan.profile.replace("{pid}", str(server.pid)).replace("{row}", server.row)
    try:
        profiler = await asyncio.create_subprocess_exec(
            *shlex.split(command),
            stdout=sys.stderr,
            preexec_fn=lambda: os.sched_setaffinity(0, machine.generator_cores(pin=False)),
        )
    except OSError as error:
        raise BenchmarkError(f"can't run the profiler: {error}") from None
    try:
        yield
    finally:
        with suppress(ProcessLookupError):
            profiler.send_signal(signal.SIGINT)
        await profiler.wait()
