"""What is kept of a finished deal once a snapshot has replaced its entries.

It is stored as JSON: changing it changes the store's format.
"""

from collections.abc import Collection
from itertools import compress

from msgspec import Struct
from msgspec.structs import force_setattr, replace

from whist_protocol.cards import Card, Seat, Trump, suit_of
from whist_protocol.shapes import (
    ERASED_NAME,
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
from whist_protocol.snapshot import Snapshot

from ..engine.dealing import in_order, rotated

# This covers two rubbers, which last at most 27 deals each, or a Classic game to 21 points.
DEALS_KEPT = 64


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
    people: dict[str, str] = {}
    """By person, the player behind each who has a key and is named here."""
    on_device: bool = False

    def __post_init__(self) -> None:
        if self.player_ids and not self.people:  # stored format 2 knew them only by their seats
            seated = {self.score.players[seat].person: who for seat, who in self.player_ids.items()}
            force_setattr(self, "people", {person: who for person, who in seated.items() if person})

    def player_of(self, index: int) -> Player:
        """Who had the seat when it played `cards[index]`."""
        seat = self.players[index]
        if not self.earlier:
            return self.seats[seat]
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

    def hand(self, seat: Seat) -> list[Card]:
        return in_order(compress(self.cards, map(seat.__eq__, self.players)))

    @property
    def layout(self) -> Layout:
        hands = Hands(N=self.hand("N"), E=self.hand("E"), S=self.hand("S"), W=self.hand("W"))
        return Layout(self.dealer, self.turn_up, hands)

    def without_player(self, player: str | None) -> "FinishedDeal":
        others = {seat: each for seat, each in self.player_ids.items() if each != player}
        people = [person for person, each in self.people.items() if each == player]
        return replace(self, player_ids=others).without(people)

    def without(self, people: Collection[str]) -> "FinishedDeal":
        """With a neutral word for these people's names, and nothing that leads to them."""
        seats, gone = self.seats.copy(), [self.people.get(person) for person in people]
        for seat, sitter in self.score.players.items():
            if sitter.person in people:
                seats[seat] = replace(seats[seat], name=ERASED_NAME, portrait=None)
        return replace(
            self,
            seats=seats,
            score=line_without(self.score, people),
            earlier=stints_without(self.earlier, people),
            player_ids={seat: each for seat, each in self.player_ids.items() if each not in gone},
            people={person: each for person, each in self.people.items() if person not in people},
        )


def line_without(line: SheetLine, people: Collection[str]) -> SheetLine:
    players = {
        seat: replace(each, name=ERASED_NAME) if each.person in people else each
        for seat, each in line.players.items()
    }
    return replace(line, players=players)


def stints_without(stints: list[Stint], people: Collection[str]) -> list[Stint]:
    return [
        replace(each, player=replace(each.player, name=ERASED_NAME, portrait=None))
        if each.person in people
        else each
        for each in stints
    ]


def finished_deal(table: Snapshot, reasons: list[str | None], ended_at: float) -> FinishedDeal:
    """The deal that has just been scored."""
    deal = table.deal
    assert deal is not None
    return FinishedDeal(
        deal.dealer,
        deal.turn_up,
        deal.preset,
        [play.card for play in deal.played],
        [play.seat for play in deal.played],
        reasons,
        table.seats,
        table.settings,
        table.sheet[-1],
        int(ended_at),
        deal.claimed,
        table.rubber,
        deal.earlier,
    )
