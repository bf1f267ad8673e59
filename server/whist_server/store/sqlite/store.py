"""The store on one SQLite file: opening and reading logs, and what runs beside them."""

import asyncio
import sqlite3
import time
from collections.abc import Sequence
from contextlib import ExitStack, closing, suppress
from functools import partial
from math import inf
from pathlib import Path

from ..interface import (
    FREED_AT_ONCE,
    Indexed,
    Kind,
    LogReader,
    Saved,
    Size,
    StoreError,
    StoreOptions,
)
from . import file, rows
from .chores import Chores
from .disk import Disk
from .log import Logs, SqliteLog
from .writer import Writer

_HEALTH_SECONDS = 0.25
_SILENCE_SECONDS = 3.0
# For this long after the start, the answer on health waits for the check of the file.
_CHECK_SECONDS = 1.0


class SqliteStore:
    def __init__(self, path: Path, options: StoreOptions) -> None:
        self._path = path = path.expanduser().resolve()
        self._kinds = {kind.name: kind for kind in options.kinds}
        with ExitStack() as opened:
            opened.enter_context(closing(file.claim(path, visiting=options.visiting)))
            try:
                self._writer = opened.enter_context(closing(Writer(path, options)))
                self._logs = Logs(self._writer)
                self.secret: bytes = self._writer.db.execute("SELECT * FROM secret").fetchone()[0]
                self._disk = opened.enter_context(closing(Disk(path, self._logs)))
                self._disk.scrub()  # in case a kill came before one that was due
            except (OSError, sqlite3.Error) as error:
                raise file.cannot_open(path, error) from error
            self._opened = opened.pop_all()
        self._check = asyncio.create_task(self._disk.check())
        self._checked_by = time.monotonic() + _CHECK_SECONDS
        chores = Chores(self._logs, options)
        jobs = [self._disk.sync_and_checkpoint, chores.file_journal, chores.renew_open]
        if not options.visiting:
            jobs += chores.sweep, chores.save_clock
        self._tasks = [self._check, *(asyncio.create_task(job()) for job in jobs)]

    def now(self) -> float:
        return self._writer.now()

    def count(self, kind: Kind) -> int:
        return self._logs.counts[kind.name]

    async def open(self, kind: Kind, code: str, reader: LogReader) -> SqliteLog:
        name = kind.name_of(code)
        # Open before it is read, so that the sweep can't take it in between.
        log = self._logs.open[name] = SqliteLog(self._logs, kind, name, reader)
        try:
            await self._writer.call(partial(self._load, name), log.restore)
        except BaseException:
            del self._logs.open[name]
            raise
        return log

    async def read(self, kind: Kind, code: str) -> Saved | None:
        return (await self._writer.call(partial(self._load, kind.name_of(code)))).saved

    async def read_records(self, kind: Kind, keys: Sequence[tuple[str, str]]) -> list[bytes | None]:
        db, named = self._writer.db, [(kind.name_of(code), key) for code, key in keys]
        return await self._writer.call(lambda: [rows.load_record(db, *each) for each in named])

    async def read_index(self, name: str, most: int, up_to: float = inf) -> list[Indexed]:
        load = partial(rows.load_index, self._writer.db, self._kinds, name, most, up_to)
        return await self._writer.call(load)

    async def existing(self, kind: Kind, codes: Sequence[str]) -> set[str]:
        db, names = self._writer.db, {code: kind.name_of(code) for code in codes}
        return await self._writer.call(lambda: {c for c in names if rows.named(db, names[c])})

    async def codes(self, kind: Kind) -> list[str]:
        found = await self._writer.call(partial(rows.of_kind, self._writer.db, kind.name))
        return [log.name.removeprefix(kind.prefix) for log in found]

    async def in_use(self, kind: Kind) -> list[str]:
        names = (log.name for log in self._logs.open.values() if log.id and log.kind == kind)
        return sorted(name.removeprefix(kind.prefix) for name in names)

    async def delete(self, kind: Kind, code: str) -> None:
        logs, name = self._logs, kind.name_of(code)
        if logs.closed:
            raise StoreError("the store is closed")

        def delete() -> list[int]:
            logs.delete(found := rows.named(self._writer.db, name))
            logs.to_scrub.update(log.id for log in found if kind.scrub_deleted)
            return [log.id for log in found]

        def tell(ids: list[int]) -> None:
            if (log := logs.open.get(name)) and log.id in ids:
                log.restore(rows.Loaded())

        await asyncio.shield(self._writer.call(delete, tell))  # the reader is told in any case

    async def make_room(self, kind: Kind) -> bool:
        return await self._writer.call(partial(self._make_room, kind))

    async def size(self) -> Size:
        return await self._writer.call(self._size)

    async def healthy(self) -> bool:
        writer = self._writer
        if (wait := self._checked_by - time.monotonic()) > 0:
            await asyncio.wait([self._check], timeout=wait)
        if time.monotonic() - writer.tried_at > _HEALTH_SECONDS:
            try:
                async with asyncio.timeout(_SILENCE_SECONDS):
                    await writer.call(self._probe)
            except (StoreError, TimeoutError):
                return False
        return not writer.fault and not writer.damaged

    async def close(self) -> None:
        if self._logs.closed:
            return
        self._logs.closed = True
        for task in self._tasks:
            task.cancel()
        await asyncio.wait(self._tasks)
        self._logs.used.update(log.id for log in self._logs.open.values())
        with suppress(StoreError):
            await self._writer.call(partial(self._logs.write, []))
            last = self._disk.scrub if self._logs.to_scrub else self._writer.probe
            await self._writer.call(last, slow=True)  # either saves the clock
        self._opened.close()

    def _load(self, name: str) -> rows.Loaded:
        return rows.load(self._writer.db, name, self._logs.journal.rows_of)

    def _size(self) -> Size:
        try:
            taken = sum(p.stat().st_size for p in (self._path, file.beside(self._path, "wal")))
        except OSError as error:
            raise StoreError(str(error)) from error
        return Size(taken, rows.bytes_of(self._writer.db, "freelist_count"))

    def _probe(self) -> None:
        if time.monotonic() - self._writer.tried_at > _HEALTH_SECONDS:  # others may have asked
            self._writer.probe()

    def _make_room(self, kind: Kind) -> bool:
        logs = self._logs
        if logs.used:
            logs.write([])
        found = rows.expendable(self._writer.db, kind.name, FREED_AT_ONCE, logs.is_idle)
        if found:
            logs.delete(found)
        return bool(found)
