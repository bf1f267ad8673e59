"""A node's view of the data. Requests go up one line, and answers come down another."""

import asyncio
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from math import inf
from typing import TypeVar

from ..interface import (
    FREED_AT_ONCE,
    Indexed,
    Kind,
    LogReader,
    Outcome,
    Saved,
    Size,
    StoreError,
    StoreOptions,
    Write,
)
from .data import MemoryData, Stored
from .line import Line

_Answer = TypeVar("_Answer")
_Done = Callable[[Outcome], None]


class MemoryLog:
    shared = True

    def __init__(self, store: "MemoryStore", kind: Kind, code: str) -> None:
        self.store, self.kind, self.code, self.name = store, kind, code, kind.name_of(code)
        self.renews = kind.opening_renews and not store.options.visiting
        self.announced: dict[str, int] = {}
        self.connected: dict[str, int] = {}
        self.leads, self._position = False, 0
        self._here: dict[str, int] = {}
        self._elsewhere: Counter[str] = Counter()
        self._reader: LogReader | None = None
        self._saved: Saved | None = None
        """All that is heard before there is a reader, which gets it as one `restore`."""

    def begin(self, reader: LogReader) -> None:
        self._reader, saved, self._saved = reader, self._saved, None
        reader.restore(saved)

    def announce(self, connected: Mapping[str, int]) -> None:
        self._here = dict(connected)
        self.connected = dict(self._elsewhere + Counter(self._here))
        self.store.up.send(self._announce, self._here)

    def append(self, write: Write | None, done: _Done) -> None:
        self.store.up.send(self.store.append, self, write, self._position, done)

    def close(self) -> None:
        self._reader = None
        self.store.up.send(self.store.data.leave, self)

    # At the data's end of the line

    def open(self) -> None:
        data, stored = self.store.data, self.store.find(self.name)
        data.openings.setdefault(self.name, []).append(self)
        self.tell_restored(stored.saved() if stored else None, data.end_of(self.name))
        data.share_presence(self.name)

    def tell_restored(self, saved: Saved | None, position: int) -> None:
        self.store.down.send(self._restore, saved, position)

    def tell_entry(self, entry: bytes, position: int) -> None:
        self.store.down.send(self._follow, entry, position)

    def tell_presence(self, elsewhere: Counter[str], leads: bool) -> None:
        self.store.down.send(self._hear_presence, elsewhere, leads)

    def tell_stored(self, position: int, done: _Done) -> None:
        self.store.down.send(self._stored, position, done)

    def _announce(self, connected: dict[str, int]) -> None:
        self.announced, self.renews = connected, self.renews or bool(connected)
        self.store.data.share_presence(self.name)

    # At the node's end

    def _stored(self, position: int, done: _Done) -> None:
        self._position = position
        done(Outcome.STORED)

    def _restore(self, saved: Saved | None, position: int) -> None:
        self._position = position
        if self._reader:
            self._reader.restore(saved)
        else:
            self._saved = saved

    def _follow(self, entry: bytes, position: int) -> None:
        self._position = position
        if self._reader:
            self._reader.follow(entry)
        elif self._saved:
            self._saved.entries.append(entry)

    def _hear_presence(self, elsewhere: Counter[str], leads: bool) -> None:
        changed = (elsewhere, leads) != (self._elsewhere, self.leads)
        self._elsewhere, self.leads = elsewhere, leads
        self.connected = dict(elsewhere + Counter(self._here))
        if changed and self._reader:
            self._reader.presence_changed()


class MemoryStore:
    def __init__(self, data: MemoryData, options: StoreOptions, up: Line, down: Line) -> None:
        self.data, self.options, self.up, self.down = data, options, up, down
        self.secret = data.secret
        data.count_servers(not options.visiting)

    def now(self) -> float:
        return self.data.now()

    def count(self, kind: Kind) -> int:
        return len(self._all(kind))

    async def open(self, kind: Kind, code: str, reader: LogReader) -> MemoryLog:
        log = MemoryLog(self, kind, code)
        try:
            await self._ask(log.open)
        except asyncio.CancelledError:
            log.close()
            raise
        log.begin(reader)
        return log

    async def read(self, kind: Kind, code: str) -> Saved | None:
        name = kind.name_of(code)
        return await self._ask(lambda: stored.saved() if (stored := self.find(name)) else None)

    async def read_records(self, kind: Kind, keys: Sequence[tuple[str, str]]) -> list[bytes | None]:
        def record(code: str, key: str) -> bytes | None:
            stored = self.find(kind.name_of(code))
            return stored.records.get(key) if stored else None

        return await self._ask(lambda: [record(code, key) for code, key in keys])

    async def read_index(self, name: str, most: int, up_to: float = inf) -> list[Indexed]:
        def read() -> list[Indexed]:
            names = [each for each, stored in self.data.logs.items() if name in stored.index]
            logs = [log for log in map(self.find, names) if log and log.index[name][0] <= up_to]
            logs.sort(key=lambda log: log.index[name][0])
            return [Indexed(log.kind, log.code, log.index[name][1]) for log in logs[:most]]

        return await self._ask(read)

    async def existing(self, kind: Kind, codes: Sequence[str]) -> set[str]:
        return await self._ask(lambda: {code for code in codes if self.find(kind.name_of(code))})

    async def codes(self, kind: Kind) -> list[str]:
        return await self._ask(lambda: sorted(stored.code for stored in self._all(kind)))

    async def in_use(self, kind: Kind) -> list[str]:
        return [code for code in await self.codes(kind) if kind.name_of(code) in self.data.openings]

    async def delete(self, kind: Kind, code: str) -> None:
        await self._ask(partial(self.data.delete, kind.name_of(code)))

    async def make_room(self, kind: Kind) -> bool:
        def make_room() -> bool:
            spare = sorted(self._all(kind), key=lambda log: log.used_at)
            names = [kind.name_of(log.code) for log in spare if log.expendable]
            names = [name for name in names if name not in self.data.openings]
            for name in names[:FREED_AT_ONCE]:
                self.data.delete(name)
            return bool(names)

        return await self._ask(make_room)

    async def size(self) -> Size:
        return Size(sum(len(stored.all_bytes()) for stored in self._all()))

    async def healthy(self) -> bool:
        return True

    async def close(self) -> None:
        if not self.up.is_cut:
            self._cut_off()
            self._leave_all()

    # At the data's end of the line

    def find(self, name: str) -> Stored | None:
        """The stored log, unless its time has run out."""
        stored = self.data.logs.get(name)
        if stored and name not in self.data.openings and not self.options.visiting:
            keep = self.options.keep(stored.kind) if stored.keep is None else stored.keep
            if stored.used_at + keep < self.now():
                del self.data.logs[name]
                return None
        return stored

    def append(self, log: MemoryLog, write: Write | None, position: int, done: _Done) -> None:
        if position != self.data.end_of(log.name):
            return self.down.send(done, Outcome.OVERTAKEN)
        if write:
            log.renews = True
            self.data.append(log.kind, log.code, write, but=log)
        return log.tell_stored(self.data.end_of(log.name), done)

    def serve(self, work: Callable[[], _Answer]) -> _Answer:
        """Every request but an append passes here, and may be refused with a `StoreError`."""
        return work()

    def _all(self, kind: Kind | None = None) -> list[Stored]:
        found = map(self.find, list(self.data.logs))
        return [stored for stored in found if stored and kind in (None, stored.kind)]

    async def _ask(self, work: Callable[[], _Answer]) -> _Answer:
        answer: asyncio.Future[_Answer] = asyncio.get_running_loop().create_future()

        def arrive() -> None:
            try:
                self.down.send(reply, partial(answer.set_result, self.serve(work)))
            except StoreError as error:
                self.down.send(reply, partial(answer.set_exception, error))

        def reply(give: Callable[[], None]) -> None:
            if not answer.cancelled():
                give()

        self.up.send(arrive)
        return await answer

    def _cut_off(self) -> None:
        self.up.is_cut = self.down.is_cut = True
        self.data.count_servers(-(not self.options.visiting))

    def _leave_all(self) -> None:
        for log in [log for logs in self.data.openings.values() for log in logs]:
            if isinstance(log, MemoryLog) and log.store is self:
                self.data.leave(log)
