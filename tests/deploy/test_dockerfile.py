"""No image is built: the Dockerfile's commands run in a fresh environment."""

import asyncio
import json
import os
import shutil
import subprocess
import venv

import pip

from tests.harness.servers import Reachable
from tests.harness.tools import ROOT, free_port
from tests.harness.waiting import PATIENCE
from whist_server.bots.search import cache

CACHE = "/var/cache/whist"


def steps(word):
    lines = (ROOT / "Dockerfile").read_text().splitlines()
    return [line.partition(" ")[2] for line in lines if line.startswith(word + " ")]


def copy_sources(folder):
    let_in = (ROOT / ".dockerignore").read_text().split()
    for step in steps("COPY"):
        *sources, target = step.split()
        for source in sources:
            assert f"!{source}" in let_in
            if target.startswith("/"):
                continue
            if (ROOT / source).is_dir():
                skip = shutil.ignore_patterns("__pycache__", "*.egg-info")
                shutil.copytree(ROOT / source, folder / target, ignore=skip)
            else:
                shutil.copy(ROOT / source, folder / target)


def test_the_servers_user_owns_the_volume_and_nothing_brings_a_compiler():
    (user, root), (volume,) = steps("USER"), steps("VOLUME")
    assert f"--reuid {user} " in (ROOT / "deploy/entrypoint.sh").read_text()
    assert (root, json.loads(steps("ENTRYPOINT")[0])[-1]) == ("0", "/usr/local/bin/entrypoint.sh")
    (made,) = [step for step in steps("RUN") if f"useradd --uid {user} " in step]
    assert made.endswith(f" whist && install -d -o whist {CACHE} {volume}")
    assert f"NUMBA_CACHE_DIR={CACHE}" in steps("ENV")[0]
    assert f"WHIST_STORE={volume}/" in steps("ENV")[0]
    assert steps("FROM")[0].endswith("-slim")
    assert not [step for step in steps("RUN") if "apt" in step]


def test_a_windows_checkout_has_an_entry_point_that_sh_can_read(tmp_path):
    for name in (".gitattributes", "deploy/entrypoint.sh"):
        shutil.copy(ROOT / name, tmp_path)
    for step in ("init", "add .", "checkout-index --prefix=out/ entrypoint.sh"):
        subprocess.run(["git", "-c", "core.autocrlf=true", *step.split()], cwd=tmp_path, check=True)
    assert b"\r" not in (tmp_path / "out/entrypoint.sh").read_bytes()


async def test_the_install_start_and_health_commands_work(tmp_path):
    source, data, server = tmp_path / "src", tmp_path / "data", Reachable(free_port())
    source.mkdir()
    data.mkdir()
    copy_sources(source)
    venv.create(tmp_path / "venv", symlinks=True)
    # The image comes with pip. Ours is lent, since installing one takes seconds.
    (packages,) = tmp_path.glob("venv/lib/*/site-packages")
    (packages / "pip").symlink_to(pip.__path__[0])
    environment = os.environ | {"PATH": f"{tmp_path / 'venv/bin'}:{os.environ['PATH']}"}
    environment.pop("PYTHONPATH", None)
    # Compiling the dependencies ahead of time would take most of this test's time.
    install = environment | {"PIP_COMPILE": "0"}
    (pip_install,) = [step for step in steps("RUN") if " pip install " in step]
    subprocess.run(pip_install, shell=True, cwd=source, env=install, check=True)
    shutil.rmtree(source)

    environment |= dict(x.split("=") for x in steps("ENV")[0].replace("/data", str(data)).split())
    environment |= {"WHIST_HOST": "127.0.0.1", "PORT": str(server.port)}
    environment["NUMBA_CACHE_DIR"] = str(tmp_path / "cache")
    # This run has compiled the search once, and the image's step is left only to finish the job.
    shipped = shutil.copytree(cache.folder(), tmp_path / "cache" / cache.folder().name)
    (shipped / "complete").unlink()
    subprocess.run(steps("RUN")[-1], shell=True, cwd=data, env=environment, check=True)
    # What compose.yaml passes when there is no domain.
    environment |= {"WHIST_PUBLIC_URL": "", "WHIST_TRUST_PROXY": ""}
    start = json.loads(steps("CMD")[0])
    check = json.loads(steps("HEALTHCHECK")[0].partition(" CMD ")[2])

    def health():
        return subprocess.run(check, env=environment, capture_output=True).returncode

    assert health() == 1
    options = {"cwd": data, "env": environment, "stdout": subprocess.PIPE}
    process = await asyncio.create_subprocess_exec(*start, **options)
    try:
        assert await asyncio.wait_for(process.stdout.readline(), PATIENCE)
        assert health() == 0
        assert b"<script" in (await server.request("/")).body
        host = await server.host(level="hard")
        await host.play(1)
        await host.finished(1)
        assert "hurried" not in (await host.ask("review", "review", deal=1))["reasons"]
    finally:
        await server.drop_guests()
        process.terminate()
    assert await process.wait() == 0
    assert (data / "tables.db").exists()
