"""Starts each row's server afresh, and reads what its processes use."""

import asyncio
import os
import re
import shlex
import signal
import socket
import sys
import tempfile
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import psutil

from . import machine
from .load.crowd import PATIENCE, Crowd
from .load.dialects import Colyseus, Dialect, Whist
from .load.wire import http
from .plan import ROOT, BenchmarkError, Plan

ROWS = {
    "ours": "Short Whist",
    "plain": "Short Whist, plain clients",
    "other": "The other checkout",
    "other-plain": "The other checkout, plain clients",
    "valkey": "Short Whist on Valkey",
    "colyseus": "Colyseus, a message an event",
    "colyseus-arrays": "Colyseus, array frames",
    "floor": "Floor: fan-out, no game",
}


class Server:
    def __init__(self, row: str, plan: Plan, folder: Path) -> None:
        self.row, self.plan, self._folder = row, plan, folder
        self.dialect: Dialect = Colyseus() if row.startswith("colyseus") else Whist()
        self.port = self.pid = 0
        self._started: list[asyncio.subprocess.Process] = []
        self._crowds: list[Crowd] = []

    def crowd(self, *, as_people: bool = False) -> Crowd:
        """People use the page, at the servers that have one."""
        pages = as_people and self.row in ("ours", "other", "valkey")
        self._crowds.append(Crowd(self.dialect, self.port, pages=pages))
        return self._crowds[-1]

    def cpu_seconds(self) -> float:
        """User and system time of every thread and child, ended ones too, and of Valkey."""
        total = 0.0
        for process in self._processes():
            with suppress(psutil.NoSuchProcess):
                used = process.cpu_times()
                total += used.user + used.system + used.children_user + used.children_system
        return total

    def own_cpu_seconds(self) -> float:
        """Of the server's first process alone, and not in whole ticks."""
        return int(Path(f"/proc/{self.pid}/schedstat").read_text().split()[0]) / 1e9

    def resident_bytes(self) -> int:
        return sum(process.memory_info().rss for process in self._processes())

    async def metric(self, name: str) -> float:
        """One of our server's own, summed over its labels."""
        text = (await http(self.port, "/metrics")).decode()
        return sum(map(float, re.findall(rf"^whist_{name}(?:{{.*}})? (\S+)$", text, re.MULTILINE)))

    async def start(self) -> None:
        if self.row == "floor":
            command = [sys.executable, "-m", "benchmarks.floor"]
        elif self.row.startswith("colyseus"):
            style = "arrays" if self.row == "colyseus-arrays" else "messages"
            command = [machine.node_for_colyseus(), str(machine.COLYSEUS / "server.js"), style]
        else:
            store = await self._start_valkey() if self.row == "valkey" else "tables.db"
            command = [sys.executable, "-m", "whist_server", "serve", "--port", "0"]
            command += ["--store", store, *shlex.split(self.plan.serve_flags)]
        self.port = int((await self._launch(command, rb"http://127\.0\.0\.1:(\d+)/"))[1])
        self.pid = self._started[-1].pid

    async def stop(self) -> None:
        for crowd in self._crowds:
            crowd.close()
        for process in reversed(self._started):
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)  # its own group: the bots' workers too
            await process.wait()

    def trouble(self, what: str) -> BenchmarkError:
        errors = sum((crowd.tally.errors for crowd in self._crowds), Counter[str]())
        log = self._folder / "log"
        lines = log.read_text(errors="replace").splitlines()[-10:] if log.exists() else []
        seen = [f"{count} × {error}" for error, count in errors.items()]
        return BenchmarkError("\n".join([f"{ROWS[self.row]}: {what}", *seen, *lines]))

    async def _start_valkey(self) -> str:
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        command = [machine.program("valkey-server", "redis-server"), "--bind", "127.0.0.1"]
        # Like SQLite's default here, this writes each move at once and syncs later.
        command += ["--port", str(port), "--save", "", "--appendonly", "yes"]
        await self._launch(command, rb"Ready to accept connections")
        return f"redis://127.0.0.1:{port}"

    async def _launch(self, command: Sequence[str], ready: bytes) -> re.Match[bytes]:
        cores = machine.server_cores(self.plan.pin)
        with (self._folder / "log").open("ab") as log:
            process = await asyncio.create_subprocess_exec(
                *command,
                cwd=self._folder,
                env=self._environment(),
                stdout=asyncio.subprocess.PIPE,
                stderr=log,
                start_new_session=True,
                preexec_fn=lambda: os.sched_setaffinity(0, cores),
            )
        self._started.append(process)
        assert process.stdout
        async with asyncio.timeout(PATIENCE):
            async for line in process.stdout:
                if found := re.search(ready, line):
                    return found
        raise self.trouble("it did not start")

    def _environment(self) -> dict[str, str]:
        """Nothing is inherited that could change a server, or make Colyseus call its cloud."""
        other = self.row.startswith("other") and self.plan.other
        checkout = Path(other) if other else ROOT
        folders = [checkout / "protocol", checkout / "server", checkout / "client_demo", ROOT]
        kept = {k: v for k, v in os.environ.items() if k in ("PATH", "HOME", "LD_LIBRARY_PATH")}
        return kept | {"PYTHONPATH": os.pathsep.join(map(str, folders)), "NODE_ENV": "production"}

    def _processes(self) -> list[psutil.Process]:
        if any(process.returncode is not None for process in self._started):
            raise self.trouble("it has stopped")
        roots = [psutil.Process(process.pid) for process in self._started]
        return roots + [child for root in roots for child in root.children(recursive=True)]


@asynccontextmanager
async def running(row: str, plan: Plan) -> AsyncIterator[Server]:
    scratch = ROOT / "build"  # on disk, which the system's temporary folder may not be
    scratch.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="benchmark-", dir=scratch) as folder:
        server = Server(row, plan, Path(folder))
        try:
            await server.start()
            yield server
        except TimeoutError:
            raise server.trouble(f"no answer in {PATIENCE:.0f} s") from None
        except ConnectionError as error:
            raise server.trouble(str(error)) from None
        finally:
            await server.stop()
