"""What is kept of a finished deal once the log has been cut behind a checkpoint.

It is stored as JSON: changing it changes the store's format.
"""

from msgspec import Struct

from whist_protocol.cards import Card, Seat, Trump, suit_of
from whist_protocol.shapes import (
    Hands,
    Layout,
    Pair,
    Play,
    Player,
    Rules,
    Seats,
    Settings,
    SheetLine,
    Stint,
    Win,
)

from ..engine.dealing import in_order, rotated
from ..table.state import Table


class FinishedDeal(Struct, frozen=True):
    dealer: Seat
    turn_up: Card | None
    """None under a rotation."""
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
    claimed: Seat | None = None
    rubber: Win | None = None
    """The rubber that this deal ended."""
    earlier: list[Stint] = []
    player_ids: dict[Seat, str] = {}
    """Whose records it belongs in."""

    def seat_of(self, player_id: str) -> Seat | None:
        return next((seat for seat, each in self.player_ids.items() if each == player_id), None)

    def player_of(self, index: int) -> Player:
        """Who had the seat when it played `cards[index]`."""
        seat = self.players[index]
        stints = (each for each in self.earlier if each.seat == seat and index < each.until)
        return next((each.player for each in stints), self.seats[seat])

    @property
    def rules(self) -> Rules:
        """The table's, with any rotation turned so that it starts at this deal."""
        game, length, trumps = self.settings.game, self.settings.length, self.settings.trumps
        return Rules(game, length, trumps and rotated(trumps, self.score.number - 1))

    @property
    def trump(self) -> Trump:
        if rotation := self.rules.trumps:
            return rotation[0]
        assert self.turn_up
        return suit_of(self.turn_up)

    @property
    def assisted(self) -> bool:
        return self.score.assisted

    @property
    def points_before(self) -> Pair:
        score = self.score
        return Pair(
            NS=score.points["NS"] - score.trick_points["NS"] - score.honour_points["NS"],
            EW=score.points["EW"] - score.trick_points["EW"] - score.honour_points["EW"],
        )

    @property
    def played(self) -> list[Play]:
        return [Play(seat, card) for seat, card in zip(self.players, self.cards, strict=True)]

    @property
    def layout(self) -> Layout:
        def hand(seat: Seat) -> list[Card]:
            return in_order(play.card for play in self.played if play.seat == seat)

        hands = Hands(N=hand("N"), E=hand("E"), S=hand("S"), W=hand("W"))
        return Layout(self.dealer, self.turn_up, hands)


def finished_deal(table: Table, now: float) -> FinishedDeal:
    """The deal that has just been scored."""
    public, deal = table.public, table.public.deal
    assert deal is not None
    return FinishedDeal(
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
        deal.claimed,
        public.rubber,
        deal.earlier,
        {seat: each.player for seat, each in table.occupants.items() if each.player},
    )
