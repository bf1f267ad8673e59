from dataclasses import replace

import pytest

from whist_server import bots
from whist_server.workers.pool import InProcess
from whist_server.workers.processes import process_pools

from .servers import ServerHere


@pytest.fixture(name="quick_field")
def quick_field_fixture(monkeypatch):
    """For a server in the test's own loop: the field plays there too, and without search."""
    choose, quick = bots.choose, {"hard": "easy", "expert": "easy"}
    monkeypatch.setattr(
        ServerHere, "_pools", lambda _: replace(process_pools(), challenges=InProcess())
    )
    monkeypatch.setattr(bots, "choose", lambda level, *rest: choose(quick.get(level, level), *rest))
