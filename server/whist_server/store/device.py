"""The store of a server that runs in a browser: one in memory, whose changes are saved as rows.

The rows are `store`, `log/NAME` and `log/NAME/KEY` for a record. Any other is left alone.
"""

import asyncio
import secrets
import time
from collections.abc import Awaitable, Callable, Mapping

from msgspec import Struct, msgpack
from msgspec.structs import replace

from .interface import FORMAT, StoreError, StoreOptions
from .memory import Line, MemoryData, MemoryStore, Stored

Rows = Mapping[str, bytes]
Save = Callable[[dict[str, bytes | None]], Awaitable[bool]]
"""Writes all of these rows or none, and says which. None deletes."""


class _Head(Struct):
    format: int
    secret: bytes
    age: float


class _AfterSaving(Line):
    """Holds each answer back until all that came before it has been saved."""

    def __init__(self, save: Callable[[], Awaitable[None]]) -> None:
        super().__init__()
        self._save = save
        self._task: asyncio.Task[None] | None = None

    def _schedule(self) -> None:
        self._task = self._task or asyncio.create_task(self._run())

    async def _run(self) -> None:
        while calls := self._take():
            await self._save()
            self._deliver(calls)
        self._task = None


class DeviceStore(MemoryStore):
    """While saving fails, play goes on in memory, and the next save has all that was missed."""

    def __init__(self, rows: Rows, save: Save, options: StoreOptions) -> None:
        super().__init__(_read(rows, options), options, Line(), _AfterSaving(self._save_changes))
        self._save, self._is_new = save, "store" not in rows
        self._saved = {name: replace(log) for name, log in self.data.logs.items()}
        self._other_rows: dict[str, bytes] = {}

    async def add_row(self, key: str, value: bytes) -> None:
        """One that is no log's. It is saved no later than any write that follows."""
        await self._ask(lambda: self._other_rows.update({key: value}))

    async def close(self) -> None:
        await super().close()
        await self._save_changes(always=True)

    async def _save_changes(self, always: bool = False) -> None:
        logs, saved = self.data.logs, self._saved
        changed = {
            name: replace(logs[name]) if name in logs else None
            for name in logs.keys() | saved.keys()
            if _version(logs.get(name)) != _version(saved.get(name))
        }
        if not (changed or always or self._is_new or self._other_rows):
            return
        head = msgpack.encode(_Head(FORMAT, self.secret, self.now()))
        rows: dict[str, bytes | None] = {"store": head, **self._other_rows}
        for name, log in changed.items():
            rows |= _rows(f"log/{name}", saved.get(name), log)
        if await self._save(rows):
            self._saved = {name: log for name, log in (saved | changed).items() if log}
            self._other_rows = {k: v for k, v in self._other_rows.items() if k not in rows}
            self._is_new = False


def _version(log: Stored | None) -> tuple[int, float] | None:
    return (log.position, log.used_at) if log else None


def _rows(row: str, old: Stored | None, new: Stored | None) -> dict[str, bytes | None]:
    """A card rewrites the log's own row, and none of its finished deals."""
    before, after = old.records if old else {}, new.records if new else {}
    keys = [key for key in before.keys() | after.keys() if before.get(key) != after.get(key)]
    own = msgpack.encode(replace(new, records={})) if new else None
    return {row: own} | {f"{row}/{key}": after.get(key) for key in keys}


def _read(rows: Rows, options: StoreOptions) -> MemoryData:
    if "store" not in rows:
        return MemoryData(secrets.token_bytes(32), time.time())
    head = msgpack.decode(rows["store"], type=_Head)
    if head.format > FORMAT:
        raise StoreError("a later release has written this store")
    data, kinds = MemoryData(head.secret, head.age), {kind.name: kind for kind in options.kinds}
    for row in sorted(rows):  # a log comes before its records
        match row.split("/", 2):
            case ["log", name]:
                log = msgpack.decode(rows[row], type=Stored)
                kind = kinds[log.kind.name]  # with today's policy
                data.logs[name] = replace(log, kind=kind, position=next(data.positions))
            case ["log", name, key]:
                data.logs[name].records[key] = bytes(rows[row])
    return data
