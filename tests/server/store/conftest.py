import asyncio
from contextlib import AsyncExitStack
from functools import partial

import pytest

from tests.harness.memory_store import MemoryData
from tests.harness.valkey import Valkey
from tests.server.store.follower import KINDS
from whist_server.store import open_store
from whist_server.store.device import DeviceStore
from whist_server.store.interface import StoreOptions
from whist_server.store.valkey import Timings, ValkeyStore


class Place:
    """Where one store at a time is open."""

    def __init__(self, opener, **options):
        """`await opener(options)` opens the same store each time."""
        self._opener, self._options, self.store = opener, options, None

    async def open(self, **options):
        await self.close()
        self.store = await self._opener(StoreOptions(KINDS, **self._options, **options))
        return self.store

    async def close(self):
        if self.store:
            await self.store.close()


async def open_on_device(rows, options):
    async def save(changes):
        await asyncio.sleep(0)
        rows.update(changes)
        return True

    return DeviceStore({key: row for key, row in rows.items() if row is not None}, save, options)


@pytest.fixture(params=["sqlite", "sqlite in a thread", "valkey", "memory", "device"])
async def place(request, tmp_path):
    async with AsyncExitStack() as stack:
        if request.param == "valkey":
            valkey = await stack.enter_async_context(Valkey(tmp_path))
            place = Place(partial(ValkeyStore.connect, valkey.url, timings=Timings(beat=0.1)))
        elif request.param == "memory":
            place = Place(MemoryData().open)
        elif request.param == "device":
            place = Place(partial(open_on_device, {}))
        else:
            opener = partial(open_store, str(tmp_path / "tables.db"))
            place = Place(opener, fsync="thread" in request.param)
        stack.push_async_callback(place.close)
        yield place


@pytest.fixture
async def store(place):
    return await place.open()
