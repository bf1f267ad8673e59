"""Where a simulated world keeps its logs, and how its time passes."""

import asyncio
import selectors
import sqlite3

from tests.harness.memory_store import MemoryData
from whist_server.kinds import KINDS
from whist_server.store import open_store
from whist_server.store.interface import StoreOptions

OPTIONS = StoreOptions(KINDS)


class VirtualTimeLoop(asyncio.SelectorEventLoop):
    """Where another loop would wait for a timer, this one sets its clock forward."""

    def __init__(self):
        self._now, selector = 0.0, selectors.SelectSelector()
        selector.select = self._skip
        super().__init__(selector)
        self._clock_resolution = 1e-6

    def _skip(self, timeout):
        assert timeout is not None, "everything waits, and no timer is set"
        self._now += timeout
        return []

    def time(self):
        return self._now

    def run_in_executor(self, _, work, *args):
        """A thread would take a time that no seed decides."""

        async def run():
            return work(*args)

        return self.create_task(run())


class Place:
    nodes, is_virtual = 1, True
    thinking = 0.002
    """Seconds that a device takes over a card."""

    def seconds(self, seconds):
        """How long a wait of the simulation's own lasts here."""
        return seconds

    async def open(self):
        raise NotImplementedError

    async def kill(self, store):
        await store.close()

    def fail(self, on):
        """Makes the store refuse writes, or take them again."""

    async def stored_bytes(self, store):
        """By each log's name."""
        found = {}
        for kind in KINDS:
            for code in await store.codes(kind):
                if saved := await store.read(kind, code):
                    found[kind.name_of(code)] = b"\n".join([saved.snapshot, *saved.entries])
        return found


class InMemory(Place):
    nodes = 2

    def __init__(self, rng):
        self.data = MemoryData(rng, now=1_700_000_000)

    async def open(self):
        return await self.data.open(OPTIONS)

    async def kill(self, store):
        store.kill()

    def fail(self, on):
        self.data.failing = on

    async def stored_bytes(self, store):
        return {name: stored.all_bytes() for name, stored in self.data.logs.items()}


class OnSqlite(Place):
    def __init__(self, path):
        self._path, self._rival = path, None

    async def open(self):
        self.fail(False)
        return await open_store(str(self._path), OPTIONS)

    def fail(self, on):
        if on and not self._rival:
            self._rival = sqlite3.connect(self._path, isolation_level=None)
            self._rival.execute("BEGIN IMMEDIATE")
        elif self._rival and not on:
            self._rival.close()
            self._rival = None


class OnValkey(Place):
    """Valkey keeps real time, so the waits are short, and what takes minutes is not waited for."""

    nodes, is_virtual, thinking = 2, False, 0

    def __init__(self, url):
        self._url = url

    def seconds(self, seconds):
        return min(seconds, 0.005 + seconds / 2000)

    async def open(self):
        return await open_store(self._url, OPTIONS)
