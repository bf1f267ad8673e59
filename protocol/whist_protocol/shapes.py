"""The parts that commands, events and answers share."""

from typing import Annotated, Literal, TypedDict

from msgspec import Meta, Struct, field

from .cards import Card, Seat, Side, Trump

PROTOCOL = 2

# A client shows these two names in its reader's language.
NO_NAME = "Guest"
ERASED_NAME = "Former player"

# What a client may ask for. In the server's messages these are plain strings, so that a later
# server's new value doesn't break an older client.
Level = Literal["easy", "normal", "hard", "expert"]
Pace = Literal["slow", "normal", "fast", "instant"]
GameName = Literal["short", "classic", "tricks"]
Rotation = Annotated[tuple[Trump, ...], Meta(min_length=1, max_length=16)]


def doc(text: str) -> Meta:
    """A field's description in the schema."""
    return Meta(description=text)


class Pair(TypedDict):
    """A number for each side."""

    NS: int
    EW: int


class Games(TypedDict):
    """The values of the games that each side has won: in this rubber, or else at this table."""

    NS: list[int]
    EW: list[int]


class Hands(TypedDict):
    """The cards of each seat."""

    N: list[Card]
    E: list[Card]
    S: list[Card]
    W: list[Card]


class Human(Struct, tag_field="kind", tag="human", frozen=True, omit_defaults=True, gc=False):
    """A person, or a program that sat down like one."""

    name: str
    status: Annotated[str, doc("present, away or stand_in; an open set.")]
    program: Annotated[bool, doc("It said, as it sat down, that it is a program.")] = False
    portrait: Annotated[str | None, doc("As given to `choose_portrait`; an open set.")] = None


class Bot(Struct, tag_field="kind", tag="bot", frozen=True, gc=False):
    """One of the server's own players."""

    name: str
    level: Annotated[str, doc("easy, normal, hard or expert; an open set.")]


Player = Human | Bot


class Person(Struct, frozen=True, omit_defaults=True, gc=False):
    """Which person a Human is, whatever their name and seat."""

    id: Annotated[str, doc("Means nothing at any other table.")]
    namesake: Annotated[int, doc("From 2 up, if others here had a name that looks alike.")] = 1


class Leaver(Struct, frozen=True, gc=False):
    """Somebody who had a seat, or a bot that gave its own up, and their total."""

    name: str
    seat: Seat
    total: int
    reason: Annotated[str, doc("left, removed, freed or bot; an open set.")]
    person: Annotated[str | None, doc("Null for a bot.")] = None


class Waiter(Struct, frozen=True, omit_defaults=True, gc=False):
    """Somebody who waits to cut in."""

    person: Person
    player: Human
    total: int = 0
    seat: Annotated[Seat | None, doc("The last that they had, if any.")] = None
    owner: Annotated[bool, doc("The real host.")] = False


class Sitter(Struct, frozen=True, omit_defaults=True, gc=False):
    """Who had a seat when a deal ended."""

    name: str
    person: Annotated[str | None, doc("Null for a bot.")] = None


class Stint(Struct, frozen=True, gc=False):
    """Who played a seat's cards before its present player, or a bot at an earlier level."""

    seat: Seat
    player: Player
    until: Annotated[int, doc("How many cards of the deal had been played when they stopped.")]
    person: Annotated[str | None, doc("Null for a bot.")] = None


class Seen(Struct, frozen=True, gc=False):
    """A person who has seen a hand of this deal that they don't hold now, or was let in to it."""

    person: str
    seat: Seat
    name: Annotated[str, doc("Their name now.")]
    let_in: Annotated[bool, doc("It was whoever was let in as this person.")] = False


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


def no_cards() -> Hands:
    return Hands(N=[], E=[], S=[], W=[])


class Layout(Struct, frozen=True):
    """A whole deal before the first lead."""

    dealer: Seat
    turn_up: Annotated[
        Card | None, doc("One of the dealer's 13 cards. A rotation has no use for it.")
    ] = None
    # Required all the same: the default only lets `turn_up`, which comes first, be left out.
    hands: Hands = field(default_factory=no_cards)


class Rules(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """The game that a table plays, and how it finds trumps."""

    game: GameName = "short"
    length: Annotated[
        int | None, doc("Classic's points, 3 to 21, or Tricks' deals, 1 to 32. Short has none.")
    ] = None
    trumps: Annotated[
        Rotation | None, doc("One for each deal, round and round; null for a turn-up.")
    ] = None


class Settings(Struct, frozen=True, omit_defaults=True, gc=False):
    """A table's house rules."""

    level: Annotated[str, doc("The level of every bot whose partner is a bot; an open set.")]
    pace: Annotated[str, doc("slow, normal, fast or instant; an open set.")]
    honours: Annotated[bool, doc("Whether honours score.")]
    hints: Annotated[bool, doc("Whether hints are given to a seat that has a person against it.")]
    locked: Annotated[bool, doc("Whether `join` is refused.")]
    wait_for_absent: Annotated[bool, doc("Whether the table waits instead of using stand-ins.")]
    partner: Annotated[str, doc("The level of a bot whose partner is a person.")] = "normal"
    # `Rules` laid flat, because that refuses the unknown fields which a client must ignore.
    game: GameName = "short"
    length: Annotated[int | None, doc("Classic's points or Tricks' deals.")] = None
    trumps: Annotated[Rotation | None, doc("The rotation; null for a turn-up.")] = None
    watchers: Annotated[bool, doc("Whether `watch` is allowed.")] = True
    tournament: Annotated[str | None, doc("At a tournament's table, its format.")] = None
    listed: Annotated[bool, doc("Whether the table is offered to strangers.")] = False
    club: Annotated[bool, doc("It is a club's table.")] = False

    @property
    def rules(self) -> Rules:
        return Rules(self.game, self.length, self.trumps)


class TakeBackRequest(Struct, frozen=True, gc=False):
    """A player has asked for their last card back, and others have yet to agree."""

    seq: Annotated[int, doc("Of the event that first told of it.")]
    seat: Seat
    agreed: list[Seat]
    awaited: list[Seat]


class Win(Struct, frozen=True, gc=False):
    """A game or a rubber, its winners and its value."""

    side: Annotated[Side | None, doc("Null for a tied game of Tricks.")]
    value: int


HonoursVoid = Annotated[
    str | None,
    doc(
        "Why a side that held three or four honours scored none: not_played, out_by_tricks, "
        "at_four or one_short; an open set."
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
    assisted: bool = False
    players: Annotated[dict[Seat, Sitter], doc("Who sat where; empty if that was not stored.")] = {}
