"""The list of open tables. Each keeps its own listing in the store, so no table is searched."""

import asyncio
from contextlib import suppress
from math import inf

import msgspec

from whist_protocol.open_tables import MOST_LISTED, OpenTable

from ...clock import Clock
from ...refusal import Refusal
from ...store.interface import Store
from ..decide import strangers
from ..log import OPEN_TABLES
from .tables import Rooms

_read = msgspec.json.Decoder(OpenTable).decode
_KEPT_SECONDS = 1.0
_TRUSTED_SECONDS = 5.0
_MOST_READS = 4


class OpenTables:
    def __init__(self, store: Store, rooms: Rooms, clock: Clock) -> None:
        self._store, self._rooms, self._clock = store, rooms, clock
        self.finding = asyncio.Lock()
        """So that of two who look at once, one opens a table and the other joins it."""
        self._reading = asyncio.Lock()
        self._tables: list[OpenTable] = []
        self._good_until = -inf
        self._trusted_until: dict[str, float] = {}

    async def recent(self) -> list[OpenTable]:
        """However many ask, the store is read once a second."""
        async with self._reading:
            if self._clock.monotonic() >= self._good_until:
                await self.now()
        return self._tables

    async def now(self) -> list[OpenTable]:
        """A node that dies leaves its tables listed. Waking one finds out who is really there."""
        began, broken = self._clock.monotonic(), set[str]()
        self._trusted_until = {
            k: until for k, until in self._trusted_until.items() if until > began
        }
        for _ in range(_MOST_READS):
            listed = [each for each in await self._listed() if each.table not in broken]
            doubted = [each.table for each in listed if each.table not in self._trusted_until]
            if all(await asyncio.gather(*(self._is_open(code, broken) for code in doubted))):
                break
        self._tables = [each for each in listed if each.table in self._trusted_until]
        self._good_until = began + _KEPT_SECONDS
        return self._tables

    async def _listed(self) -> list[OpenTable]:
        listed = []
        for *_, listing in await self._store.read_index(OPEN_TABLES, MOST_LISTED):
            with suppress(msgspec.DecodeError):  # one damaged table must not hide the others
                listed.append(_read(listing))
        return listed

    async def _is_open(self, code: str, broken: set[str]) -> bool:
        try:
            if not strangers.is_open(await self._rooms[code].fresh()):
                return False
        except Refusal:
            broken.add(code)
            return False
        self._trusted_until[code] = self._clock.monotonic() + _TRUSTED_SECONDS
        return True
