"""A table's log, and the commits that all logs share."""

import asyncio
import sqlite3
import time
from collections.abc import Callable, Set
from functools import partial

import structlog

from ..interface import Outcome, StoreError, Write
from . import rows
from .journal import Journal, Row
from .writer import Writer

logger = structlog.get_logger()

# With this many tables awake, a short wait gathers enough moves to be worth it.
_CROWD = 250
_GATHER_SECONDS = 0.008

_Append = tuple["SqliteLog", Write | None, Callable[[Outcome], None]]


class SqliteLog:
    __slots__ = ("_logs", "code", "connected", "position", "table_id")
    leads = True

    def __init__(self, logs: "Logs", code: str, table_id: int, position: int) -> None:
        """A table that isn't stored yet has the id 0."""
        self._logs, self.code, self.table_id, self.position = logs, code, table_id, position
        self.connected: Set[str] = frozenset()

    def announce(self, keys: Set[str]) -> None:
        if keys and not self.connected:
            self._logs.arrivals.add(self.table_id)
        self.connected = keys

    def append(self, write: Write | None, done: Callable[[Outcome], None]) -> None:
        self._logs.queue((self, write, done))

    async def deal(self, number: int) -> bytes | None:
        try:
            return rows.load_deal(self._logs.reader, self.table_id, number)
        except sqlite3.Error as error:
            raise StoreError(str(error)) from error

    def close(self) -> None:
        del self._logs.open[self.code]


class Logs:
    def __init__(self, reader: sqlite3.Connection, writer: Writer) -> None:
        self.reader, self._writer, self._loop = reader, writer, asyncio.get_running_loop()
        with writer.transaction() as db:
            self.journal = Journal(db)
            self.stored = rows.count_tables(db)
        self.open: dict[str, SqliteLog] = {}
        self.arrivals: set[int] = set()
        """Tables that somebody has come to, until the next commit notes that they are in use."""
        self.closed = False
        self._batch: list[_Append] = []
        self._flush_due = False

    def queue(self, append: _Append) -> None:
        """What arrives in one pass of the event loop, or during a commit, shares the next."""
        self._batch.append(append)
        if not self._flush_due:
            self._flush_soon()

    def _flush_soon(self) -> None:
        self._flush_due = True
        if len(self.open) < _CROWD:
            self._loop.call_soon(self._flush)
        else:
            self._loop.call_later(_GATHER_SECONDS, self._flush)

    def _flush(self) -> None:
        if not self.closed:
            batch, self._batch = self._batch, []
            self._writer.run(partial(self._commit, batch), partial(self._report, batch))

    def _commit(self, batch: list[_Append]) -> list[Outcome]:
        try:
            if writes := [(log, write) for log, write, _ in batch if write]:
                self.write(writes)
        except sqlite3.OperationalError:
            return [Outcome.FAILED if write else Outcome.STORED for _, write, _ in batch]
        except sqlite3.Error as error:  # one table's rows may be damaged: spare the others
            if len(batch) > 1:
                return [self._commit([append])[0] for append in batch]
            logger.error("table_unwritable", table=batch[0][0].code, error=str(error))
            return [Outcome.FAILED]
        return [Outcome.STORED] * len(batch)

    def write(self, writes: list[tuple[SqliteLog, Write]]) -> None:
        """One transaction. What is kept in memory changes only once it is committed."""
        entries: list[Row] = []
        checkpoints, arrivals = [], list(self.arrivals)
        with self._writer.transaction() as db:
            for log, write in writes:
                table_id = log.table_id or rows.add_table(db, log.code, time.time())
                if write.checkpoint:
                    rows.add_checkpoint(db, table_id, log.position + 1, write.checkpoint)
                    checkpoints.append((log, table_id))
                else:
                    entries.append((table_id, log.position + 1, write.entry))
                if write.deal:
                    rows.add_deal(db, table_id, *write.deal)
            self.journal.add(db, entries)
            if arrivals:
                rows.touch(db, arrivals, time.time())
        self.journal.added(entries)
        self.arrivals.difference_update(arrivals)
        for log, table_id in checkpoints:
            self.stored += not log.table_id
            log.table_id = table_id
            self.journal.forget(table_id)

    def _report(self, batch: list[_Append], outcomes: list[Outcome]) -> None:
        self._flush_due = False
        if self._batch:
            self._flush_soon()
        stored = Outcome.STORED
        for (log, write, done), outcome in zip(batch, outcomes, strict=True):
            if write and outcome is stored:
                log.position += 1
            try:
                done(outcome)
            except Exception:  # the rest of the batch must still be told
                logger.exception("table_failed", table=log.code)
