"""What the coach is asked and answers beyond hints and reviews, and the facts behind its words."""

from typing import Annotated, TypedDict

from msgspec import Meta, Struct

from .bases import BaseAnswer, BaseCommand
from .cards import Card, Seat, Suit
from .shapes import doc

DealNumber = Annotated[int, Meta(ge=0, le=2**53), doc("The number of a finished deal.")]
FromRecord = Annotated[bool, doc("The number is one of the sender's record, not of the table.")]
BoardCode = Annotated[
    Annotated[str, Meta(max_length=1200)] | None,
    doc("From a link that the arena printed. It holds the whole deal, so `deal` is ignored."),
]


class Facts(Struct, frozen=True, omit_defaults=True, gc=False):
    """What a reason is about, besides the card that it is for. It names no hidden card."""

    seat: Seat | None = None
    card: Card | None = None
    suit: Suit | None = None
    count: int | None = None


class AskWhy(BaseCommand, tag="why", frozen=True):
    """Asks what a card of partner's in the deal in play says. Answered by `why`."""

    index: Annotated[
        Annotated[int, Meta(ge=0, le=51)] | None,
        doc("The card's place in `played`; by default partner's last."),
    ] = None


class Why(BaseAnswer, tag="why", frozen=True):
    """Answers `why`, from what the asker knows."""

    index: int
    card: Card
    meaning: Annotated[str, doc("What the card would tell a good player; an open set.")]
    facts: Facts


class AskPar(BaseCommand, tag="par", frozen=True):
    """Asks what the cards of a finished deal were worth. Answered by `par`."""

    deal: DealNumber
    record: FromRecord = False
    board: BoardCode = None


class Worth(TypedDict):
    """Tricks for each side, which add up to 13."""

    NS: float
    EW: float


class Par(BaseAnswer, tag="par", frozen=True):
    """Answers `par`."""

    number: int
    tricks: Worth


class Queued(BaseAnswer, tag="queued", frozen=True):
    """An `analyse` or a `par` is waiting. It has no `id`, since the answer is still to come."""

    question: Annotated[str, doc("The command's type.")]
    deal: int
    place: Annotated[int, doc("In the queue: 1 is next, and 0 has begun.")]
    seat: Seat | None = None
