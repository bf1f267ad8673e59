"""The files for offline play, prepared once for all the tests of a run."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock

from whist_server.offline.pins import PINS

from .servers import WHIST
from .tools import ROOT


def source_of(name):
    folder = Path(sys.prefix, "offline-wheels") if ".whl" in name else ROOT / "node_modules/pyodide"
    if not (folder / name).exists():
        pytest.fail(f"{name} is missing; scripts/test.py gets it")
    return folder / name


def prepared(tmp_path_factory):
    """What `WHIST_OFFLINE` is to name."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    home, sources = shared / "offline", shared / "offline-sources"
    with FileLock(shared / "offline.lock"):
        if not sources.exists():
            sources.mkdir()
            for pin in PINS:
                (sources / pin.name).symlink_to(source_of(pin.name))
            environment = os.environ | {"WHIST_OFFLINE": str(home)}
            subprocess.run([*WHIST, "offline", "--from", sources], env=environment, check=True)
    return home
