"""Opening logs, and the chores that keep the file small and safe."""

import asyncio
import sqlite3
import time
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

import structlog

from ..interface import Follower, StoreError, StoreOptions
from . import file, rows
from .log import Logs, SqliteLog
from .writer import Writer

logger = structlog.get_logger()

_TICK_SECONDS = 1.0
_SWEEP_SECONDS = 600.0
# The journal's bounds. Within them a deal usually ends, and its entries never need filing.
_JOURNAL_TICKS = 300
_JOURNAL_ROWS = 200_000
# Chores go this many tables at a time, so that moves get in between.
_TABLES_AT_ONCE = 20
_BREATH_SECONDS = 0.002


class SqliteStore:
    def __init__(self, path: Path, options: StoreOptions) -> None:
        path, self._keep_seconds = path.expanduser().resolve(), options.keep_seconds
        with ExitStack() as opened:
            opened.enter_context(closing(file.claim(path)))
            try:
                self._writer = opened.enter_context(closing(Writer(path, fsync=options.fsync)))
                self._logs = Logs(opened.enter_context(closing(file.connect(path))), self._writer)
            except sqlite3.Error as error:
                raise StoreError(f"can't use the store {path}: {error}") from error
            self._opened = opened.pop_all()
        self._chores = [asyncio.create_task(self._tick()), asyncio.create_task(self._sweep())]

    @property
    def tables(self) -> int:
        return self._logs.stored

    async def open(self, code: str, follower: Follower) -> SqliteLog:
        logs = self._logs
        try:
            found = rows.load(logs.reader, code, logs.journal.rows_of)
        except sqlite3.Error as error:
            raise StoreError(str(error)) from error
        table_id, position, saved = found or (0, 0, None)
        follower.restore(saved)
        log = logs.open[code] = SqliteLog(logs, code, table_id, position)
        return log

    async def healthy(self) -> bool:
        if time.monotonic() - self._writer.tried_at > 0.25:
            await self._writer.attempt(self._probe)
        return self._writer.fault is None

    async def close(self) -> None:
        for chore in self._chores:
            chore.cancel()
        self._logs.closed = True
        await self._writer.attempt(self._touch_open)
        self._opened.close()

    async def _tick(self) -> None:
        journal, filed = self._logs.journal, 0
        marks = deque([0], _JOURNAL_TICKS)
        while True:
            await asyncio.sleep(_TICK_SECONDS)
            if self._logs.arrivals:  # at a table that has not moved since
                await self._writer.attempt(partial(self._logs.write, []))
            marks.append(journal.last)
            due = max(marks[0], journal.last - _JOURNAL_ROWS)
            if due > filed and await self._in_steps(partial(self._file_some, due)):
                filed = due
            await self._writer.sync()

    async def _sweep(self) -> None:
        while True:
            if await self._writer.attempt(self._touch_open):
                await self._in_steps(self._delete_some)
            await asyncio.sleep(min(_SWEEP_SECONDS, self._keep_seconds / 4))

    async def _in_steps(self, step: Callable[[], int]) -> bool:
        """Repeats a step for as long as it finds a full load of tables. False if it failed."""
        done: list[int] = []
        while await self._writer.attempt(lambda: done.append(step())):
            if done.pop() < _TABLES_AT_ONCE:
                return True
            await asyncio.sleep(_BREATH_SECONDS)
        return False

    def _file_some(self, up_to: int) -> int:
        with self._writer.transaction() as db:
            filed = self._logs.journal.file(db, up_to, _TABLES_AT_ONCE)
        for table_id in filed:
            self._logs.journal.forget(table_id)
        return len(filed)

    def _delete_some(self) -> int:
        with self._writer.transaction() as db:
            unused = rows.unused_tables(db, time.time() - self._keep_seconds, _TABLES_AT_ONCE)
            deleted = [table_id for table_id, code in unused if code not in self._logs.open]
            for table_id in deleted:
                rows.delete_table(db, table_id)
        for table_id in deleted:
            self._logs.journal.forget(table_id)
        if deleted:
            self._logs.stored -= len(deleted)
            logger.info("tables_expired", count=len(deleted))
        return len(deleted)

    def _touch_open(self) -> None:
        in_use = [*self._logs.arrivals, *(log.table_id for log in list(self._logs.open.values()))]
        with self._writer.transaction() as db:
            rows.touch(db, in_use, time.time())

    def _probe(self) -> None:
        with self._writer.transaction() as db:
            rows.probe(db, time.time())
