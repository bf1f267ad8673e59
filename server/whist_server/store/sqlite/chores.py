"""Filing, renewing and expiring logs, in steps so short that appends get in between."""

import asyncio
import time
from collections import Counter, deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import structlog

from ..interface import StoreError, StoreOptions
from . import rows
from .log import Logs

logger = structlog.get_logger()

_TICK_SECONDS = 1.0
_CLOCK_SECONDS = 3.0
_RENEW_SECONDS = 600.0
# The journal's bounds. Within them a snapshot usually comes, and entries never need filing.
_JOURNAL_TICKS = 300
_JOURNAL_ROWS = 200_000
_FILED_AT_ONCE = 20
_PAUSE_SECONDS = 0.002
_SWEPT_AT_ONCE = 5
_RENEWED_AT_ONCE = 100
# The sweep rests this many times as long as it works, so it takes a twentieth of the time.
_SWEEP_REST = 19


class Chores:
    def __init__(self, logs: Logs, options: StoreOptions) -> None:
        self._logs, self._writer, self._options = logs, logs.writer, options
        self._expired: Counter[str] = Counter()

    async def file_journal(self) -> None:
        journal, filed = self._logs.journal, 0
        marks = deque([0], _JOURNAL_TICKS)
        while True:
            await asyncio.sleep(_TICK_SECONDS)
            marks.append(journal.last)
            due = max(marks[0], journal.last - _JOURNAL_ROWS)
            with suppress(StoreError):
                if self._logs.used:  # and no commit has come to note it
                    await self._writer.call(partial(self._logs.write, []))
                if due > filed:
                    await self._in_steps(partial(self._file_some, due))
                    filed = due

    async def save_clock(self) -> None:
        while True:
            await asyncio.sleep(_CLOCK_SECONDS)
            self._logs.measure_load()
            with suppress(StoreError):
                await self._writer.call(self._writer.probe)

    async def renew_open(self) -> None:
        """So that after a crash a log's age is still about right."""
        while True:
            await asyncio.sleep(min(_RENEW_SECONDS, self._options.keep_seconds / 4))
            ids = [log.id for log in self._logs.open.values()]
            with suppress(StoreError):
                await self._in_steps(partial(self._renew_some, ids))

    async def sweep(self) -> None:
        while True:
            with suppress(StoreError):
                await self._in_steps(self._sweep_some, rest=_SWEEP_REST)
            for kind, count in self._expired.items():
                logger.info(f"{kind}s_expired", count=count)
            self._expired.clear()
            await asyncio.sleep(min(_TICK_SECONDS, self._options.keep_seconds / 4))

    async def _in_steps(self, step: Callable[[], bool], rest: float = 0) -> None:
        """Repeats a step for as long as it says that there may be more."""

        def timed() -> tuple[bool, float]:
            began = time.thread_time()
            return step(), time.thread_time() - began

        while (result := await self._writer.call(timed))[0]:
            await asyncio.sleep(max(_PAUSE_SECONDS, rest * result[1]))

    def _file_some(self, up_to: int) -> bool:
        with self._writer.transaction() as db:
            filed = self._logs.journal.file(db, up_to, _FILED_AT_ONCE)
        for log_id in filed:
            self._logs.journal.forget(log_id)
        return len(filed) == _FILED_AT_ONCE

    def _renew_some(self, ids: list[int]) -> bool:
        with self._writer.transaction() as db:
            rows.touch(db, ids[-_RENEWED_AT_ONCE:], self._writer.now())
        del ids[-_RENEWED_AT_ONCE:]
        return bool(ids)

    def _sweep_some(self) -> bool:
        logs, writer = self._logs, self._writer
        if log_id := rows.half_deleted(writer.db):
            with writer.transaction() as db:
                rows.delete_some_records(db, log_id)
            return True
        found = rows.expired(writer.db, self._options, writer.now(), _SWEPT_AT_ONCE)
        if idle := [log for log in found if logs.is_idle(log)]:
            logs.delete(idle)
            self._expired.update(log.kind for log in idle)
        if in_use := [log.id for log in found if log not in idle]:
            self._renew_some(in_use)
        return len(found) == _SWEPT_AT_ONCE
