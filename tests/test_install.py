"""The product as a user gets it: installed outside the checkout, with no test tools beside it."""

import os
import re
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement

from tests.harness.deals import a_deal
from tests.harness.servers import ServerProcess
from tests.harness.tools import ROOT, tool

pytestmark = pytest.mark.timeout(900)
WEB = "client_demo/whist_client/static/"


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def clone(tmp_path):
    run(tool("git"), "clone", "--quiet", ROOT, tmp_path / "clone")
    return tmp_path / "clone"


def by_the_readme(clone, home):
    """Its first command, as written, up to the point where it serves."""
    command = re.search(r"```sh\n(.+)", (clone / "README.md").read_text())[1]
    install, _, serve = command.rpartition(" && ")
    assert serve == ".venv/bin/whist serve"
    path = os.pathsep.join([os.path.dirname(os.path.realpath(sys.executable)), os.environ["PATH"]])
    run(install, shell=True, cwd=clone, env=os.environ | {"PATH": path})
    return clone / ".venv/bin/whist"


def from_a_wheel(clone, home):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", home, clone)
    return install(home, *home.glob("short_whist-*-py3-none-any.whl"))


def from_git_with_no_numba(clone, home):
    """What pip installs on a machine for which Numba has no wheel."""
    needs = map(
        Requirement,
        tomllib.loads((clone / "pyproject.toml").read_text())["project"]["dependencies"],
    )
    elsewhere = {"platform_machine": "riscv64"}
    names = [each.name for each in needs if not each.marker or each.marker.evaluate(elsewhere)]
    install(home, *names)
    return install(home, "--no-deps", f"git+{clone.as_uri()}")


def install(home, *sources):
    run(sys.executable, "-m", "venv", "--without-pip", home / "venv")
    pip = (sys.executable, "-m", "pip", "--python", home / "venv")
    run(*pip, "install", "--no-compile", *sources)
    return home / "venv/bin/whist"


@pytest.mark.parametrize("way", [by_the_readme, from_a_wheel, from_git_with_no_numba])
async def test_once_installed_it_serves_the_whole_page_and_plays(clone, tmp_path, way):
    (home := tmp_path / "home").mkdir()
    whist = way(clone, home)
    page = run(tool("git"), "ls-files", WEB, cwd=clone).split()
    for source in ("protocol", "server", "client_demo"):
        (clone / source).rename(clone / f"{source}-gone")

    lab = "from whist_lab import *; print([expert(Game(n).view(), 1) for n in range(3)])"
    python = (whist.with_name("python"), "-I", "-c")
    assert run(*python, lab, cwd=home) == run(sys.executable, "-c", lab)
    compiled = "from whist_server.bots.search.loops import can_compile; print(can_compile())"
    assert run(*python, compiled, cwd=home) == f"{way is not from_git_with_no_numba}\n"

    server = ServerProcess(home / "tables.db", home / "log", command=[whist])
    await server.start(cwd=home)
    try:
        for path in ("/", "/schema.json", *(name.replace(WEB, "/static/") for name in page)):
            assert (await server.request(path)).status == 200, path
        host = await server.host(level="hard", deals=[a_deal()])
        await host.play(1)
        await host.finished(1)
        assert {line["level"] for line in server.logged()} == {"info"}
    finally:
        await server.kill()
        await server.drop_guests()
