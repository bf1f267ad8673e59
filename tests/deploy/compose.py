"""`compose.yaml` as Compose itself reads it."""

import json
import os
import shutil
import subprocess

from tests.harness.tools import ROOT, tool


def services(folder, *profiles, dotenv=None):
    """Reads a copy in `folder`, out of reach of the checkout's own `.env`."""
    shutil.copy(ROOT / "compose.yaml", folder)
    if dotenv:
        (folder / ".env").write_text(dotenv)
    flags = [f"--profile={profile}" for profile in profiles]
    command = [tool("docker-compose"), *flags, "config", "--format", "json"]
    environment = {"PATH": os.environ["PATH"], "HOME": str(folder)}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)["services"]


def mounted(service, folder):
    """The file of the checkout that the service takes its configuration from."""
    (source,) = (volume["source"] for volume in service["volumes"] if volume["type"] == "bind")
    return ROOT / os.path.relpath(source, folder)
