"""Players: one person on any device, known by a key and by no account."""

from typing import Annotated

from msgspec import Meta, Struct, field

from .bases import BaseAnswer, BaseCommand, Name, TableCode
from .cards import Card, Seat
from .clubs import MyClub
from .open_tables import OpenTable
from .shapes import Games, Layout, Level, Pair, Rules, Seats, Settings, doc
from .snapshot import Phase
from .tournaments import MyDaily, MyTournament


class Hello(BaseCommand, tag="hello", frozen=True):
    """Says which player this connection is, at no table. Answered by `me`."""

    key: Annotated[str | None, doc("From an earlier `me`. Without one, a new player is made.")] = (
        None
    )
    zone: Annotated[
        Annotated[str, Meta(max_length=64)] | None,
        doc("An IANA time zone, for the daily. The last one sent is kept; an unknown one is UTC."),
    ] = None


class AskMe(BaseCommand, tag="me", frozen=True):
    """Asks for `me` again."""


class Rename(BaseCommand, tag="rename", frozen=True):
    """Changes one's name at this table and, after `hello`, at all one's others."""

    name: Name


class GiveUp(BaseCommand, tag="give_up", frozen=True):
    """Gives up the player's seat at a table, without going there. Answered by `me`."""

    table: TableCode


class Learned(BaseCommand, tag="learned", frozen=True):
    """Notes that the player has been through a lesson. Answered by `me`."""

    lesson: Annotated[str, Meta(pattern="^[a-z0-9_-]+$", max_length=32)]


class ChoosePortrait(BaseCommand, tag="choose_portrait", frozen=True):
    """Chooses the picture shown here, and wherever the player next sits. Answered by `me`."""

    portrait: Annotated[str, Meta(pattern="^[a-z]+$", max_length=16)]


_Count = Annotated[int, Meta(ge=0, le=1_000_000)]


class OldRubbers(Struct, frozen=True):
    """The rubbers against one kind of opponent, and their points, as a browser stored them."""

    won: _Count
    lost: _Count
    points_won: _Count
    points_lost: _Count


class ImportRubbers(BaseCommand, tag="import_rubbers", frozen=True):
    """Adds to the record the rubbers that only a browser has stored. Answered by `me`."""

    browser: Annotated[
        str, Meta(pattern="^[a-z0-9-]+$", max_length=32), doc("Each browser's are added once.")
    ]
    rubbers: Annotated[
        dict[str, OldRubbers], Meta(max_length=5), doc("By the opponents' level, or `people`.")
    ]


class AddDeal(BaseCommand, tag="add_deal", frozen=True):
    """Adds to the record a deal played against bots on the player's device. Answered by `me`."""

    table: Annotated[str, Meta(pattern="^[A-Z0-9]+$", max_length=16), doc("On the device.")]
    number: Annotated[
        int, Meta(ge=1, le=1_000_000), doc("At that table. Only a higher one than before counts.")
    ]
    ended_at: Annotated[int, Meta(ge=0, le=2**40), doc("In Unix time; a later one means now.")]
    seat: Seat
    names: dict[Seat, Name]
    level: Level
    partner: Level
    rules: Annotated[Rules, doc("With any rotation turned so that it starts at this deal.")]
    honours: bool
    points: Annotated[Pair, doc("Before the deal.")]
    layout: Layout
    cards: Annotated[list[Card], Meta(min_length=52, max_length=52), doc("In the order played.")]
    reasons: Annotated[list[str | None], Meta(min_length=52, max_length=52), doc("As in a review.")]
    preset: bool = False
    assisted: bool = False
    claimed: bool = False
    ended_rubber: bool = False


class NewKey(BaseCommand, tag="new_key", frozen=True):
    """Voids the player's key and the tokens of their seats. Answered by `me`, with the new key."""

    secret: Annotated[
        Annotated[str, Meta(pattern="^[A-Za-z0-9_-]{32}$", max_length=32)] | None,
        doc("Random; to follow the key's first 16 characters, so that it can be saved first."),
    ] = None


class DeviceLink(BaseCommand, tag="device_link", frozen=True):
    """Asks for a link that makes another browser this player. Answered by `invite`."""

    base: Annotated[
        str,
        Meta(pattern="^https?://[!-~]+$", max_length=300),
        doc("The address of the server's home page as the sender reaches it."),
    ]


class AskRecord(BaseCommand, tag="record", frozen=True):
    """Asks for the player's `record`."""


class AskData(BaseCommand, tag="my_data", frozen=True):
    """Asks for all that is stored of the player. Answered by `my_data`."""


class Erase(BaseCommand, tag="erase", frozen=True):
    """Deletes the player, voids their key and gives up their seats. Answered by `erased`."""


class MyTable(Struct, frozen=True):
    """A table that holds the player's seat."""

    table: str
    seat: Seat
    seats: Seats
    phase: Phase
    points: Pair
    games: Games
    settings: Settings
    rubber_over: Annotated[bool, doc("The score is that of a rubber, or a game, that has ended.")]
    age: Annotated[int, doc("Seconds since the seat was taken, or last saw a deal end.")]
    idle: Annotated[int | None, doc("Seconds since the last card was played, if one was.")] = None


class Me(BaseAnswer, tag="me", frozen=True):
    """Answers `hello`."""

    key: Annotated[str, doc("A secret: whoever has it is this player.")]
    deals: Annotated[int, doc("How many have ended with the player seated.")]
    tables: Annotated[list[MyTable], doc("The latest first. Tournaments' tables are left out.")]
    lessons: list[str]
    name: Annotated[str | None, doc("As last given to `rename`.")] = None
    daily: MyDaily | None = None
    tournaments: Annotated[list[MyTournament], doc("The latest first.")] = field(
        default_factory=list
    )
    portrait: Annotated[str | None, doc("As last given to `choose_portrait`.")] = None
    waiting: Annotated[list[OpenTable], doc("Where the player waits to cut in.")] = field(
        default_factory=list
    )
    clubs: Annotated[list[MyClub], doc("The last joined first.")] = field(default_factory=list)
    subscriptions: Annotated[list[str], doc("Their endpoints.")] = field(default_factory=list)


class Tally(Struct):
    """How many were played, and how many of them won."""

    played: int = 0
    won: int = 0


class Results(Struct):
    """Against one kind of opponent. A deal is won with seven tricks or more.

    A game or a rubber counts against whoever played most of it.
    """

    deals: Tally
    games: Tally
    rubbers: Tally


class Luck(Struct, frozen=True):
    """How many of one kind of card the player has been dealt, beside what chance gives."""

    deals: int
    held: int
    expected: float
    low: Annotated[int, doc("At least 19 players in 20 hold from `low` to `high`.")]
    high: int


class OverPar(Struct, frozen=True):
    """The mean of tricks less par, allowing for the table's bots, after so many deals."""

    deals: int
    mean: float
    margin: Annotated[float, doc("Luck moves the mean by less than this 19 times in 20.")]


class PastDeal(Struct, frozen=True, omit_defaults=True):
    """One deal of a player's record. A tournament's deal ends no game."""

    number: Annotated[int, doc("In the record, from 1. A `review` with `record` opens it.")]
    ended_at: Annotated[int, doc("In Unix time.")]
    seat: Seat
    names: dict[Seat, str]
    against: Annotated[str, doc("`people`, or the level of the opponents' cards.")]
    game: Annotated[str, doc("The game's name, as in Rules.")]
    trump: str
    tricks: Annotated[int, doc("Those of the player's side.")]
    preset: bool
    assisted: bool
    game_result: Annotated[str | None, doc("If it ended a game: won, lost or tied.")] = None
    rubber_result: Annotated[str | None, doc("If it ended a rubber: won or lost.")] = None
    par: Annotated[float | None, doc("What the side's cards were worth.")] = None
    tournament: Annotated[str | None, doc("drive, challenge or daily; an open set.")] = None
    on_device: Annotated[bool, doc("It came by `add_deal`, on trust.")] = False


class MyRecord(BaseAnswer, tag="record", frozen=True):
    """Answers `record`. Preset deals are in `deals` and `recent`, and count nowhere else."""

    deals: int
    results: Annotated[dict[str, Results], doc("By level, and `people`.")]
    luck: Annotated[dict[str, Luck], doc("For `trumps`, `aces` and `honours`.")]
    over_par: Annotated[list[OverPar], doc("From the first deals to now; assisted ones aside.")]
    levels_over_par: Annotated[dict[str, float], doc("Where each level stands on that scale.")]
    recent: Annotated[list[PastDeal], doc("The last 50, the latest first.")]
    plays_like: Annotated[list[str], doc("The levels that fit, unless it is too early.")] = field(
        default_factory=list
    )
    beyond: Annotated[str | None, doc("above or below, if the player is past every level.")] = None
    on_device: Annotated[
        dict[str, Results], doc("By level, the deals from `add_deal`, which no other sum has.")
    ] = field(default_factory=dict)


class MyData(BaseAnswer, tag="my_data", frozen=True):
    """Answers `my_data`."""

    text: Annotated[str, doc("A JSON document, to be saved as a file. It holds no key.")]


class Erased(BaseAnswer, tag="erased", frozen=True):
    """Answers `erase`. The connection now has no player."""


class SignedOut(BaseAnswer, tag="signed_out", frozen=True):
    """The key that this connection relied on has been voided elsewhere. Any `left` comes next."""

    reason: Annotated[str, doc("erased or new_key; an open set.")]
