"""Sends each viewer `may`, whenever it changes."""

import asyncio

from msgspec.structs import replace

from whist_protocol.answers import May

from ...replica import Replica
from ..decide.draft import Context
from ..decide.permissions import grounds, may, yet_to_be_ready
from ..state import Entry, Table
from .audience import WATCHER, Audience


class Offers:
    def __init__(self, room: Replica[Table, Entry], audience: Audience, context: Context) -> None:
        self._room, self._audience, self._context = room, audience, context
        self._grounds: object = None
        self._found: dict[str, May] = {}
        """By a token's hash, for as long as the grounds stay the same."""
        self._stand_in_offered = False
        self._timer: asyncio.TimerHandle | None = None

    def after_card(self, table: Table) -> None:
        """A card changes nothing here but who may soon have kept the others waiting."""
        if (self._stand_in_offered or not self._timer) and len(table.occupants) > 1:
            self.reconcile()

    def reconcile(self) -> None:
        table, audience = self._room.state, self._audience
        if table is None or not audience.viewers:
            return
        if (now := grounds(table, self._context)) != self._grounds:
            self._grounds, self._found, self._stand_in_offered = now, {}, False
        waiting, watchers = yet_to_be_ready(table), self._room.log.connected.get(WATCHER, 0)
        for viewer in audience.viewers:
            if (found := self._found.get(viewer.token_hash)) is None:
                found = may(table, viewer.token_hash, watchers, self._context)
                self._stand_in_offered |= bool(found.stand_in)
            elif found.awaited != waiting or found.watchers != watchers:
                found = replace(found, awaited=waiting, watchers=watchers)
            self._found[viewer.token_hash] = found
            viewer.tell_if_new(found)
        # Nobody's time ever gets shorter, so a timer that is set is early enough.
        if not self._timer and len(table.occupants) > 1:
            seconds = audience.idle_clock.until_next_is_over()
            loop = asyncio.get_running_loop()
            self._timer = loop.call_later(seconds, self._time_passed) if seconds else None

    def _time_passed(self) -> None:
        self._timer = None
        self.reconcile()

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
