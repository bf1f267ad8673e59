"""What the server promises to people, over real sockets: on SQLite, and across two nodes."""

import time
from contextlib import AsyncExitStack

import pytest

from tests.harness.servers import ServerHere
from tests.harness.valkey import Valkey
from tests.simulation.running import without_search
from whist_server.workers.pool import Pools


class Wall:
    """The servers' wall clock, to be set by a test."""

    offset = 0

    def __call__(self):
        return time.time() + self.offset

    def set(self, moment):
        self.offset = moment.timestamp() - time.time()


@pytest.fixture
def wall():
    return Wall()


@pytest.fixture(params=["sqlite", "two nodes"])
async def start(request, tmp_path, serve_here, wall, monkeypatch):
    """`here, there = await start(grace=1)`. On SQLite the two are one server."""
    monkeypatch.setattr(ServerHere, "wall", wall)
    monkeypatch.setattr(ServerHere, "_pools", Pools)
    async with AsyncExitStack() as stack:
        stack.enter_context(without_search())
        store, nodes = tmp_path / "tables.db", 1
        if request.param == "two nodes":
            store, nodes = (await stack.enter_async_context(Valkey(tmp_path))).url, 2

        async def start(**config):
            servers = [await serve_here(store, **config) for _ in range(nodes)]
            for server in servers:
                stack.push_async_callback(server.stop)
                stack.push_async_callback(server.drop_guests)
            return servers[0], servers[-1]

        yield start
