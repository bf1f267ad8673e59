"""The default store: one SQLite file, one server, and all tables' moves committed together.

A commit only hands its pages to the operating system, which takes microseconds, so it runs on
the event loop. Waiting for the disk is left to a thread.
"""

import asyncio
import sqlite3
import time
from collections.abc import Callable, Iterator, Set
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import structlog

from . import sqlite_file, sqlite_rows
from .interface import Follower, Outcome, StoreError, StoreOptions, Write

logger = structlog.get_logger()

_CROWD = 250
_GATHER_SECONDS = 0.004
_SYNC_SECONDS = 1.0
_SWEEP_SECONDS = 600.0
_SWEEP_BATCH = 20

_Append = tuple["SqliteLog", Write | None, Callable[[Outcome], None]]


class SqliteLog:
    __slots__ = ("_store", "code", "connected", "position", "table_id")
    leads = True

    def __init__(self, store: "SqliteStore", code: str, table_id: int, position: int) -> None:
        self._store, self.code, self.table_id, self.position = store, code, table_id, position
        self.connected: Set[str] = frozenset()

    def announce(self, keys: Set[str]) -> None:
        if keys and not self.connected:
            self._store.arrivals.add(self.table_id)
        self.connected = keys

    def append(self, write: Write | None, done: Callable[[Outcome], None]) -> None:
        self._store.queue((self, write, done))

    async def deal(self, number: int) -> bytes | None:
        with self._store.reading() as db:
            return sqlite_rows.load_deal(db, self.table_id, number)

    def close(self) -> None:
        self._store.forget(self)


class SqliteStore:
    def __init__(self, path: Path, options: StoreOptions) -> None:
        path = path.expanduser().resolve()
        self._options, self._loop = options, asyncio.get_running_loop()
        self._lock = sqlite_file.claim(path)
        self._db, self._reader, self._syncer = (sqlite_file.connect(path) for _ in range(3))
        try:
            self._db.execute(f"PRAGMA synchronous = {'FULL' if options.fsync else 'NORMAL'}")
            self._db.execute("PRAGMA wal_autocheckpoint = 8000")
            self._db.execute("PRAGMA journal_size_limit = 33554432")
            self.tables = sqlite_rows.count_tables(self._db)
            sqlite_rows.probe(self._db, time.time())
        except sqlite3.Error as error:
            self._disconnect()
            raise StoreError(f"can't use the store {path}: {error}") from error
        self._thread = ThreadPoolExecutor(1, "store")
        self._logs: dict[str, SqliteLog] = {}
        self._batch: list[_Append] = []
        self.arrivals: set[int] = set()
        """Tables that somebody has come to, until the next commit notes that they are in use."""
        self._committing = self._unsynced = self._closed = False
        self._fault: str | None = None
        self._tried_at = time.monotonic()
        self._chores = [
            self._loop.create_task(self._sync_forever()),
            self._loop.create_task(self._sweep_forever()),
        ]

    async def open(self, code: str, follower: Follower) -> SqliteLog:
        with self.reading() as db:
            table_id, position, saved = sqlite_rows.load(db, code) or (0, 0, None)
        follower.restore(saved)
        log = self._logs[code] = SqliteLog(self, code, table_id, position)
        return log

    async def healthy(self) -> bool:
        if time.monotonic() - self._tried_at > 0.25:
            await self._chore(lambda db: sqlite_rows.probe(db, time.time()))
        return self._fault is None

    async def close(self) -> None:
        for chore in self._chores:
            chore.cancel()
        await self._chore(self._touch)
        self._closed = True
        self._thread.shutdown()
        self._disconnect()

    def queue(self, append: _Append) -> None:
        """What arrives in one pass of the event loop shares a commit.

        With very many tables awake, a short wait gathers the moves of several passes.
        """
        if not self._batch and not self._committing:
            if len(self._logs) < _CROWD:
                self._loop.call_soon(self._flush)
            else:
                self._loop.call_later(_GATHER_SECONDS, self._flush)
        self._batch.append(append)

    def forget(self, log: SqliteLog) -> None:
        del self._logs[log.code]

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        try:
            yield self._reader
        except sqlite3.Error as error:
            raise StoreError(str(error)) from error

    def _flush(self) -> None:
        if self._closed:
            return
        batch, self._batch = self._batch, []
        if not self._options.fsync:
            self._report(batch, self._commit(batch))
            return
        self._committing = True

        def committed(job: asyncio.Future[list[Outcome]]) -> None:
            self._committing = False
            if self._batch:
                self._loop.call_soon(self._flush)
            self._report(batch, job.result())

        self._loop.run_in_executor(self._thread, self._commit, batch).add_done_callback(committed)

    def _commit(self, batch: list[_Append]) -> list[Outcome]:
        writes = [(log, write) for log, write, _ in batch if write]
        try:
            if writes:
                self._write(writes)
        except sqlite3.OperationalError as error:  # full, locked, read-only
            self._note(error)
            return [Outcome.FAILED if write else Outcome.STORED for _, write, _ in batch]
        except sqlite3.Error as error:  # one table's rows may be damaged: spare the others
            if len(batch) > 1:
                return [self._commit([append])[0] for append in batch]
            logger.error("table_unwritable", table=batch[0][0].code, error=str(error))
            return [Outcome.FAILED]
        return [Outcome.STORED] * len(batch)

    def _write(self, writes: list[tuple[SqliteLog, Write]]) -> None:
        db, entries, opened, arrivals = self._db, [], [], list(self.arrivals)
        with db:
            db.execute("BEGIN IMMEDIATE")
            for log, write in writes:
                table_id = log.table_id
                if not table_id:
                    table_id = sqlite_rows.add_table(db, log.code, time.time())
                    opened.append((log, table_id))
                if write.checkpoint:
                    sqlite_rows.add_checkpoint(db, table_id, log.position + 1, write)
                else:
                    entries.append((table_id, log.position + 1, write.entry))
                if write.deal:
                    sqlite_rows.add_deal(db, table_id, *write.deal)
            sqlite_rows.add_entries(db, entries)
            if arrivals:
                sqlite_rows.touch(db, arrivals, time.time())
        self.arrivals.difference_update(arrivals)
        for log, table_id in opened:
            log.table_id = table_id
        self.tables += len(opened)
        self._note(None)

    def _report(self, batch: list[_Append], outcomes: list[Outcome]) -> None:
        for (log, write, done), outcome in zip(batch, outcomes, strict=True):
            if write and outcome is Outcome.STORED:
                log.position += 1
            try:
                done(outcome)
            except Exception:  # the rest of the batch must still be told
                logger.exception("table_failed", table=log.code)

    def _note(self, error: sqlite3.Error | None) -> None:
        fault = str(error) if error else None
        if fault != self._fault:
            if fault:
                logger.error("store_failed", error=fault)
            else:
                logger.info("store_recovered")
        self._fault, self._tried_at, self._unsynced = fault, time.monotonic(), True

    async def _chore(self, work: Callable[[sqlite3.Connection], None]) -> bool:
        """Runs a small transaction between two batches of moves. False if it failed."""

        def transaction() -> bool:
            try:
                with self._db:
                    self._db.execute("BEGIN IMMEDIATE")
                    work(self._db)
            except sqlite3.Error as error:
                self._note(error)
                return False
            self._note(None)
            return True

        if self._options.fsync:
            return await self._loop.run_in_executor(self._thread, transaction)
        return transaction()

    async def _sync_forever(self) -> None:
        """Bounds what a power cut can lose, and leaves SQLite's own checkpoints little to do."""
        while True:
            await asyncio.sleep(_SYNC_SECONDS)
            arrivals = list(self.arrivals)  # to a table that has not moved since
            if arrivals and await self._chore(
                partial(sqlite_rows.touch, ids=arrivals, now=time.time())
            ):
                self.arrivals.difference_update(arrivals)
            if self._unsynced:
                self._unsynced = False
                with suppress(sqlite3.Error):  # a commit will meet the same fault and report it
                    await self._loop.run_in_executor(self._thread, self._sync)

    def _sync(self) -> None:
        self._syncer.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()

    async def _sweep_forever(self) -> None:
        while True:
            if await self._chore(self._touch):
                await self._delete_unused()
            await asyncio.sleep(min(_SWEEP_SECONDS, self._options.keep_seconds / 4))

    def _touch(self, db: sqlite3.Connection) -> None:
        in_use = [*self.arrivals, *(log.table_id for log in list(self._logs.values()))]
        sqlite_rows.touch(db, in_use, time.time())

    async def _delete_unused(self) -> None:
        since, deleted = time.time() - self._options.keep_seconds, list[int]()

        def some(db: sqlite3.Connection) -> None:
            unused = sqlite_rows.unused_tables(db, since, _SWEEP_BATCH)
            deleted[:] = [
                i for i, code in unused if code not in self._logs and i not in self.arrivals
            ]
            for table_id in deleted:
                sqlite_rows.delete_table(db, table_id)

        while await self._chore(some) and deleted:
            self.tables -= len(deleted)
            logger.info("tables_expired", count=len(deleted))
            await asyncio.sleep(0.01)

    def _disconnect(self) -> None:
        for db in (self._reader, self._syncer, self._db, self._lock):
            db.close()
