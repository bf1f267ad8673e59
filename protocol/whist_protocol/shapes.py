"""The parts that commands, events and answers share."""

from typing import Annotated, Literal, TypedDict

from msgspec import Meta, Struct

from .cards import Card, Seat, Side

PROTOCOL = 1

# What a client may ask for. In the server's messages these are plain strings, so that a later
# server's new value doesn't break an older client.
Level = Literal["easy", "normal", "hard", "expert"]
Pace = Literal["slow", "normal", "fast", "instant"]


def doc(text: str) -> Meta:
    """A field's description in the schema."""
    return Meta(description=text)


class Pair(TypedDict):
    """A number for each side."""

    NS: int
    EW: int


class Games(TypedDict):
    """The values of the games that each side has won in this rubber."""

    NS: list[int]
    EW: list[int]


class Hands(TypedDict):
    """The cards of each seat."""

    N: list[Card]
    E: list[Card]
    S: list[Card]
    W: list[Card]


class Human(Struct, tag_field="kind", tag="human", frozen=True, gc=False):
    """A person, or a program that sat down like one."""

    name: str
    status: Annotated[str, doc("present, away or stand_in; an open set.")]


class Bot(Struct, tag_field="kind", tag="bot", frozen=True, gc=False):
    """One of the server's own players."""

    name: str
    level: Annotated[str, doc("easy, normal, hard or expert; an open set.")]


Player = Human | Bot


class Seats(TypedDict):
    """Who sits where."""

    N: Player
    E: Player
    S: Player
    W: Player


class Play(Struct, frozen=True, gc=False):
    """A card and the seat that played it."""

    seat: Seat
    card: Card


class Layout(Struct, frozen=True):
    """A whole deal before the first lead."""

    dealer: Seat
    turn_up: Annotated[Card, doc("One of the dealer's 13 cards.")]
    hands: Hands


class Settings(Struct, frozen=True, gc=False):
    """A table's house rules."""

    level: Annotated[str, doc("The level of every bot whose partner is a bot; an open set.")]
    pace: Annotated[str, doc("slow, normal, fast or instant; an open set.")]
    honours: Annotated[bool, doc("Whether honours score.")]
    hints: Annotated[bool, doc("Whether hints are given to a seat that has a person against it.")]
    locked: Annotated[bool, doc("Whether `join` is refused.")]
    wait_for_absent: Annotated[bool, doc("Whether the table waits instead of using stand-ins.")]


class Win(Struct, frozen=True, gc=False):
    """A game or a rubber, its winners and its value."""

    side: Side
    value: int


HonoursVoid = Annotated[
    str | None,
    doc(
        "Why a side that held three or four honours scored none: not_played, out_by_tricks or "
        "at_four; an open set."
    ),
]


class SheetLine(Struct):
    """One deal on the score sheet: its `score` event, and the game that it ended."""

    number: int
    tricks: Pair
    trick_points: Pair
    honours_held: Pair
    honour_points: Pair
    points: Pair
    honours_void: HonoursVoid = None
    game: Win | None = None
