"""The cores, the limits and the programs that a run needs."""

import json
import os
import platform
import re
import resource
import shutil
import subprocess
from importlib.metadata import version
from pathlib import Path

from .plan import ROOT, BenchmarkError

COLYSEUS = ROOT / "benchmarks/colyseus"
CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
_OLDEST_NODE = 22
_CORES = sorted(os.sched_getaffinity(0))


def generator_cores(pin: bool) -> list[int]:
    return _CORES[-1:] if pin else _CORES


def server_cores(pin: bool) -> list[int]:
    return (_CORES[:-1] or _CORES) if pin else _CORES


def allow_sockets(count: int) -> None:
    """The servers inherit this limit."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    if most < count + 100:
        raise BenchmarkError(f"{count} sockets need more than {most} open files: see `ulimit -Hn`")
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


def program(*names: str) -> str:
    path = os.pathsep.join([str(ROOT / ".tools/bin"), os.environ.get("PATH", "")])
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    raise BenchmarkError(f"{' or '.join(names)} is not in .tools/bin or on PATH")


def chromium() -> str:
    return program("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


def node_for_colyseus() -> str:
    node = program("node")
    found = _output(node, "--version")
    if int(found.lstrip("v").partition(".")[0]) < _OLDEST_NODE:
        raise BenchmarkError(f"Colyseus needs Node {_OLDEST_NODE} or later, and {node} is {found}")
    if not (COLYSEUS / "node_modules/@colyseus/core").is_dir():
        raise BenchmarkError("Colyseus is not installed: run `npm ci` in benchmarks/colyseus")
    return node


def describe(*, with_colyseus: bool) -> dict[str, str]:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    facts = {
        "processor": model[1] if model else platform.machine(),
        "cores": str(len(_CORES)),
        "load at the start": f"{os.getloadavg()[0]:.1f}",
        "Linux": platform.release(),
        "Python": platform.python_version(),
        "websockets": version("websockets"),
    }
    if with_colyseus:
        facts["Node"] = _output(node_for_colyseus(), "--version")
        package = json.loads((COLYSEUS / "node_modules/@colyseus/core/package.json").read_text())
        facts["Colyseus"] = package["version"]
    return facts


def _output(*command: str) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()
