"""The connections at one table on this node, and what each is sent."""

import asyncio
from collections import Counter
from collections.abc import Callable, Hashable, Sequence

from whist_protocol import events as e
from whist_protocol.answers import Joined, Knocking, Left, May
from whist_protocol.cards import Seat
from whist_protocol.shapes import PROTOCOL

from ...clock import Clock
from ...codes import hash_of
from ...config import Config
from ...engine.sight import private_events, snapshot_for
from ...rates import Bucket
from ...refusal import Refusal
from ...session.caller import Caller, frame
from ..decide.permissions import answers_for_itself
from ..state import Entry, Table
from .idle_clock import IdleClock

WATCHER = ""
"""In place of a token's hash."""


class Viewer:
    """One connection at one table."""

    __slots__ = ("caller", "command_id", "last", "on_gone", "seat", "send", "token", "token_hash")

    def __init__(self, caller: Caller, command_id: str | int | None = None) -> None:
        self.caller, self.send, self.command_id = caller, caller.connection.send, command_id
        self.token: str | None = None
        self.token_hash = WATCHER
        self.seat: Seat | None = None
        self.last: May | Knocking | None = None
        """The last of these that it was sent."""
        self.on_gone: list[Callable[[], object]] = []

    def hold_token(self, token: str) -> None:
        self.token, self.token_hash = token, hash_of(token)

    def tell_if_new(self, news: May) -> None:
        if news is not self.last and news != self.last:
            self.last = news
            self.send(frame([news]))

    def cancel_when_gone(self, task: asyncio.Task[None]) -> None:
        def forget(_: object) -> None:
            self.on_gone = [each for each in self.on_gone if each != task.cancel]

        self.on_gone.append(task.cancel)
        task.add_done_callback(forget)

    def gone(self) -> None:
        while self.on_gone:
            self.on_gone.pop()()


class Audience:
    def __init__(self, code: str, config: Config, clock: Clock) -> None:
        self._code, self._config, self._clock = code, config, clock
        self.viewers: list[Viewer] = []
        self.passing: list[Viewer] = []
        """On their way in or out: they count as connected, but are sent nothing."""
        self.knocking: list[Viewer] = []
        """The same, until their knock is answered."""
        self.idle_clock = IdleClock(config.patience, clock.monotonic)
        self._chat: dict[str, Bucket] = {}

    def connected(self) -> dict[str, int]:
        """How many connections there are with each token's hash, and how many watch."""
        others = [each for each in (*self.passing, *self.knocking) if each.token]
        return Counter(each.token_hash for each in (*self.viewers, *others))

    def address(self) -> Hashable:
        """Whose share of the search the table's bots spend: its first player's on this node."""
        return next((viewer.caller.address for viewer in self.viewers if viewer.token), None)

    def chat_of(self, viewer: Viewer) -> Bucket:
        """By seat or by token, so that connecting again earns nothing."""
        if (speaker := viewer.seat or viewer.token_hash) not in self._chat:
            self._chat[speaker] = Bucket(self._config.chat, self._config, self._clock)
        return self._chat[speaker]

    def require_space(self, viewer: Viewer) -> None:
        alike = sum(other.token_hash == viewer.token_hash for other in self.viewers)
        if not viewer.token and alike >= self._config.max_watchers:
            message = "This table has as many watchers as it can take."
            raise Refusal("rate_limited", message, "too_many_watchers")
        if viewer.token and alike >= self._config.max_tabs:
            message = "This seat is open in too many places. Close one."
            raise Refusal("rate_limited", message, "too_many_tabs")

    def admit(self, viewer: Viewer, table: Table) -> None:
        self.passing.remove(viewer)
        if _knocked_at(table, viewer):
            self.knocking.append(viewer)
            self._answer_knocks(table)
        else:
            self.viewers.append(viewer)
            self._greet(viewer, table)

    def mute(self, viewer: Viewer) -> None:
        if self.discard(viewer):
            self.passing.append(viewer)

    def discard(self, viewer: Viewer) -> bool:
        for group in (self.passing, self.knocking, self.viewers):
            if viewer in group:
                group.remove(viewer)
                return True
        return False

    def tell(self, entry: Entry, table: Table) -> None:
        """Sends a stored entry, which `table` already includes, to everybody."""
        events = entry.events
        reseats = entry.occupants is not None or entry.waiting is not None
        viewers = self._reseat(entry, table) if reseats else self.viewers
        if events:
            self.idle_clock.note(entry, table)
        if entry.erased or (entry.hands and entry.takes_back()):  # no event says all of it
            for viewer in viewers:
                self._greet(viewer, table, after=events)
        elif events:
            public, private = frame(events), private_events(events, table.public, table.hands)
            for viewer in viewers:
                viewer.send(frame(private[viewer.seat]) if viewer.seat in private else public)
        if entry.knocks:  # a device that has died must not keep its own player out
            for viewer in [each for each in self.viewers if each.seat in entry.knocks]:
                viewer.caller.connection.probe()
        if self.knocking:
            self._answer_knocks(table)
        if not table.public.settings.watchers:
            self._send_watchers_away()

    def start_again(self, table: Table | None, *, damaged: bool) -> None:
        """The table was replaced or lost, so events can't bring anybody up to date."""
        for viewer in list(self.viewers):
            if table is None:
                self.show_out(viewer, "table_damaged" if damaged else "table_gone")
            elif viewer.token and not table.proven_by(viewer.token_hash):
                self.show_out(viewer, "removed")
            elif not viewer.token and not table.public.settings.watchers:
                self.show_out(viewer, "no_watchers")
            else:
                self._greet(viewer, table)
        self._answer_knocks(table)

    def show_out(self, viewer: Viewer, reason: str) -> None:
        self.discard(viewer)
        viewer.send(frame([Left(reason, id=viewer.command_id if reason == "left" else None)]))
        viewer.gone()

    def _answer_knocks(self, table: Table | None) -> None:
        for viewer in list(self.knocking):
            if table and (seat := _knocked_at(table, viewer)):
                if viewer.last != (news := Knocking(answers_for_itself(table, seat))):
                    viewer.caller.send(news, viewer.command_id)
                    viewer.last, viewer.command_id = news, None
            elif table and table.proven_by(viewer.token_hash):
                self.knocking.remove(viewer)
                self.viewers.append(viewer)
                self._greet(viewer, table)
            else:
                self.show_out(viewer, "not_let_in")

    def _send_watchers_away(self) -> None:
        for viewer in [each for each in self.viewers if not each.token]:
            self.show_out(viewer, "no_watchers")

    def _greet(self, viewer: Viewer, table: Table, after: Sequence[e.Event] = ()) -> None:
        viewer.seat = seat = _seat_of(table, viewer)
        waited, patience = round(self.idle_clock.waited, 1), self._config.patience
        joined = Joined(
            PROTOCOL, self._code, waited, patience, seat, viewer.token, id=viewer.command_id
        )
        viewer.last = viewer.command_id = None
        viewer.send(frame([*after, joined, snapshot_for(seat, table.public, table.hands)]))

    def _reseat(self, entry: Entry, table: Table) -> list[Viewer]:
        """Deals with those who lost or changed their seat, and returns the rest."""
        unmoved = []
        for viewer in list(self.viewers):
            if viewer.token and not table.proven_by(viewer.token_hash):
                self.show_out(viewer, _why_gone(entry, viewer))
            elif _seat_of(table, viewer) == viewer.seat:
                unmoved.append(viewer)
            else:
                viewer.send(frame(entry.events))
                self._greet(viewer, table)
        return unmoved


def _seat_of(table: Table, viewer: Viewer) -> Seat | None:
    found = table.proven_by(viewer.token_hash)
    return found[0] if found else None


def _knocked_at(table: Table, viewer: Viewer) -> Seat | None:
    knocks = table.knocks.items()
    return next((seat for seat, each in knocks if each.proof.token_hash == viewer.token_hash), None)


def _why_gone(entry: Entry, viewer: Viewer) -> str:
    if viewer.seat is None:  # they waited, and only a removal bars
        return "removed" if entry.barred else "left"
    reasons = [x.reason for x in entry.events if type(x) is e.SeatChanged and x.seat == viewer.seat]
    return next((reason for reason in reasons if reason in ("left", "removed")), "replaced")
