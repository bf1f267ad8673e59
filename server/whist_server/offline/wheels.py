"""Fetches a pinned wheel with pip, so that it comes from whichever index the host has set."""

import subprocess
import sys
from pathlib import Path

from .folder import OfflineError
from .pins import Pin


def fetch_wheel(pin: Pin, into: Path) -> Path:
    project, version, python, _, platform = pin.name.removesuffix(".whl").split("-")
    command = [sys.executable, "-m", "pip", "download", f"{project}=={version}", f"--dest={into}"]
    command += ["--no-deps", "--only-binary=:all:", "--quiet", "--disable-pip-version-check"]
    if platform != "any":
        command += [f"--python-version={python.removeprefix('cp')}", f"--platform={platform}"]
    pip = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if pip.returncode:
        last_line = pip.stderr.strip().rpartition("\n")[2]
        raise OfflineError(f"pip can't get {pin.name}: {last_line}")
    return into / pin.name
