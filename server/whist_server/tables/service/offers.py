"""Sends each viewer `may`, whenever it changes."""

import asyncio

from ...replica import Replica
from ..decide.draft import Context
from ..decide.permissions import may
from ..state import Entry, Table
from .audience import WATCHER, Audience


class Offers:
    __slots__ = ("_audience", "_context", "_room", "_stand_in_offered", "_timer")

    def __init__(self, room: Replica[Table, Entry], audience: Audience, context: Context) -> None:
        self._room, self._audience, self._context = room, audience, context
        self._stand_in_offered = False
        self._timer: asyncio.TimerHandle | None = None

    def after_card(self, table: Table) -> None:
        """A card changes nothing here but who may soon have kept the others waiting."""
        if (self._stand_in_offered or not self._timer) and len(table.occupants) > 1:
            self.reconcile()

    def reconcile(self) -> None:
        self.cancel()
        table, viewers = self._room.state, self._audience.viewers
        if table is None or not viewers:
            return
        watchers = self._room.log.connected.get(WATCHER, 0)
        hashes = {viewer.token_hash for viewer in viewers}
        found = {each: may(table, each, watchers, self._context) for each in hashes}
        for viewer in viewers:
            viewer.tell_if_new(found[viewer.token_hash])
        self._stand_in_offered = any(each.stand_in for each in found.values())
        if len(table.occupants) > 1 and (seconds := self._audience.idle_clock.until_next_is_over()):
            self._timer = asyncio.get_running_loop().call_later(seconds, self.reconcile)

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
