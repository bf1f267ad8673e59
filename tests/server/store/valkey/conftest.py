import pytest
from redis._parsers import _AsyncRESP3Parser

from tests.harness.valkey import relay_fixture, valkey_fixture  # noqa: F401
from tests.server.store.follower import KINDS
from whist_server.store.interface import StoreOptions
from whist_server.store.valkey import Timings, ValkeyStore
from whist_server.store.valkey.address import Address

# Whatever a test doesn't shorten is so long that a busy machine can't set it off.
_PATIENT = {"beat": 0.1, "reconnect": 0.02} | dict.fromkeys(
    ["quiet", "lease", "silence", "doubt", "connect", "farewell", "scrub"], 60
)


@pytest.fixture(autouse=True)
def parser(request, monkeypatch):
    """These tests use the parser that a plain install has. All others use hiredis."""

    def connection(address, make=Address.connection):
        (made := make(address)).set_parser(getattr(request, "param", _AsyncRESP3Parser))
        return made

    monkeypatch.setattr(Address, "connection", connection)


@pytest.fixture
async def node(valkey, relay):
    """`await node(relay.url, lease=1)` is one more node's store."""
    stores = []

    async def connect(url=None, **timings):
        timings = Timings(**_PATIENT | timings)
        stores.append(await ValkeyStore.connect(url or valkey.url, StoreOptions(KINDS), timings))
        return stores[-1]

    yield connect
    for store in stores:
        await store.close()
