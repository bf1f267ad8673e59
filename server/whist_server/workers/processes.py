"""A server's pools: worker processes, which yield to the people at its tables.

Each worker has a socket of its own, so one that dies or hangs costs only its own job. No thread
stands between it and the event loop: with the threads of `concurrent.futures`, Pebble or loky, a
job costs the server's own process at least four times as much.
"""

import asyncio
import multiprocessing
import os
import pickle
import socket
from collections.abc import Callable
from importlib.util import find_spec
from typing import Any, TypeVar

import structlog

from .cores import cores
from .pool import Pools, WorkerError
from .worker import CACHED, COMPILING, LENGTH_BYTES, READY, framed, work_for

logger = structlog.get_logger()

_Result = TypeVar("_Result")


def process_pools() -> Pools:
    """Beside the search's niceness, the analysts' leaves them a third of a busy machine."""
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # for the workers too: our matrices are small
    slowness = 1 if find_spec("numba") else 30
    return Pools(
        search=Processes(min(cores(), 8), niceness=10, time_limit=20 * slowness),
        analysis=Processes(min(cores(), 4), niceness=13, time_limit=120 * slowness),
        challenges=Processes(1, niceness=15, time_limit=300 * slowness),
    )


class _Worker:
    def __init__(self) -> None:
        self.starting: asyncio.Task[None] | None = None
        self._process: multiprocessing.process.BaseProcess | None = None
        self._writer: asyncio.StreamWriter | None = None

    async def start(self, niceness: int) -> None:
        """Or starts again, once its process has ended by itself."""
        if self._writer:
            self._writer.close()
        ours, theirs = socket.socketpair()
        with theirs:
            self._reader, self._writer = await asyncio.open_connection(sock=ours)
            spawn = multiprocessing.get_context("spawn")
            process = spawn.Process(target=work_for, args=(theirs, niceness), daemon=True)
            process.start()
            self._process = process

    async def hear(self) -> Any:
        length = int.from_bytes(await self._reader.readexactly(LENGTH_BYTES))
        return pickle.loads(await self._reader.readexactly(length))

    def tell(self, job: bytes) -> None:
        assert self._writer
        self._writer.write(job)

    def is_alive(self) -> bool:
        return self._process is not None and self._process.is_alive()

    def end(self) -> None:
        if self.starting:
            self.starting.cancel()
        if self._process:
            self._process.kill()
        if self._writer:
            self._writer.close()


class Processes:
    """Workers start as they are needed. The time that one takes to start counts against no job."""

    def __init__(self, size: int, *, niceness: int, time_limit: float) -> None:
        self.size, self._niceness, self._time_limit = size, niceness, time_limit
        self._workers: set[_Worker] = set()
        self._idle: asyncio.LifoQueue[_Worker | None] = asyncio.LifoQueue()
        """None stands for one that failed to start, so that a job which waits for it hears."""
        self._heard_from_one = asyncio.Event()
        self._compiling = False

    async def ready(self) -> bool:
        if not self._workers and self._idle.empty():
            self._add_worker()
        await self._heard_from_one.wait()
        return not self._compiling

    async def run(self, work: Callable[[], _Result]) -> _Result:
        job = framed(work)
        worker = await self._idle_worker()
        try:
            async with asyncio.timeout(self._time_limit):
                worker.tell(job)
                answer: tuple[_Result, str | None] = await worker.hear()
        except (
            EOFError,
            OSError,
            RuntimeError,
        ) as error:  # the last is uvloop's, once it is closed
            self._lose(worker, error)
            raise WorkerError from None
        self._idle.put_nowait(worker)
        result, failure = answer
        if failure:
            logger.error("job_failed", exception=failure)
            raise WorkerError
        return result

    def close(self) -> None:
        while self._workers:
            self._workers.pop().end()

    async def _idle_worker(self) -> _Worker:
        while True:
            if self._idle.empty() and len(self._workers) < self.size:
                self._add_worker()
            if (worker := await self._idle.get()) is None:
                raise WorkerError
            if worker.is_alive():
                return worker
            self._lose(worker, EOFError())

    def _add_worker(self) -> None:
        self._workers.add(worker := _Worker())
        worker.starting = asyncio.create_task(self._start(worker))

    async def _start(self, worker: _Worker) -> None:
        try:
            await worker.start(self._niceness)
            while (word := await worker.hear()) != READY:
                if word == COMPILING:
                    logger.info("compiling_the_search")
                    self._compiling = all(each.starting for each in self._workers)
                    self._heard_from_one.set()
                elif word == CACHED:
                    await worker.start(self._niceness)
            worker.starting = None
            self._idle.put_nowait(worker)
        except (EOFError, OSError) as error:
            worker.starting = None
            self._lose(worker, error)
            self._idle.put_nowait(None)
        self._compiling = False
        self._heard_from_one.set()

    def _lose(self, worker: _Worker, error: Exception) -> None:
        logger.warning("worker_lost", error=type(error).__name__)
        self._workers.discard(worker)
        worker.end()
