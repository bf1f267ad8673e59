"""What outlasts a node: the logs, the secret and the clock."""

import asyncio
from collections import Counter
from itertools import count
from typing import Protocol

from msgspec import Struct

from ..interface import Kind, Saved, Write


class Stored(Struct):
    kind: Kind
    code: str
    position: int = 0
    """It changes with every write, and no two logs have the same."""
    used_at: float = 0.0
    snapshot: bytes = b""
    entries: list[bytes] = []
    records: dict[str, bytes] = {}
    index: dict[str, tuple[float, bytes]] = {}
    keep: float | None = None
    expendable: bool = False

    def add(self, write: Write) -> None:
        if write.snapshot is None:
            self.entries.append(write.entry)
        else:
            self.snapshot, self.entries = write.snapshot, []
            self.keep, self.expendable = write.keep, write.expendable
        if write.records:
            records = {**self.records, **write.records}
            self.records = {key: value for key, value in records.items() if value is not None}
        if write.index:
            self.index = {key: at for key, at in {**self.index, **write.index}.items() if at}

    def saved(self) -> Saved:
        return Saved(self.snapshot, list(self.entries), self.used_at)

    def all_bytes(self) -> bytes:
        values = (value for _, value in self.index.values())
        return b"\n".join([self.snapshot, *self.entries, *self.records.values(), *values])


class Opening(Protocol):
    """A log that is open on some node. What it is told reaches that node a moment later."""

    name: str
    announced: dict[str, int]
    renews: bool

    def tell_restored(self, saved: Saved | None, position: int) -> None: ...

    def tell_entry(self, entry: bytes, position: int) -> None: ...

    def tell_presence(self, elsewhere: Counter[str], leads: bool) -> None: ...


class MemoryData:
    def __init__(self, secret: bytes, age: float) -> None:
        self.secret, self.positions = secret, count(1)
        self.logs: dict[str, Stored] = {}
        self.openings: dict[str, list[Opening]] = {}
        self._servers, self._age, self._since = 0, age, 0.0

    def now(self) -> float:
        running = asyncio.get_running_loop().time() - self._since if self._servers else 0
        return self._age + running

    def count_servers(self, change: int) -> None:
        self._age, self._since = self.now(), asyncio.get_running_loop().time()
        self._servers += change

    def end_of(self, name: str) -> int:
        return self.logs[name].position if name in self.logs else 0

    def append(self, kind: Kind, code: str, write: Write, but: Opening | None) -> None:
        """Tells every opening `but` one."""
        name = kind.name_of(code)
        is_new = name not in self.logs
        assert write.snapshot is not None or not is_new, "a log's first write has no snapshot"
        stored = self.logs.setdefault(name, Stored(kind, code))
        stored.position, stored.used_at = next(self.positions), self.now()
        stored.add(write)
        for log in self.openings[name]:
            if log is but:
                continue
            if is_new:
                log.tell_restored(stored.saved(), stored.position)
            else:
                log.tell_entry(write.entry, stored.position)

    def share_presence(self, name: str) -> None:
        logs = self.openings.get(name, [])
        for log in logs:
            others = (Counter(each.announced) for each in logs if each is not log)
            log.tell_presence(sum(others, Counter()), log is logs[0])

    def leave(self, log: Opening) -> None:
        if log in self.openings.get(log.name, ()):
            self.openings[log.name].remove(log)
            if not self.openings[log.name]:
                del self.openings[log.name]
            if log.renews and (stored := self.logs.get(log.name)):
                stored.used_at = self.now()
            self.share_presence(log.name)

    def delete(self, name: str) -> None:
        if self.logs.pop(name, None):
            for log in self.openings.get(name, ()):
                log.tell_restored(None, 0)
