"""Times the grace period of those who are away."""

import asyncio

from ..table import absence
from ..table.draft import Draft
from ..table.refusal import Refusal
from ..table.state import Entry, Table
from .services import Services, Submit


class Grace:
    __slots__ = ("_deadlines", "_services", "_submit", "_timer")

    def __init__(self, services: Services, submit: Submit) -> None:
        self._services, self._submit = services, submit
        self._deadlines: dict[str, float] = {}
        self._timer: asyncio.TimerHandle | None = None

    def review(self, table: Table) -> None:
        loop = asyncio.get_running_loop()
        fresh = loop.time() + self._services.config.grace
        self._deadlines = {key: self._deadlines.get(key, fresh) for key in absence.in_grace(table)}
        self.cancel()
        if self._deadlines:
            first = min(self._deadlines.values())
            self._timer = loop.call_at(first, self._expire, first)

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _expire(self, now: float) -> None:
        def decide(table: Table) -> Entry | None:
            draft = Draft(table, self._services.rng)
            for key, deadline in self._deadlines.items():
                if deadline <= now:
                    absence.end_grace(draft, key)
            return draft.finish()

        self._submit(decide, ignore)


def ignore(_: Refusal | None) -> None:
    """For the server's own moves: if one fails, the room reviews the table and tries again."""
