"""Work that one log owes to others: a transactional outbox.

No transaction spans two logs. So the write that makes work due also puts its log in an index, and
the write that ends the work takes it out. The work is started at once, and every node looks in the
index for what a kill or a failure has left. Each step of it must be safe to repeat.
"""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress

import structlog

from ..refusal import Refusal, busy, store_down
from ..store.interface import Kind, Store, StoreError

logger = structlog.get_logger()

DUE = "due"
"""The usual index. A log's rank there is when its work falls due, by the store's clock."""

_LOOK_EVERY = 2.0
_MOST_AT_ONCE = 50

Work = Callable[[str], Awaitable[None]]
"""It is given a log's code."""
_Outcome = asyncio.Future[Refusal | None]


class Job:
    """One kind of work. For each log it runs once at a time on this node."""

    def __init__(self, work: Work) -> None:
        self._work = work
        self._asked: dict[str, _Outcome] = {}
        self.running: dict[str, asyncio.Task[None]] = {}
        self.damaged: set[str] = set()
        """Logs that are tried again only when somebody asks."""

    def start(self, code: str) -> _Outcome:
        """Gives the outcome of a run that begins after this call. Awaiting it raises nothing."""
        if code not in self._asked:
            self._asked[code] = asyncio.get_running_loop().create_future()
        if code not in self.running:
            self.running[code] = asyncio.create_task(self._run(code))
        return asyncio.shield(self._asked[code])

    async def finish(self, code: str) -> None:
        if refusal := await self.start(code):
            raise refusal

    async def _run(self, code: str) -> None:
        while outcome := self._asked.pop(code, None):
            outcome.set_result(await self._attempt(code))
        del self.running[code]

    async def _attempt(self, code: str) -> Refusal | None:
        try:
            await self._work(code)
        except Refusal as refusal:
            if refusal.reason == "table_damaged":
                self.damaged.add(code)
            return refusal
        except StoreError:
            return store_down()
        except Exception:
            logger.exception("backlog_failed", code=code)
            return busy()
        return None


class Backlog:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._jobs: dict[str | None, dict[Kind, Job]] = {}
        self._watching: list[asyncio.Task[None]] = []

    def add(self, index: str | None, kind: Kind, work: Work) -> Job:
        """`work` must end with a write that settles the index. With none, it is never retried."""
        job = self._jobs.setdefault(index, {})[kind] = Job(work)
        return job

    def start(self) -> None:
        self._watching = [asyncio.create_task(self._watch(index)) for index in self._jobs if index]

    def stop(self) -> None:
        jobs = [job for by_kind in self._jobs.values() for job in by_kind.values()]
        for task in (*self._watching, *(task for job in jobs for task in job.running.values())):
            task.cancel()

    async def _watch(self, index: str) -> None:
        up_to = self._store.now() + _LOOK_EVERY  # a kill may have set the clock back a little
        while True:
            with suppress(StoreError):
                await self._take_up(index, up_to)
            await asyncio.sleep(_LOOK_EVERY)
            up_to = self._store.now() - _LOOK_EVERY  # what is newer is in its own node's hands

    async def _take_up(self, index: str, up_to: float) -> None:
        started: set[_Outcome] = set()
        for kind, code, _ in await self._store.read_index(index, sys.maxsize, up_to):
            job = self._jobs[index][kind]
            if code not in job.running and code not in job.damaged:
                started.add(job.start(code))
            if len(started) >= _MOST_AT_ONCE:
                _, started = await asyncio.wait(started, return_when=asyncio.FIRST_COMPLETED)
