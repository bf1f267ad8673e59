"""A node of the simulation, which can be killed and started again, and a meter on its store."""

import asyncio
from random import Random

from whist_server.clock import Clock
from whist_server.node import Node
from whist_server.workers.pool import InProcess, Pools

_MOST_WRITES_UNASKED = 20_000


class Server:
    def __init__(self, world, number):
        self.world, self.number, self.node = world, number, None

    async def start(self):
        world = self.world
        self.store = await world.place.open()
        self.open_logs = set()
        clock = Clock(age=self.store.now, monotonic=world.time, wall=world.wall)
        pools = Pools(*(_Slow(world.place.seconds(0.01)) for _ in range(3)))
        store = _MeteredStore(self.store, world, self.open_logs)
        rng, sender = Random(world.rng.random()), world.features["Notifications"]
        self.node = Node(store, world.config, pools, clock, rng, sender=sender)
        world.note("server", self.number, "starts")

    async def kill(self):
        """What was decided and not yet stored is lost with it."""
        if node := self.node:
            self.node = None
            self.world.note("server", self.number, "is killed")
            self.world.met["kills"] += 1
            for device in [device for device in self.world.devices if device.server is self]:
                device.lose()
            node.close()
            await self.world.place.kill(self.store)


class _Slow(InProcess):
    """So that a kill can fall between asking for work and getting it."""

    def __init__(self, seconds):
        self._seconds = seconds

    async def run(self, work):
        await asyncio.sleep(self._seconds)
        return await super().run(work)


class _MeteredStore:
    def __init__(self, store, world, open_logs):
        self._store, self.world, self.open_logs = store, world, open_logs

    def __getattr__(self, name):
        return getattr(self._store, name)

    async def open(self, kind, code, reader):
        log = await self._store.open(kind, code, reader)
        assert kind.name_of(code) not in self.open_logs, "a log is open twice on one node"
        return _MeteredLog(log, kind.name_of(code), self)


class _MeteredLog:
    def __init__(self, log, name, store):
        self._log, self._name, self._store = log, name, store
        store.open_logs.add(name)

    def __getattr__(self, name):
        return getattr(self._log, name)

    def append(self, write, done):
        world = self._store.world
        if write:
            world.writes += 1
            world.indexes.update(write.index or ())
        if world.writes - world.writes_at_last_command > _MOST_WRITES_UNASKED:
            world.fail(AssertionError("the server goes on making entries by itself"), self._name)
        else:
            self._log.append(write, done)

    def close(self):
        self._store.open_logs.remove(self._name)
        self._log.close()
