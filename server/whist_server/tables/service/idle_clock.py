"""How long a table has waited for each player."""

from collections.abc import Callable

from whist_protocol import events as e
from whist_protocol.cards import Seat
from whist_protocol.shapes import Human

from ..state import Entry, Table


class IdleClock:
    __slots__ = ("_heard_from", "_limit", "_now", "_since")

    def __init__(self, limit: float, now: Callable[[], float]) -> None:
        self._limit, self._now, self._since = limit, now, now()
        self._heard_from: dict[Seat, float] = {}

    @property
    def waited(self) -> float:
        """Seconds since the table last moved on."""
        return self._now() - self._since

    def is_over(self, seat: Seat) -> bool:
        since = max(self._since, self._heard_from.get(seat, self._since))
        return self._now() - since >= self._limit

    def until_next_is_over(self) -> float | None:
        """Seconds, unless everybody's time is up."""
        left = (
            since + self._limit - self._now() for since in (self._since, *self._heard_from.values())
        )
        return min((seconds + 0.01 for seconds in left if seconds > 0), default=None)

    def note(self, entry: Entry, table: Table) -> None:
        if type(entry.events[0]) is e.CardPlayed or table.public.phase == "waiting":
            self._since = self._now()
            return
        for event in entry.events:
            match event:
                # A change of seats takes everybody's `ready` back, through no fault of theirs.
                case (
                    e.CardPlayed()
                    | e.Dealt()
                    | e.TakenBack()
                    | e.CutMade()
                    | e.SeatChanged(reason="moved")
                ):
                    self._since = self._now()
                case e.Chat() | e.SeatChanged(player=Human(status="present")):
                    self._heard_from[event.seat] = self._now()
