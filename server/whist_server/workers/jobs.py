"""The queue in front of a pool. Jobs take turns in it, and a cancelled one vanishes."""

import asyncio
from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, TypeVar, TypeVarTuple

from .pool import Pool
from .turns import Turns

_Result = TypeVar("_Result")
_Args = TypeVarTuple("_Args")
Job = asyncio.Future[Any]


class JobQueue:
    def __init__(self, pool: Pool) -> None:
        self.pool = pool
        self.waiting: Turns[Job] = Turns()
        self.running: dict[Job, asyncio.Task[None]] = {}
        self._work: dict[Job, Callable[[], Any]] = {}

    def run(
        self,
        work: Callable[[*_Args], _Result],
        *args: *_Args,
        address: Hashable = None,
        urgent: bool = False,
    ) -> asyncio.Future[_Result]:
        """It may raise `WorkerError`. Cancelling it gives up its turn."""
        job: Job = asyncio.get_running_loop().create_future()
        job.add_done_callback(self._forget)
        self._work[job] = partial(work, *args)
        self.waiting.add(job, address, urgent=urgent)
        self._start_some()
        return job

    def close(self) -> None:
        for future in [*self._work, *self.running.values()]:
            future.cancel()
        self.pool.close()

    def _forget(self, job: Job) -> None:
        self.waiting.discard(job)
        del self._work[job]

    def _start_some(self) -> None:
        while self.waiting and len(self.running) < self.pool.size:
            if not (job := self.waiting.pop()).done():
                self.running[job] = asyncio.create_task(self._run(job, self._work[job]))

    async def _run(self, job: Job, work: Callable[[], Any]) -> None:
        try:
            result = await self.pool.run(work)
            if not job.done():
                job.set_result(result)
        except Exception as error:  # a `WorkerError`, or work that could not be sent
            if not job.done():
                job.set_exception(error)
        finally:
            del self.running[job]
            self._start_some()
