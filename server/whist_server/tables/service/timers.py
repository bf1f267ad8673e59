"""The moves that time makes: a stand-in after the grace period, and a request that lapses."""

import asyncio
from collections.abc import Callable, Hashable, Sequence
from typing import Generic, TypeVar

from ...replica import Replica
from ..decide.draft import Context, Draft
from ..decide.move import move
from ..state import Entry, Table

_Key = TypeVar("_Key", bound=Hashable)


class Deadlines(Generic[_Key]):
    """Takes a step for whatever has been running for so long, without a break."""

    __slots__ = ("_context", "_deadlines", "_expire", "_room", "_running", "_seconds", "_timer")

    def __init__(
        self,
        room: Replica[Table, Entry],
        context: Context,
        seconds: float,
        running: Callable[[Table], Sequence[_Key]],
        expire: Callable[[Draft, _Key], None],
    ) -> None:
        self._room, self._context, self._seconds = room, context, seconds
        self._running, self._expire = running, expire
        self._deadlines: dict[_Key, float] = {}
        self._timer: asyncio.TimerHandle | None = None

    def reconcile(self, table: Table) -> None:
        """Starts, keeps or drops each deadline, as the table now stands."""
        self.cancel()
        old, self._deadlines = self._deadlines, {}
        if keys := self._running(table):
            loop = asyncio.get_running_loop()
            self._deadlines = {key: old.get(key, loop.time() + self._seconds) for key in keys}
            first = min(self._deadlines.values())
            self._timer = loop.call_at(first, self._pass, first)

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _pass(self, now: float) -> None:
        def step(draft: Draft) -> None:
            for key, deadline in self._deadlines.items():
                if deadline <= now:
                    self._expire(draft, key)

        # If it fails, the room reconciles again.
        self._room.submit(lambda table: move(table, self._context, step), lambda _: None)
