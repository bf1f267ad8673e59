"""A server's pools: worker processes, which yield to the people at its tables."""

import asyncio
import importlib
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import TypeVar

import structlog

from .cores import cores
from .pool import Pools, WorkerError

logger = structlog.get_logger()

_Result = TypeVar("_Result")


def process_pools() -> Pools:
    """Beside the search's niceness, the analysts' leaves them a third of a busy machine."""
    return Pools(
        search=Processes(min(cores(), 8), niceness=10, time_limit=20),
        analysis=Processes(min(cores(), 4), niceness=13, time_limit=120),
        challenges=Processes(1, niceness=15, time_limit=300),
    )


class Processes:
    """They start with the first job, and a pool that breaks is replaced for the next."""

    def __init__(self, size: int, *, niceness: int, time_limit: float) -> None:
        self.size, self._niceness, self._time_limit = size, niceness, time_limit
        self._pool: ProcessPoolExecutor | None = None

    async def run(self, work: Callable[[], _Result]) -> _Result:
        pool = self._pool
        try:
            pool = self._pool = pool or ProcessPoolExecutor(
                self.size, multiprocessing.get_context("spawn"), _settle_in, (self._niceness,)
            )
            async with asyncio.timeout(self._time_limit):
                return await asyncio.wrap_future(pool.submit(work))
        except (BrokenExecutor, OSError) as error:
            if pool is self._pool:
                logger.warning("worker_lost", error=type(error).__name__)
                self.close()
        except Exception:
            logger.exception("job_failed")
        raise WorkerError

    def close(self) -> None:
        pool, self._pool = self._pool, None
        if pool:
            # Before Python 3.14 there is no public way to stop a busy worker.
            for process in list((pool._processes or {}).values()):
                process.kill()
            pool.shutdown(wait=False)


def _settle_in(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    if hasattr(os, "nice"):
        os.nice(niceness)  # people's moves come first
    threading.Thread(target=_die_with_parent, daemon=True).start()
    # Until this is done it takes no job, which would be late.
    importlib.import_module("whist_server.bots.search.judgement")


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
