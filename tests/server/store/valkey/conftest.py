import pytest

from tests.harness.valkey import Relay, Valkey
from whist_server.store.interface import StoreOptions
from whist_server.store.valkey import Timings, ValkeyStore

# Whatever a test doesn't shorten is so long that a busy machine can't set it off.
_PATIENT = {"beat": 0.1, "reconnect": 0.02} | dict.fromkeys(
    ["quiet", "lease", "silence", "doubt", "connect", "farewell"], 60
)


@pytest.fixture
async def valkey(tmp_path):
    async with Valkey(tmp_path) as valkey:
        yield valkey


@pytest.fixture
async def relay(valkey):
    async with Relay(valkey) as relay:
        yield relay


@pytest.fixture
async def node(valkey, relay):
    """`await node(relay.url, lease=1)` is one more node's store."""
    stores = []

    async def connect(url=None, **timings):
        timings = Timings(**_PATIENT | timings)
        stores.append(await ValkeyStore.connect(url or valkey.url, StoreOptions(), timings))
        return stores[-1]

    yield connect
    for store in stores:
        await store.close()
