"""Practice: positions to try, apart from any table. Nothing here counts in a record's results."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from .bases import BaseAnswer, BaseCommand
from .cards import Card, Seat
from .shapes import doc
from .snapshot import Snapshot

PositionCode = Annotated[
    str, Meta(max_length=400), doc("From `positions` or a Verdict. Like a deal code, it holds all.")
]
Topic = Literal["leads", "trumps", "second_hand", "third_hand", "last_hand", "ruffs", "discards"]


class Practise(BaseCommand, tag="practise", frozen=True):
    """Asks for five `positions`: the sender's own mistakes first, and then fresh ones."""

    topic: Annotated[Topic | None, doc("Only of this kind.")] = None


class TryCard(BaseCommand, tag="try_card", frozen=True):
    """Asks what a card costs in a position. Answered by `tried`."""

    position: PositionCode
    card: Card
    remember: Annotated[
        bool, doc("After `hello`: a wrong card makes the position come back, until one is right.")
    ] = False


class PlayOn(BaseCommand, tag="play_on", frozen=True):
    """Asks how a position goes on, with Normal in the other seats. Answered by `played_on`."""

    position: PositionCode
    cards: Annotated[list[Card], Meta(max_length=13), doc("The seat's own, so far.")] = field(
        default_factory=list
    )


class AskWeakSpots(BaseCommand, tag="weak_spots", frozen=True):
    """Asks which kinds of mistake have cost the sender most. Answered by `weak_spots`."""


class Exercise(Struct, frozen=True):
    """A position to practise. Its code holds the whole deal, as a deal code does."""

    position: str
    topic: Annotated[str, doc("As in `practise`; an open set.")]
    mine: Annotated[bool, doc("The sender has gone wrong here before.")]


class Positions(BaseAnswer, tag="positions", frozen=True):
    """Answers `practise`."""

    positions: list[Exercise]


class PlayedOn(BaseAnswer, tag="played_on", frozen=True):
    """Answers `play_on`."""

    seat: Seat
    table: Annotated[Snapshot, doc("As the seat sees it at its next turn, or at the end.")]
    winners: Annotated[list[Seat], doc("Who won each trick so far.")]


class WeakSpot(Struct, frozen=True):
    """One kind of mistake."""

    topic: Annotated[str, doc("As in `practise`; an open set.")]
    mistakes: int
    cost: Annotated[float, doc("In tricks, all told.")]


class WeakSpots(BaseAnswer, tag="weak_spots", frozen=True):
    """Answers `weak_spots`."""

    deals: Annotated[int, doc("How many of the latest deals were looked at.")]
    spots: Annotated[list[WeakSpot], doc("At most two, the dearest first.")]
