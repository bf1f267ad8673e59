import asyncio

import pytest

from tests.harness.valkey import relay_fixture, valkey_fixture  # noqa: F401


@pytest.fixture
async def nodes(valkey, relay, serve):
    """`await nodes(valkey, relay)` starts a `whist serve` on each of these ways to Valkey."""
    started = []

    async def start(*ways, grace=600):
        flags = ("--no-rate-limits", "--grace", str(grace))
        started.extend(await asyncio.gather(*(serve(*flags, store=way.url) for way in ways)))
        return started[-len(ways) :]

    yield start
    errors = [line for node in started for line in node.logged() if line["level"] == "error"]
    assert [line for line in errors if line["event"] != "store_failed"] == []
