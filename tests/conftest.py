import os
import subprocess
import sys

import pytest
import structlog
from hypothesis import settings
from platformdirs import user_cache_dir

from tests.harness.offline import prepared
from tests.harness.servers import ServerHere, ServerProcess

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# The default draws each traceback with its variables, which takes a third of a second.
structlog.configure([structlog.processors.format_exc_info, structlog.processors.KeyValueRenderer()])


def pytest_addoption(parser):
    text = "run the simulation and the fuzzer this many times as long"
    parser.addoption("--longer", type=int, default=1, help=text)


def pytest_sessionstart(session):
    """Every process that a test starts finds the search compiled, whatever its home."""
    os.environ.setdefault("NUMBA_CACHE_DIR", user_cache_dir("short-whist", appauthor=False))
    if not hasattr(session.config, "workerinput"):
        subprocess.run([sys.executable, "-m", "whist_server.bots.search"], check=True)


@pytest.fixture
async def serve(tmp_path):
    """`await serve("--grace", "1")` starts `whist serve` on a free port."""
    servers = []

    async def start(*flags, store=None, **options):
        name = tmp_path / f"server-{len(servers)}"
        server = ServerProcess(store or name.with_suffix(".db"), name.with_suffix(".log"), *flags)
        servers.append(server)
        return await server.start(**options)

    yield start
    for server in servers:
        await server.kill()
        await server.drop_guests()


@pytest.fixture
async def serve_here(tmp_path):
    """`await serve_here(patience=0.1)` starts a server in the test's own event loop."""
    servers = []

    async def start(store=None, **options):
        servers.append(ServerHere(store or tmp_path / f"here-{len(servers)}.db", **options))
        return await servers[-1].start()

    yield start
    for server in servers:
        await server.drop_guests()
        await server.stop()


@pytest.fixture
def offline_files(tmp_path_factory, monkeypatch):
    """`whist offline` has been run for every server that the test starts."""
    monkeypatch.setenv("WHIST_OFFLINE", str(home := prepared(tmp_path_factory)))
    return home
