"""What is kept of a finished deal once the log has been cut behind a checkpoint.

It is stored as JSON: changing it changes the store's format.
"""

from msgspec import Struct

from whist_protocol.cards import Card, Seat
from whist_protocol.shapes import Hands, Layout, Play, Seats, Settings, SheetLine

from ..engine.dealing import in_order
from .state import Table


class Record(Struct, frozen=True):
    dealer: Seat
    turn_up: Card
    preset: bool
    cards: list[Card]
    """In the order played."""
    players: list[Seat]
    """Who played each."""
    reasons: list[str | None]
    seats: Seats
    settings: Settings
    score: SheetLine
    ended_at: int
    """In Unix time."""

    @property
    def played(self) -> list[Play]:
        return [Play(seat, card) for seat, card in zip(self.players, self.cards, strict=True)]

    @property
    def layout(self) -> Layout:
        def hand(seat: Seat) -> list[Card]:
            return in_order(play.card for play in self.played if play.seat == seat)

        hands = Hands(N=hand("N"), E=hand("E"), S=hand("S"), W=hand("W"))
        return Layout(self.dealer, self.turn_up, hands)


def record_of(table: Table, now: float) -> Record:
    """The deal that has just been scored."""
    public, deal = table.public, table.public.deal
    assert deal is not None
    return Record(
        deal.dealer,
        deal.turn_up,
        deal.preset,
        [play.card for play in deal.played],
        [play.seat for play in deal.played],
        table.reasons,
        public.seats,
        public.settings,
        public.sheet[-1],
        int(now),
    )
