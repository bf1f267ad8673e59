"""What happens at a table. Every viewer gets the same events under the same numbers."""

from typing import Annotated

from msgspec import Struct

from .cards import Card, Seat, Side, Suit
from .shapes import Games, HonoursVoid, Pair, Play, Player, Settings, doc


class _Event(Struct, tag_field="type", frozen=True, omit_defaults=True, gc=False):
    seq: Annotated[int, doc("Rises by exactly 1 from the snapshot's.")]


class Dealt(_Event, tag="deal", frozen=True):
    """A new deal, with the score that it starts from."""

    number: Annotated[int, doc("From 1 at each table.")]
    dealer: Seat
    preset: Annotated[bool, doc("The host chose these cards; they were not shuffled.")]
    points: Pair
    games: Games
    hand: Annotated[list[Card] | None, doc("Private: the viewer's 13 cards.")] = None


class TurnUp(_Event, tag="turn_up", frozen=True):
    """The dealer's last card is shown, and its suit is trumps."""

    card: Card
    trump: Suit


class Turn(_Event, tag="turn", frozen=True):
    """A seat is to play."""

    seat: Seat
    legal: Annotated[list[Card] | None, doc("Private: what that seat may play.")] = None


class CardPlayed(_Event, tag="card_played", frozen=True):
    """A card goes to the trick."""

    seat: Seat
    card: Card


class TurnUpTaken(_Event, tag="turn_up_taken", frozen=True):
    """The dealer has played to the first trick, so the turn-up leaves the table."""


class TrickWon(_Event, tag="trick_won", frozen=True):
    """A trick is complete, and its winner leads next."""

    seat: Seat
    tricks: Pair


class Score(_Event, tag="score", frozen=True):
    """The deal is over and scored."""

    tricks: Pair
    trick_points: Pair
    honours_held: Pair
    honour_points: Pair
    points: Annotated[Pair, doc("In this game, not capped at 5.")]
    honours: Annotated[list[Play], doc("Who was dealt the ace, king, queen and jack of trumps.")]
    honours_void: HonoursVoid = None


class GameWon(_Event, tag="game_won", frozen=True):
    """A side has reached five."""

    side: Side
    value: Annotated[int, doc("1 for a single, 2 for a double, 3 for a treble.")]


class RubberWon(_Event, tag="rubber_won", frozen=True):
    """A side has won two games."""

    side: Side
    value: Annotated[int, doc("The winners' games, plus 2, minus the losers' game.")]


class SeatChanged(_Event, tag="seat", frozen=True):
    """A seat's player has changed, or their status or level."""

    seat: Seat
    player: Player
    reason: Annotated[str, doc("joined, left, removed, moved, status or level; an open set.")]


class Chat(_Event, tag="chat", frozen=True):
    """A player said something."""

    seat: Seat
    text: str


class HostChanged(_Event, tag="host", frozen=True):
    """Another seat acts as host, or owns the table."""

    seat: Annotated[Seat, doc("Who acts as host.")]
    owner: Annotated[Seat | None, doc("The real host; null with no person seated.")] = None


class SettingsChanged(_Event, tag="settings", frozen=True):
    """The table's settings have changed."""

    settings: Settings


class ReadyChanged(_Event, tag="ready", frozen=True):
    """These seats have now asked for the next deal."""

    seats: list[Seat]


class TotalsChanged(_Event, tag="totals", frozen=True):
    """Each player's running total: rubber points won, less those lost."""

    totals: dict[Seat, int]


class CutMade(_Event, tag="cut", frozen=True):
    """The players cut for partners: the two lowest cards play the two highest, aces low."""

    cards: Annotated[list[Play], doc("Each card, with the seat that its drawer now has.")]


Event = (
    Dealt
    | TurnUp
    | Turn
    | CardPlayed
    | TurnUpTaken
    | TrickWon
    | Score
    | GameWon
    | RubberWon
    | SeatChanged
    | Chat
    | HostChanged
    | SettingsChanged
    | ReadyChanged
    | TotalsChanged
    | CutMade
)
