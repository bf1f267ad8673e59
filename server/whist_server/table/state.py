"""A table, the entries of its log, and the fold of one into the other.

These structs are stored as JSON: changing them changes the store's format.
"""

from copy import copy

from msgspec import Struct
from msgspec.structs import replace

from whist_protocol import events as e
from whist_protocol.cards import Seat
from whist_protocol.fold import fold
from whist_protocol.shapes import Hands, Human, Layout
from whist_protocol.snapshot import Snapshot


class Occupant(Struct, frozen=True, omit_defaults=True, gc=False):
    """What only the server knows of the person in a seat."""

    key: str
    """The hash of their token."""
    gone_since: float | None = None
    idle: bool = False
    """Connected, but a stand-in was called for them."""


class Entry(Struct, frozen=True, omit_defaults=True, gc=False):
    """One move: its events as a watcher sees them, and what it changed that is not public."""

    events: list[e.Event]
    hands: Hands | None = None
    occupants: dict[Seat, Occupant] | None = None
    reason: str | None = None
    """Why a bot played its card."""

    def plays_a_card(self) -> bool:
        return e.CardPlayed in map(type, self.events)

    def is_ordinary(self) -> bool:
        """A card and what it causes, which leaves everybody's seat and status as they were."""
        return self.occupants is None and type(self.events[0]) is e.CardPlayed


class Table(Struct):
    public: Snapshot
    hands: Hands
    occupants: dict[Seat, Occupant]
    presets: list[Layout]
    reasons: list[str | None]
    """One for each card of this deal."""

    def apply(self, entry: Entry) -> None:
        """Runs no rule, so that a later release can't renumber or rescore a stored table."""
        public = self.public
        for event in entry.events:
            if event.seq != public.seq + 1:
                raise ValueError("the log has a gap")
            fold(public, event)
            if type(event) is e.CardPlayed:
                self.hands[event.seat].remove(event.card)
                self.reasons.append(entry.reason)
            elif entry.hands and type(event) is e.Dealt:
                self.hands, self.reasons = _copy_hands(entry.hands), []
                self.presets = self.presets[1:]
        if entry.occupants is not None:
            self.occupants = entry.occupants

    def copy(self) -> "Table":
        """Copies just the parts that `apply` changes in place."""
        old = self.public
        public = replace(
            old,
            seats=old.seats.copy(),
            games={"NS": list(old.games["NS"]), "EW": list(old.games["EW"])},
            sheet=[copy(line) for line in old.sheet],
            deal=old.deal
            and replace(old.deal, played=list(old.deal.played), visitors=dict(old.deal.visitors)),
        )
        hands = _copy_hands(self.hands)
        return Table(public, hands, dict(self.occupants), self.presets, list(self.reasons))

    def seat_of(self, key: str | None) -> Seat | None:
        for seat, occupant in self.occupants.items():
            if occupant.key == key:
                return seat
        return None

    def status(self, seat: Seat) -> str | None:
        """None for a bot."""
        player = self.public.seats[seat]
        return player.status if isinstance(player, Human) else None

    def seats_with(self, *statuses: str) -> list[Seat]:
        seats = self.public.seats
        return [s for s in self.occupants if type(p := seats[s]) is Human and p.status in statuses]

    @property
    def awake(self) -> bool:
        """With nobody present, nothing is played."""
        return bool(self.seats_with("present"))

    def bot_level(self, seat: Seat) -> str | None:
        """The level at which the server plays this seat; None if a person does."""
        player = self.public.seats[seat]
        if isinstance(player, Human):
            return "normal" if player.status == "stand_in" else None
        return player.level


def _copy_hands(hands: Hands) -> Hands:
    return Hands(N=hands["N"][:], E=hands["E"][:], S=hands["S"][:], W=hands["W"][:])
