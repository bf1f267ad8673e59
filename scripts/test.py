"""Installs the project and its test tools into .venv, then runs the tests.

It needs only Python. Arguments go to pytest.
"""

import os
import re
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
TOOLS = ROOT / ".tools"
PYTHON = ROOT / (".venv/Scripts/python.exe" if os.name == "nt" else ".venv/bin/python")
PATH = os.pathsep.join([str(TOOLS / "bin"), os.environ["PATH"], "/usr/sbin"])

# Each package, with the programs that will do in its place.
FROM_DEBIAN = {
    "chromium-headless-shell": (
        "chromium-headless-shell",
        "chromium",
        "chromium-browser",
        "google-chrome",
    ),
    "firefox-esr": ("firefox-esr", "firefox"),
    "webkit2gtk-driver": ("WebKitWebDriver",),
    "xvfb": ("Xvfb",),
    "nginx-light": ("nginx",),
    "openssl": ("openssl",),
    "git": ("git",),
    "faketime": ("faketime",),
}
# The browsers recommend more fonts, which would change what fits on the page.
FONTS = ("fonts-dejavu-core", "fonts-liberation")
FROM_CONDA_FORGE = {
    "valkey-server": ("valkey-server", "redis-server"),
    "geckodriver": ("geckodriver",),
    "caddy": ("caddy",),
    "docker-compose": ("docker-compose",),
}


def run(*command: str | Path, folder: Path = ROOT) -> None:
    environment = os.environ | {"PATH": PATH, "DEBIAN_FRONTEND": "noninteractive"}
    environment.setdefault("PYTHONHASHSEED", "0")  # so that a seeded test runs alike every time
    if code := subprocess.run(command, cwd=folder, env=environment, check=False).returncode:
        sys.exit(code)


def find(program: str) -> str | None:
    return shutil.which(program, path=PATH)


def missing(packages: dict[str, tuple[str, ...]]) -> list[str]:
    return [package for package, programs in packages.items() if not any(map(find, programs))]


def has_node_22() -> bool:
    node = find("node")
    version = subprocess.check_output([node, "--version"], text=True) if node else "v0"
    return int(re.findall(r"\d+", version)[0]) >= 22 and find("npm") is not None


def get_programs() -> None:
    """Installs what it has the means and the right to, and says how to get the rest."""
    advice = []
    if packages := missing(FROM_DEBIAN):
        if find("apt-get") and os.geteuid() == 0:
            run("apt-get", "update", "-qq")
            run("apt-get", "install", "-qq", "-y", "--no-install-recommends", *packages, *FONTS)
        else:
            advice.append(f"sudo apt-get install {' '.join(packages)}")
    if packages := missing(FROM_CONDA_FORGE) + ([] if has_node_22() else ["nodejs=22"]):
        verb = "install" if (TOOLS / "conda-meta").exists() else "create"
        arguments = [verb, "-y", "-q", "-p", str(TOOLS), "-c", "conda-forge", *packages]
        if installer := find("micromamba") or find("mamba") or find("conda"):
            run(installer, *arguments)
        else:
            advice.append(f"micromamba {' '.join(arguments)}")
    if advice:
        sys.exit(f"The tests need more programs. Get them, for example with: {' && '.join(advice)}")


def get_packages() -> None:
    if not PYTHON.exists():
        venv.create(ROOT / ".venv", with_pip=True)
    run(PYTHON, "-m", "pip", "install", "--quiet", "--editable", ".[test,lint]")
    for folder in (ROOT, ROOT / "benchmarks/colyseus"):
        run(
            find("npm") or "npm",
            "ci",
            "--ignore-scripts",
            "--no-audit",
            "--no-fund",
            "--silent",
            folder=folder,
        )


def get_wheels_for_pyodide() -> None:
    """The tests give them to `whist offline --from`, with Pyodide's files from node_modules."""
    code = """
from pathlib import Path
from whist_server.offline import pins, wheels
folder = Path(".venv/offline-wheels")
for pin in pins.PINS:
    if not (pin.url or (folder / pin.name).exists()):
        wheels.fetch_wheel(pin, folder)
"""
    run(PYTHON, "-c", code)


if __name__ == "__main__":
    get_programs()
    get_packages()
    get_wheels_for_pyodide()
    # One more than the cores, since many tests wait on a socket or a clock.
    workers = min((os.cpu_count() or 1) + 1, 8)
    run(PYTHON, "-m", "pytest", f"--numprocesses={workers}", "--dist=worksteal", *sys.argv[1:])
