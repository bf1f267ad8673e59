"""Runs the tests that lean most on libraries against the oldest that pyproject.toml allows.

It needs the programs that scripts/test.py installs, and a Python that those releases support.
"""

import os
import subprocess
import sys
import tempfile
import tomllib
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
TOOLS = (
    "pytest",
    "pytest-asyncio",
    "pytest-timeout",
    "hypothesis",
    "jsonschema",
    "psutil",
    "http-ece",
)
TESTS = (
    "tests/server/net",
    "tests/server/cli/test_serve.py",
    "tests/server/cli/test_logs.py",
    "tests/server/store/test_contract.py",
    "tests/server/bots/search/test_compiler.py",
    "tests/server/session/test_decoding.py",
    "tests/server/clubs/test_season.py::test_a_weekly_meeting_is_a_calendar_file_in_the_clubs_zone",
    "tests/server/notifications/test_calls.py::test_a_closed_page_is_called_but_not_for_bots",
    "tests/nodes/test_play.py",
    "tests/client/test_entering.py",
    "tests/lab/test_environment.py",
)


def main() -> int:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    needed = project["dependencies"] + project["optional-dependencies"]["lab"]
    oldest = [wanted.replace(">=", "==", 1) for wanted in needed]
    sources = (str(ROOT / folder) for folder in ("protocol", "server", "client_demo"))
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sources)}
    with tempfile.TemporaryDirectory() as folder:
        venv.create(folder)
        python = Path(folder, "Scripts/python.exe" if os.name == "nt" else "bin/python")
        pip = [sys.executable, "-m", "pip", "--python", str(python), "install", "--quiet"]
        subprocess.run([*pip, "--no-compile", *oldest, *TOOLS], check=True)
        tests = [str(python), "-m", "pytest", "-q", *(sys.argv[1:] or TESTS)]
        return subprocess.run(tests, cwd=ROOT, env=environment, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
