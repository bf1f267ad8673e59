"""The one connection, the order of work on it, whether it can write, and the store's clock.

A commit only hands its pages to the operating system, which takes microseconds, so it runs on
the event loop. Whatever waits for the disk runs in a thread, and work that comes meanwhile queues
behind it. So a checkpoint never overlaps a commit, which can lose commits up to SQLite 3.51.2.
"""

import asyncio
import sqlite3
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import structlog

from ..interface import StoreError, StoreOptions
from . import file

logger = structlog.get_logger()

# A WAL is cut back to this when it is reused, so a longer file is one that needs a checkpoint.
WAL_BYTES = 16 << 20

_Result = TypeVar("_Result")


class Writer:
    def __init__(self, path: Path, options: StoreOptions) -> None:
        self._fsync, self.db = options.fsync, file.connect(path)
        self._thread, self._in_thread = ThreadPoolExecutor(1, "store"), 0
        self.commits = 0
        self.tried_at = time.monotonic()
        self.fault: str | None = None
        """Why the last write failed."""
        self.blocked: str | None = None
        """Why no write may be tried."""
        self.damaged = False
        self.db.execute(f"PRAGMA synchronous = {'FULL' if options.fsync else 'NORMAL'}")
        # A reader that races a commit, such as a backup, holds the write lock for an instant.
        self.db.execute("PRAGMA busy_timeout = 5")
        self.db.execute("PRAGMA wal_autocheckpoint = 0")
        self.db.execute(f"PRAGMA journal_size_limit = {WAL_BYTES}")
        self._clock_at_start: float = self.db.execute("SELECT clock FROM health").fetchone()[0]
        self._started = None if options.visiting else time.monotonic()

    def now(self) -> float:
        return self._clock_at_start + (time.monotonic() - self._started if self._started else 0)

    def run(self, work: Callable[[], _Result], then: Callable[[_Result], None]) -> None:
        """All use of the connection goes through here, in order. `work` must not raise."""
        # After a fault, the write that begins a new WAL may still be to come.
        if self._fsync or self._in_thread or self.fault:
            self._run_in_thread(work, then)
        else:
            then(work())

    async def call(
        self,
        work: Callable[[], _Result],
        then: Callable[[_Result], None] | None = None,
        *,
        slow: bool = False,
    ) -> _Result:
        """`then` runs before any later work is reported on. Raises `StoreError`."""
        future: asyncio.Future[_Result] = asyncio.get_running_loop().create_future()

        def tried() -> _Result | Exception:
            try:
                return work()
            except sqlite3.Error as error:
                self.note_damage(error)
                return StoreError(str(error))
            except Exception as error:
                return error

        def report(result: _Result | Exception) -> None:
            if future.cancelled():
                return
            try:
                if isinstance(result, Exception):
                    raise result
                if then:
                    then(result)
                future.set_result(result)
            except Exception as error:
                future.set_exception(error)

        (self._run_in_thread if slow else self.run)(tried, report)
        return await future

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        changes = self.db.total_changes
        try:
            if self.blocked:
                raise sqlite3.OperationalError(self.blocked)
            with self.db:
                self.db.execute("BEGIN IMMEDIATE")
                yield self.db
        except sqlite3.OperationalError as error:  # full, locked, read-only
            self.note(str(error))
            raise
        except sqlite3.Error as error:
            self.note_damage(error)
            raise
        if self.db.total_changes != changes:  # else it proves nothing
            self.commits += 1
            self.note(None)

    def probe(self) -> None:
        """Saves the clock. The count makes it a real write even when the clock stands still."""
        with self.transaction() as db:
            db.execute("UPDATE health SET clock = ?, probes = probes + 1", (self.now(),))

    def checkpoint(self, *, truncate: bool) -> bool:
        """Slow work. Says whether the whole WAL was moved, which a backup under way prevents."""
        if self.blocked:
            return False
        try:
            mode = "TRUNCATE" if truncate else "PASSIVE"
            busy, frames, moved = self.db.execute(f"PRAGMA wal_checkpoint({mode})").fetchone()
        finally:
            # The first commit to a new WAL waits for the disk, so it is made here. It also
            # puts the page with the run's mark into every WAL.
            self.probe()
        return not busy and moved == frames

    def note(self, fault: str | None) -> None:
        if fault and fault != self.fault:
            logger.error("store_failed", error=fault)
        elif self.fault and not fault:
            logger.info("store_recovered")
        self.fault, self.tried_at = fault, time.monotonic()

    def note_damage(self, error: Exception | str) -> None:
        """Damage doesn't pass, though other pages can still be written."""
        if not self.damaged and (isinstance(error, str) or file.is_damage(error)):
            self.damaged = True
            logger.error("store_damaged", error=str(error), advice=file.RESTORE)

    def close(self) -> None:
        self._thread.shutdown()
        self.db.close()

    def _run_in_thread(self, work: Callable[[], _Result], then: Callable[[_Result], None]) -> None:
        def done(job: asyncio.Future[_Result]) -> None:
            self._in_thread -= 1
            then(job.result())

        job = asyncio.get_running_loop().run_in_executor(self._thread, work)
        self._in_thread += 1
        job.add_done_callback(done)
