"""All that waits for the disk, none of it on the event loop: syncs, checkpoints and checks."""

import asyncio
import math
import os
import sqlite3
import time
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from ..interface import StoreError
from . import file, rows
from .log import Logs
from .writer import WAL_BYTES

_TICK_SECONDS = 1.0
# Commits wait behind a checkpoint, so there are few: when the WAL is full, and at these intervals.
_CHECKPOINT_SECONDS = 300.0
_SCRUB_SECONDS = 5.0
# When SQLite moves a row between pages it may leave a copy in unused space, which only VACUUM
# clears. Commits wait behind that too, so it is done only to a file that is quickly rewritten.
_VACUUM_BYTES = 16 << 20


class Disk:
    def __init__(self, path: Path, logs: Logs) -> None:
        self._path, self._wal = path, file.beside(path, "wal")
        self._logs, self._writer = logs, logs.writer
        self._identity = self._identify()
        # Kept open, so that running out of files can't stop play. Closing a file drops the
        # process's locks on it, but SQLite has none on the WAL.
        self._wal_file = self._wal.open("r+b", buffering=0)
        self._synced, self._checkpointed = 0, self._writer.commits
        self._checkpoint_at, self._scrubbed_at = time.monotonic(), -math.inf

    async def sync_and_checkpoint(self) -> None:
        while True:
            await asyncio.sleep(_TICK_SECONDS)
            try:
                wal_bytes = await asyncio.to_thread(self._sync)
            except OSError as error:
                gone = isinstance(error, FileNotFoundError)
                why = f"{self._path} or its -wal file was deleted or replaced" if gone else error
                self._writer.blocked = str(why)
                self._writer.note(self._writer.blocked)
                continue
            self._writer.blocked = None
            with suppress(StoreError):
                await self._checkpoint_if_due(wal_bytes)

    async def check(self) -> None:
        """Reads the whole file once, so that damage shows before a player meets it."""

        def read() -> None:
            try:
                (verdict,) = db.execute("PRAGMA quick_check(1)").fetchone()
            except sqlite3.Error as error:
                self._writer.note_damage(error)
            else:
                if verdict != "ok":
                    self._writer.note_damage(" ".join(verdict.split()))

        with closing(file.read_only(self._path)) as db:
            job = asyncio.create_task(asyncio.to_thread(read))
            try:
                await asyncio.wait([job])
            finally:
                while not job.done():
                    db.interrupt()
                    await asyncio.wait([job], timeout=0.05)

    def close(self) -> None:
        self._wal_file.close()

    def scrub(self) -> None:
        """Slow work: rids the files of deleted rows and of the WAL's old pages."""
        ids = set(self._logs.to_scrub)
        with self._writer.transaction() as db:
            rows.delete_leftovers(db, ids)
        if ids and not self._writer.damaged and rows.bytes_of(db, "page_count") < _VACUUM_BYTES:
            with suppress(sqlite3.OperationalError):  # a full disk must not stop the checkpoint
                db.execute("VACUUM")
        if self._writer.checkpoint(truncate=True):
            self._logs.to_scrub -= ids

    def _identify(self) -> list[tuple[int, int]]:
        return [(found.st_dev, found.st_ino) for found in map(os.stat, (self._path, self._wal))]

    def _sync(self) -> int:
        """Bounds what a power cut can lose, and holds up no commit. Returns the WAL's size."""
        if self._identify() != self._identity:
            raise FileNotFoundError
        if (commits := self._writer.commits) != self._synced:
            os.fsync(self._wal_file.fileno())
            self._synced = commits
        return self._wal.stat().st_size

    async def _checkpoint_if_due(self, wal_bytes: int) -> None:
        writer, now = self._writer, time.monotonic()
        old = (
            writer.commits != self._checkpointed and now > self._checkpoint_at + _CHECKPOINT_SECONDS
        )
        if self._logs.to_scrub and now > self._scrubbed_at + _SCRUB_SECONDS:
            self._scrubbed_at = now
            await writer.call(self.scrub, slow=True)
        elif old or wal_bytes > WAL_BYTES or writer.fault:  # a full disk may have room for this
            await writer.call(partial(writer.checkpoint, truncate=False), slow=True)
            self._checkpointed, self._checkpoint_at = writer.commits, now
