"""A store in memory that several nodes share, with seeded delays and failures.

Each node talks to the data over a line of its own, which keeps order and takes a moment each way.
"""

import asyncio
import time
from collections import Counter, deque
from dataclasses import dataclass, field
from itertools import count
from math import inf
from random import Random

from whist_server.store.interface import (
    FREED_AT_ONCE,
    Indexed,
    Kind,
    Outcome,
    Saved,
    Size,
    StoreError,
)

MISSED_AFTER = 6
"""Seconds for which the others take a killed node to be alive."""


@dataclass
class Stored:
    kind: Kind
    code: str
    position: int = 0
    used_at: float = 0.0
    snapshot: bytes = b""
    entries: list = field(default_factory=list)
    records: dict = field(default_factory=dict)
    index: dict = field(default_factory=dict)
    keep: float | None = None
    expendable: bool = False

    def saved(self):
        return Saved(self.snapshot, list(self.entries), self.used_at)

    def all_bytes(self):
        values = (value for _, value in self.index.values())
        return b"\n".join([self.snapshot, *self.entries, *self.records.values(), *values])


class MemoryData:
    """What outlasts a node. While `failing`, half of the writes that fail are stored anyway."""

    def __init__(self, rng=None, now=None):
        self.rng = rng or Random(0)
        self.secret = self.rng.randbytes(32)
        self.logs, self.openings, self.positions = {}, {}, count(1)
        self.failing = False
        self._servers, self._age, self._since = 0, now or time.time(), 0.0

    async def open(self, options):
        return MemoryStore(self, options)

    def now(self):
        running = asyncio.get_running_loop().time() - self._since if self._servers else 0
        return self._age + running

    def count_servers(self, change):
        self._age, self._since = self.now(), asyncio.get_running_loop().time()
        self._servers += change

    def tell_presence(self, name):
        logs = self.openings.get(name, [])
        for log in logs:
            others = sum((Counter(each.announced) for each in logs if each is not log), Counter())
            log.tell(log.hear_presence, others, log is logs[0])

    def leave(self, log):
        if log in self.openings.get(log.name, ()):
            self.openings[log.name].remove(log)
            if not self.openings[log.name]:
                del self.openings[log.name]
            if log.renews and (stored := self.logs.get(log.name)):
                stored.used_at = self.now()
            self.tell_presence(log.name)

    def delete(self, name):
        if self.logs.pop(name, None):
            for log in self.openings.get(name, ()):
                log.tell(log.restore, None, 0)


class _Line:
    """Calls what it is sent in order, each a moment later."""

    def __init__(self, rng):
        self._rng, self._waiting, self.is_cut = rng, deque(), False

    def send(self, *call):
        self._waiting.append(call)
        if len(self._waiting) == 1:
            delay = self._rng.choice((0.0002, 0.0002, 0.0002, 0.001, 0.003))
            asyncio.get_running_loop().call_later(delay, self._deliver)

    def _deliver(self):
        calls, self._waiting = self._waiting, deque()
        for function, *arguments in calls:
            try:
                if not self.is_cut:
                    function(*arguments)
            except Exception as error:
                context = {"message": "a reader of the store raised", "exception": error}
                asyncio.get_running_loop().call_exception_handler(context)


class MemoryLog:
    def __init__(self, store, kind, code, reader):
        self.store, self._data, self._reader = store, store.data, reader
        self._kind, self._code, self.name = kind, code, kind.name_of(code)
        self.renews = kind.opening_renews and not store.options.visiting
        self.announced, self._here, self._elsewhere = {}, {}, Counter()
        self.connected, self.leads = {}, False
        self._position, self._early = 0, []

    def announce(self, connected):
        self._here = dict(connected)
        self.connected = dict(self._elsewhere + Counter(self._here))
        self.store.up.send(self._announce, self._here)

    def append(self, write, done):
        self.store.up.send(self._append, write, self._position, done)

    def close(self):
        self._reader = None
        self.store.up.send(self._data.leave, self)

    # At the data's end of the line

    def open(self):
        stored = self.store.find(self.name)
        self._data.openings.setdefault(self.name, []).append(self)
        self.tell(self.restore, stored and stored.saved(), self._end())
        self._data.tell_presence(self.name)

    def tell(self, *call):
        self.store.down.send(self._hear, *call)

    def _end(self):
        return self._data.logs[self.name].position if self.name in self._data.logs else 0

    def _announce(self, connected):
        self.announced, self.renews = connected, self.renews or bool(connected)
        self._data.tell_presence(self.name)

    def _append(self, write, position, done):
        data, answer = self._data, self.store.down.send
        if data.failing:
            answer(done, Outcome.FAILED)
            if write and position == self._end() and data.rng.random() < 0.5:
                self._store(write, told=None)
        elif position != self._end():
            answer(done, Outcome.OVERTAKEN)
        else:
            if write:
                self._store(write, told=self)
            answer(self._stored, self._end(), done)

    def _store(self, write, told):
        data = self._data
        is_new = self.name not in data.logs
        assert write.snapshot is not None or not is_new, "a log's first write has no snapshot"
        stored = data.logs.setdefault(self.name, Stored(self._kind, self._code))
        stored.position, stored.used_at, self.renews = next(data.positions), data.now(), True
        if write.snapshot is None:
            stored.entries.append(write.entry)
        else:
            stored.snapshot, stored.entries = write.snapshot, []
            stored.keep, stored.expendable = write.keep, write.expendable
        for kept, changes in ((stored.records, write.records), (stored.index, write.index)):
            for key, value in (changes or {}).items():
                kept.pop(key, None)
                if value is not None:
                    kept[key] = value
        for log in data.openings[self.name]:
            if log is told:
                continue
            if is_new:
                log.tell(log.restore, stored.saved(), stored.position)
            else:
                log.tell(log.follow, write.entry, stored.position)

    # At the node's end

    def _hear(self, function, *arguments):
        if self._early is None:
            function(*arguments)
        else:
            self._early.append((function, arguments))

    def begin(self):
        """What has come while `open` was returning is part of the one `restore`."""
        reader, saved, self._reader = self._reader, None, None
        for function, arguments in self._early:
            function(*arguments)
            if function == self.restore:
                saved = arguments[0]
            elif function == self.follow:
                saved.entries.append(arguments[0])
        self._reader, self._early = reader, None
        reader.restore(saved)

    def _stored(self, position, done):
        self._position = position
        done(Outcome.STORED)

    def restore(self, saved, position):
        self._position = position
        if self._reader:
            self._reader.restore(saved)

    def follow(self, entry, position):
        self._position = position
        if self._reader:
            self._reader.follow(entry)

    def hear_presence(self, elsewhere, leads):
        changed = (elsewhere, leads) != (self._elsewhere, self.leads)
        self._elsewhere, self.leads = elsewhere, leads
        self.connected = dict(elsewhere + Counter(self._here))
        if changed and self._reader:
            self._reader.presence_changed()


class MemoryStore:
    def __init__(self, data, options):
        self.data, self.options, self.secret, self.now = data, options, data.secret, data.now
        self.up, self.down = _Line(data.rng), _Line(data.rng)
        data.count_servers(not options.visiting)

    def find(self, name):
        """The stored log, unless its time has run out."""
        stored = self.data.logs.get(name)
        if stored and name not in self.data.openings and not self.options.visiting:
            keep = self.options.keep(stored.kind) if stored.keep is None else stored.keep
            if stored.used_at + keep < self.now():
                del self.data.logs[name]
                return None
        return stored

    def _all(self, kind=None):
        found = map(self.find, list(self.data.logs))
        return [stored for stored in found if stored and kind in (None, stored.kind)]

    async def _ask(self, work):
        answer = asyncio.get_running_loop().create_future()

        def serve():
            if self.data.failing:
                self.down.send(reply, answer.set_exception, StoreError("it is made to fail"))
            else:
                self.down.send(reply, answer.set_result, work())

        def reply(give, value):
            if not answer.cancelled():
                give(value)

        self.up.send(serve)
        return await answer

    def count(self, kind):
        return len(self._all(kind))

    async def open(self, kind, code, reader):
        log = MemoryLog(self, kind, code, reader)
        try:
            await self._ask(log.open)
        except asyncio.CancelledError:
            log.close()
            raise
        log.begin()
        return log

    async def read(self, kind, code):
        name = kind.name_of(code)
        return await self._ask(lambda: (stored := self.find(name)) and stored.saved())

    async def read_records(self, kind, keys):
        def record(code, key):
            return (stored := self.find(kind.name_of(code))) and stored.records.get(key)

        return await self._ask(lambda: [record(code, key) for code, key in keys])

    async def read_index(self, name, most, up_to=inf):
        def read():
            names = [each for each, stored in self.data.logs.items() if name in stored.index]
            logs = [log for log in map(self.find, names) if log and log.index[name][0] <= up_to]
            logs.sort(key=lambda log: log.index[name][0])
            return [Indexed(log.kind, log.code, log.index[name][1]) for log in logs[:most]]

        return await self._ask(read)

    async def existing(self, kind, codes):
        return await self._ask(lambda: {code for code in codes if self.find(kind.name_of(code))})

    async def codes(self, kind):
        return await self._ask(lambda: sorted(stored.code for stored in self._all(kind)))

    async def in_use(self, kind):
        return [code for code in await self.codes(kind) if kind.name_of(code) in self.data.openings]

    async def delete(self, kind, code):
        await self._ask(lambda: self.data.delete(kind.name_of(code)))

    async def make_room(self, kind):
        def make_room():
            spare = sorted(self._all(kind), key=lambda log: log.used_at)
            names = [kind.name_of(log.code) for log in spare if log.expendable]
            names = [name for name in names if name not in self.data.openings]
            for name in names[:FREED_AT_ONCE]:
                self.data.delete(name)
            return bool(names)

        return await self._ask(make_room)

    async def size(self):
        return Size(sum(len(stored.all_bytes()) for stored in self._all()))

    async def healthy(self):
        return not self.data.failing

    async def close(self):
        if not self.up.is_cut:
            self._cut_off()
            self._leave_all()

    def kill(self):
        """What is on the line is lost, and the other nodes take a while to notice."""
        self._cut_off()
        asyncio.get_running_loop().call_later(MISSED_AFTER, self._leave_all)

    def _cut_off(self):
        self.up.is_cut = self.down.is_cut = True
        self.data.count_servers(-(not self.options.visiting))

    def _leave_all(self):
        for log in [log for logs in self.data.openings.values() for log in logs]:
            if log.store is self:
                self.data.leave(log)
