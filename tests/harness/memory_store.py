"""The store in memory as several nodes share it, with seeded delays, failures and kills."""

import asyncio
import time
from random import Random

from whist_server.store import memory
from whist_server.store.interface import Outcome, StoreError

MISSED_AFTER = 6
"""Seconds for which the others take a killed node to be alive."""


class MemoryData(memory.MemoryData):
    """While `failing`, half of the writes that fail are stored anyway."""

    def __init__(self, rng=None, now=None):
        self.rng, self.failing = rng or Random(0), False
        super().__init__(self.rng.randbytes(32), now or time.time())

    async def open(self, options):
        return TroubledStore(self, options, SlowLine(self.rng), SlowLine(self.rng))


class SlowLine(memory.Line):
    def __init__(self, rng):
        super().__init__()
        self._rng = rng

    def _schedule(self):
        delay = self._rng.choice((0.0002, 0.0002, 0.0002, 0.001, 0.003))
        asyncio.get_running_loop().call_later(delay, lambda: self._deliver(self._take()))


class TroubledStore(memory.MemoryStore):
    def append(self, log, write, position, done):
        data = self.data
        if not data.failing:
            return super().append(log, write, position, done)
        self.down.send(done, Outcome.FAILED)
        if write and position == data.end_of(log.name) and data.rng.random() < 0.5:
            log.renews = True
            data.append(log.kind, log.code, write, but=None)
        return None

    def serve(self, work):
        if self.data.failing:
            raise StoreError("it is made to fail")
        return work()

    async def healthy(self):
        return not self.data.failing

    def kill(self):
        """What is on the line is lost, and the other nodes take a while to notice."""
        self._cut_off()
        asyncio.get_running_loop().call_later(MISSED_AFTER, self._leave_all)
