"""Analyses of finished deals: one at a time, in a short queue, behind all live play."""

import asyncio

from whist_protocol.answers import Analysis
from whist_protocol.cards import Seat

from ..study.review import analysis
from . import journal, troubles
from .workers import WorkerError, Workers

_LONGEST_QUEUE = 12
_REMEMBERED = 128


class Analyst:
    def __init__(self) -> None:
        self._workers = Workers(1, niceness=19, time_limit=120)
        self._jobs: dict[tuple[bytes, Seat], asyncio.Task[Analysis | None]] = {}

    def start(self, record: bytes, seat: Seat) -> asyncio.Task[Analysis | None]:
        """The task gives None if the worker failed. Those who ask the same thing share it."""
        if job := self._jobs.get((record, seat)):
            return job
        if sum(not job.done() for job in self._jobs.values()) >= _LONGEST_QUEUE:
            raise troubles.busy()
        if len(self._jobs) >= _REMEMBERED:
            del self._jobs[next(key for key, job in self._jobs.items() if job.done())]
        job = self._jobs[record, seat] = asyncio.create_task(self._analyse(record, seat))
        return job

    async def _analyse(self, record: bytes, seat: Seat) -> Analysis | None:
        try:
            return await self._workers.run(analysis, journal.read_record(record), seat)
        except WorkerError:
            del self._jobs[record, seat]
            return None

    def close(self) -> None:
        for job in self._jobs.values():
            job.cancel()
        self._workers.close()
