"""A table as one viewer may see it."""

from typing import Annotated, Literal

from msgspec import Struct

from .cards import Card, Seat, Trump
from .shapes import (
    Games,
    Leaver,
    Pair,
    Person,
    Play,
    Seats,
    Seen,
    Settings,
    SheetLine,
    Stint,
    TakeBackRequest,
    Waiter,
    Win,
    doc,
)

Phase = Literal["waiting", "playing", "between_deals"]


class OpenTurn(Struct, frozen=True, gc=False):
    """The `turn` event that has not been answered yet."""

    seq: int
    seat: Seat
    legal: Annotated[list[Card] | None, doc("For that seat only.")] = None
    claim: Annotated[bool, doc("For that seat only: a `claim` would stand.")] = False


class Deal(Struct):
    """The deal in play or, between deals, the last one."""

    number: int
    dealer: Seat
    preset: bool
    turn_up: Annotated[Card | None, doc("It stays after it is taken. Null under a rotation.")]
    trump: Trump
    turn_up_taken: bool
    played: Annotated[list[Play], doc("The whole deal so far.")]
    tricks: Pair
    honours: Annotated[list[Play], doc("Who held the honours; empty until the deal is scored.")]
    visitors: Annotated[
        dict[Seat, str], doc("Hands seen in this deal by a person who has gone, and their name.")
    ]
    last_winner: Annotated[Seat | None, doc("Who won the last trick.")] = None
    hand: Annotated[list[Card] | None, doc("The cards still held; null for a watcher.")] = None
    turn: OpenTurn | None = None
    assisted: Annotated[bool, doc("A card was taken back or, once scored, help given.")] = False
    claimed: Annotated[Seat | None, doc("Who has claimed the rest of the tricks.")] = None
    take_back: TakeBackRequest | None = None
    earlier: list[Stint] = []
    seen: Annotated[list[Seen], doc("All of whom `visitors` names the last for each seat.")] = []


class Remark(Struct, frozen=True, gc=False):
    """A line of chat, or an arrival or a departure."""

    seq: int
    seat: Seat
    name: str
    kind: Annotated[
        str, doc("chat, joined, returned, let_in, reclaimed, left or removed; an open set.")
    ]
    text: str | None = None
    person: Annotated[Person | None, doc("Whose it is.")] = None


class WaitingRemark(Struct, frozen=True, gc=False):
    """A line of chat from somebody who has no seat."""

    seq: int
    person: Person
    name: str
    text: str


class Snapshot(Struct, tag_field="type", tag="snapshot"):
    """The table after event `seq`. It replaces all that the client knew."""

    seq: int
    phase: Phase
    host: Annotated[Seat, doc("Who acts as host.")]
    seats: Seats
    points: Pair
    games: Games
    settings: Settings
    ready: Annotated[list[Seat], doc("Who has asked for the next deal.")]
    sheet: Annotated[list[SheetLine], doc("The finished deals of this rubber, or else game.")]
    totals: Annotated[dict[Seat, int], doc("Each player's rubber points won, less those lost.")]
    talk: Annotated[list[Remark], doc("The last 20 lines of chat, arrivals and departures.")]
    owner: Annotated[Seat | None, doc("The real host; null if they have no seat.")] = None
    rubber: Annotated[Win | None, doc("The rubber's result, until the next is dealt.")] = None
    deal: Deal | None = None
    people: dict[Seat, Person] = {}
    leavers: Annotated[list[Leaver], doc("The last 12.")] = []
    knocks: Annotated[
        list[Seat], doc("The seats that a newcomer has asked to be let back to.")
    ] = []
    waiting: Annotated[list[Waiter], doc("The longest first.")] = []
    waiting_talk: Annotated[list[WaitingRemark], doc("The last 20 lines.")] = []
