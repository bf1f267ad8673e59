"""An open log, and the commits that all logs share."""

import asyncio
import sqlite3
from collections.abc import Callable, Mapping
from functools import partial

import structlog

from ..interface import Kind, LogReader, Outcome, Write
from . import rows
from .journal import Journal, Row
from .writer import Writer

logger = structlog.get_logger()

# With this many logs written to lately, a short wait gathers enough appends to be worth it.
_CROWD = 250
_GATHER_SECONDS = 0.008

_Append = tuple["SqliteLog", int, Write | None, Callable[[Outcome], None]]
"""With the id that the log had when its reader decided on the write."""


class SqliteLog:
    leads, shared = True, False

    def __init__(self, logs: "Logs", kind: Kind, name: str, reader: LogReader) -> None:
        self._logs, self.kind, self.name, self._reader = logs, kind, name, reader
        self.id, self.position, self.retention, _ = rows.Loaded()
        self.deleted_id: int | None = None
        self.connected: Mapping[str, int] = {}
        self.renew = kind.opening_renews
        """Whether this opening counts as a use."""

    def restore(self, loaded: rows.Loaded) -> None:
        self.id, self.position, self.retention, saved = loaded
        self._reader.restore(saved)

    def announce(self, connected: Mapping[str, int]) -> None:
        if connected and not self.connected:
            self.renew = True
            self._logs.used.add(self.id)
        self.connected = dict(connected)

    def append(self, write: Write | None, done: Callable[[Outcome], None]) -> None:
        self._logs.queue((self, self.id, write, done))

    def close(self) -> None:
        if self.renew:
            self._logs.used.add(self.id)
        del self._logs.open[self.name]


class Logs:
    def __init__(self, writer: Writer) -> None:
        self.writer, self._loop = writer, asyncio.get_running_loop()
        with writer.transaction() as db:
            self.journal = Journal(db)
            self.counts = rows.count_logs(db)
        self.open: dict[str, SqliteLog] = {}
        self.used: set[int] = set()
        """Logs that somebody has come to or left, until the next commit notes it."""
        self.to_scrub: set[int] = set()
        """Logs whose deleted or replaced bytes may still be in the journal or the WAL."""
        self._written: set[str] = set()
        self._crowded = False
        self.closed = False
        self._batch: list[_Append] = []
        self._flush_due = False

    def queue(self, append: _Append) -> None:
        """What arrives in one pass of the event loop, or during a commit, shares the next."""
        self._batch.append(append)
        if not self._flush_due:
            self._flush_soon()

    def measure_load(self) -> None:
        """Called every few seconds. Logs that are merely open don't count."""
        self._crowded, self._written = len(self._written) >= _CROWD, set()

    def _flush_soon(self) -> None:
        self._flush_due = True
        if self._crowded:
            self._loop.call_later(_GATHER_SECONDS, self._flush)
        else:
            self._loop.call_soon(self._flush)

    def _flush(self) -> None:
        if self.closed:
            return
        batch, self._batch = self._batch, []
        self.writer.run(partial(self._commit, batch), partial(self._report, batch))

    def _commit(self, batch: list[_Append]) -> list[Outcome]:
        written = Outcome.STORED
        try:
            if writes := [(log, w) for log, was, w, _ in batch if w and was != log.deleted_id]:
                self.write(writes)
        except sqlite3.OperationalError:
            written = Outcome.FAILED
        except Exception as error:  # one log's rows may be damaged: spare the others
            if len(batch) > 1:
                return [self._commit([append])[0] for append in batch]
            logger.error("table_unwritable", table=batch[0][0].name, error=str(error))
            written = Outcome.FAILED
        return [
            Outcome.OVERTAKEN if was == log.deleted_id else written if write else Outcome.STORED
            for log, was, write, _ in batch
        ]

    def write(self, writes: list[tuple[SqliteLog, Write]]) -> None:
        """One transaction. What is kept in memory changes only once it is committed."""
        entries: list[Row] = []
        snapshots, used, now = [], list(self.used), self.writer.now
        with self.writer.transaction() as db:
            for log, write in writes:
                log_id = log.id or rows.add_log(db, log.kind.name, log.name, now())
                if write.snapshot is None:
                    entries.append((log_id, log.position + 1, write.entry))
                else:
                    rows.add_snapshot(db, log_id, log.position + 1, write.snapshot)
                    if (retention := (write.keep, write.expendable)) != log.retention:
                        rows.set_retention(db, log_id, retention, now())
                    snapshots.append((log, log_id, retention, write.scrub))
                if write.records:
                    rows.set_records(db, log_id, write.records)
                if write.index:
                    rows.set_ranks(db, log_id, write.index)
            self.journal.add(db, entries)
            if used:
                rows.touch(db, used, now())
        self.journal.added(entries)
        self.used.difference_update(used)
        for log, log_id, retention, scrub in snapshots:
            self.counts[log.kind.name] += not log.id
            log.id, log.retention = log_id, retention
            self.journal.forget(log_id)
            if scrub:
                self.to_scrub.add(log_id)

    def delete(self, found: list[rows.Found]) -> None:
        """One transaction."""
        with self.writer.transaction() as db:
            for log in found:
                rows.delete_log(db, log.id)
        for log in found:
            if opened := self.open.get(log.name):
                opened.deleted_id = log.id
            self.journal.forget(log.id)
            self.counts[log.kind] -= 1

    def is_idle(self, log: rows.Found) -> bool:
        return log.name not in self.open and log.id not in self.used

    def _report(self, batch: list[_Append], outcomes: list[Outcome]) -> None:
        stored = Outcome.STORED
        for (log, _, write, done), outcome in zip(batch, outcomes, strict=True):
            if write and outcome is stored:
                log.position, log.renew = log.position + 1, True
                self._written.add(log.name)
            try:
                done(outcome)
            except Exception:  # the rest of the batch must still be told
                logger.exception("table_failed", table=log.name)
        if self._batch:
            self._flush_soon()
        else:
            self._flush_due = False
