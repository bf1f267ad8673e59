"""The one connection that writes, and whether it can.

A commit only hands its pages to the operating system, which takes microseconds, so it runs on
the event loop. Whatever waits for the disk runs in a thread.
"""

import asyncio
import sqlite3
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

import structlog

from .file import connect

logger = structlog.get_logger()

_Result = TypeVar("_Result")


class Writer:
    def __init__(self, path: Path, *, fsync: bool) -> None:
        self._fsync, self._db, self._syncer = fsync, connect(path), connect(path)
        self._thread = ThreadPoolExecutor(1, "store")
        self._unsynced = False
        self.fault: str | None = None
        self.tried_at = time.monotonic()
        self._db.execute(f"PRAGMA synchronous = {'FULL' if fsync else 'NORMAL'}")
        self._db.execute("PRAGMA wal_autocheckpoint = 4000")
        self._db.execute("PRAGMA journal_size_limit = 33554432")

    def run(self, work: Callable[[], _Result], then: Callable[[_Result], None]) -> None:
        """All transactions go through here, so that no two overlap."""
        if self._fsync:
            job = asyncio.get_running_loop().run_in_executor(self._thread, work)
            job.add_done_callback(lambda done: then(done.result()))
        else:
            then(work())

    async def attempt(self, work: Callable[[], object]) -> bool:
        """For chores, which can wait for their next turn. False if the store failed."""

        def tried() -> bool:
            with suppress(sqlite3.Error):
                work()
                return True
            return False

        if self._fsync:
            return await asyncio.get_running_loop().run_in_executor(self._thread, tried)
        return tried()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._db:
                self._db.execute("BEGIN IMMEDIATE")
                yield self._db
        except sqlite3.OperationalError as error:  # full, locked, read-only
            self._note(str(error))
            raise
        self._note(None)

    async def sync(self) -> None:
        """Bounds what a power cut can lose, and leaves SQLite's own checkpoints little to do."""

        def checkpoint() -> None:
            with suppress(sqlite3.Error):  # a commit will meet the same fault and report it
                self._syncer.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()

        if self._unsynced:
            self._unsynced = False
            await asyncio.get_running_loop().run_in_executor(self._thread, checkpoint)

    def close(self) -> None:
        self._thread.shutdown()
        self._syncer.close()
        self._db.close()

    def _note(self, fault: str | None) -> None:
        if fault and fault != self.fault:
            logger.error("store_failed", error=fault)
        elif self.fault and not fault:
            logger.info("store_recovered")
        self.fault, self.tried_at, self._unsynced = fault, time.monotonic(), True
