"""What happens at a table. Every viewer gets the same events under the same numbers."""

from typing import Annotated

from msgspec import Struct

from .cards import Card, Seat, Side, Suit, Trump
from .shapes import (
    Games,
    HonoursVoid,
    Leaver,
    Pair,
    Person,
    Play,
    Player,
    Settings,
    TakeBackRequest,
    Waiter,
    doc,
)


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
    new_sheet: Annotated[bool, doc("The last deal ended a game that has no rubbers.")] = False


class TurnUp(_Event, tag="turn_up", frozen=True):
    """The dealer's last card is shown, and its suit is trumps."""

    card: Card
    trump: Suit


class Trumps(_Event, tag="trumps", frozen=True):
    """The rotation names this deal's trumps. It takes the place of `turn_up`."""

    trump: Trump


class Turn(_Event, tag="turn", frozen=True):
    """A seat is to play."""

    seat: Seat
    legal: Annotated[list[Card] | None, doc("Private: what that seat may play.")] = None
    claim: Annotated[bool, doc("Private: that seat's `claim` would stand.")] = False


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
    assisted: Annotated[bool, doc("A card was taken back, or somebody was given help.")] = False


class GameWon(_Event, tag="game_won", frozen=True):
    """A game has ended."""

    side: Annotated[Side | None, doc("Null for a tie, which only Tricks has.")]
    value: Annotated[int, doc("1 for a single, 2 for a double, 3 for a treble; 1 outside Short.")]


class RubberWon(_Event, tag="rubber_won", frozen=True):
    """A side has won two games."""

    side: Side
    value: Annotated[int, doc("The winners' games, plus 2, minus the losers' game.")]


class SeatChanged(_Event, tag="seat", frozen=True):
    """A seat's player has changed, or their status or level."""

    seat: Seat
    player: Player
    reason: Annotated[
        str,
        doc(
            "joined, returned, let_in, reclaimed, left, removed, moved, renamed, status or level; "
            "an open set."
        ),
    ]
    person: Annotated[Person | None, doc("Null for a bot.")] = None


class Chat(_Event, tag="chat", frozen=True):
    """A player said something."""

    seat: Seat
    text: str


class HostChanged(_Event, tag="host", frozen=True):
    """Another seat acts as host, or owns the table."""

    seat: Annotated[Seat, doc("Who acts as host.")]
    owner: Annotated[Seat | None, doc("The real host; null if they have no seat.")] = None
    deserted: Annotated[bool, doc("The last person has left, and the chat goes too.")] = False


class SettingsChanged(_Event, tag="settings", frozen=True):
    """The table's settings have changed."""

    settings: Settings


class ReadyChanged(_Event, tag="ready", frozen=True):
    """These seats have now asked for the next deal."""

    seats: list[Seat]


class TotalsChanged(_Event, tag="totals", frozen=True):
    """Each player's running total: rubber points won, less those lost."""

    totals: dict[Seat, int]


class LeaversChanged(_Event, tag="leavers", frozen=True):
    """Somebody has gone with their total, or come back to it."""

    leavers: list[Leaver]


class KnocksChanged(_Event, tag="knocks", frozen=True):
    """Newcomers now say that they are the absent players of these seats, and ask to be let in."""

    seats: list[Seat]


class WaitingChanged(_Event, tag="waiting", frozen=True):
    """These people now wait to cut in, the longest first."""

    waiting: list[Waiter]


class WaitingChat(_Event, tag="waiting_chat", frozen=True):
    """Somebody who waits said something."""

    person: Person
    name: str
    text: str


class CutMade(_Event, tag="cut", frozen=True):
    """The players cut for partners: the two lowest cards play the two highest, aces low."""

    cards: Annotated[list[Play], doc("Each card, with the seat that its drawer now has.")]


class Claimed(_Event, tag="claimed", frozen=True):
    """A claim stands. The server plays the rest of the deal for everybody."""

    seat: Seat


class TakeBackAsked(_Event, tag="take_back_asked", frozen=True):
    """A request to take a card back is open, or those whom it awaits have changed."""

    request: TakeBackRequest


class TakeBackDropped(_Event, tag="take_back_dropped", frozen=True):
    """The request is over, and the card stays. A `card_played` ends it too, without this."""

    reason: Annotated[str, doc("refused, withdrawn or lapsed; an open set.")]
    seat: Annotated[Seat, doc("Who refused, or else who had asked.")]


class TakenBack(_Event, tag="taken_back", frozen=True):
    """A seat has its last card back and is to play. `joined` and a snapshot follow at once."""

    seat: Seat
    kept: Annotated[int, doc("How many of the deal's cards stay played.")]
    tricks: Pair
    last_winner: Seat | None = None


Event = (
    Dealt
    | TurnUp
    | Trumps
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
    | LeaversChanged
    | KnocksChanged
    | WaitingChanged
    | WaitingChat
    | CutMade
    | Claimed
    | TakeBackAsked
    | TakeBackDropped
    | TakenBack
)
