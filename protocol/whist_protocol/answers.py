"""What the server says to one connection alone. No answer has a place in the order of events."""

from typing import Annotated

from msgspec import Struct, field

from . import coaching, open_tables, players, practice, tournaments
from .bases import BaseAnswer
from .cards import Card, Seat, Trump
from .clubs import ClubAnswer
from .coaching import Facts
from .coaching import Par as Par
from .coaching import Why as Why
from .notifications import PushKey
from .open_tables import About as About
from .shapes import Hands, Pair, Play, Seats, Settings, SheetLine, Stint, Waiter, doc
from .snapshot import Phase, Snapshot


class Joined(BaseAnswer, tag="joined", frozen=True):
    """Answers `create`, `join`, `resume` and `watch`, and comes again after a change of seats.

    A snapshot follows at once.
    """

    protocol: int
    table: str
    waited: Annotated[float, doc("Seconds for which the table has waited for its next move.")]
    patience: Annotated[float, doc("Seconds of such waiting after which `call_stand_in` works.")]
    seat: Annotated[Seat | None, doc("Null for a watcher, or one who waits to cut in.")] = None
    token: Annotated[str | None, doc("The secret that `resume` needs; null for a watcher.")] = None


class Left(BaseAnswer, tag="left", frozen=True):
    """This connection is no longer at its table."""

    reason: Annotated[
        str,
        doc(
            "left, removed, replaced, not_let_in, no_watchers, table_gone or table_damaged; "
            "an open set."
        ),
    ]


# Not a `BaseAnswer`, whose `id` can only be given by name.
class Error(Struct, tag_field="type", tag="error", frozen=True):
    """A command was refused. Nothing has changed, and the connection stays open."""

    code: Annotated[str, doc("For programs; an open set.")]
    message: Annotated[str, doc("For a person, in English.")]
    id: Annotated[str | int | None, doc("The command's own.")] = None
    reason: Annotated[str | None, doc("Narrows the code down; an open set.")] = None
    detail: Annotated[str | None, doc("For `unknown_key`: `erased` or `new_key`, if known.")] = None


class Pong(BaseAnswer, tag="pong", frozen=True):
    """Answers `ping`."""


class Absentee(Struct, frozen=True):
    """Somebody who is not connected, whose seat a `knock` may ask for."""

    seat: Seat
    name: str


class Lobby(BaseAnswer, tag="lobby", frozen=True):
    """Answers `peek`."""

    table: str
    phase: Phase
    host: Seat
    seats: Seats
    points: Pair
    settings: Settings
    open: Annotated[list[Seat], doc("The seats that a `join` may name.")]
    offered: Annotated[Seat | None, doc("The seat that a `join` without one would get.")] = None
    absent: list[Absentee] = field(default_factory=list)
    yours: Annotated[Seat | None, doc("After `hello`, the player's own seat.")] = None
    deserted: Annotated[bool, doc("Everybody has left for good.")] = False
    barred: Annotated[
        str | None, doc("Why the asker can't come in yet: removed, or address; an open set.")
    ] = None
    preset: Annotated[bool, doc("The host chose this deal's cards, or a later one's.")] = False
    alone: Annotated[bool, doc("A `knock` for an absent player needs nobody's word.")] = False
    waiting: list[Waiter] = field(default_factory=list)
    cut_in: Annotated[bool, doc("People have every seat, and there is room to wait.")] = False
    you_wait: Annotated[bool, doc("After `hello`, the player is among `waiting`.")] = False


class Knocking(BaseAnswer, tag="knocking", frozen=True):
    """Answers `knock`. Later comes `joined` or `left`."""

    own_device: Annotated[
        bool, doc("The seat's own connections are asked. If that changes, this comes again.")
    ] = False


class May(BaseAnswer, tag="may", frozen=True):
    """What the server would grant this viewer. It follows every snapshot, and every change."""

    awaited: Annotated[list[Seat], doc("Whom the table waits for, when no deal is in play.")]
    watchers: Annotated[int, doc("How many are watching.")]
    start: bool
    cut: bool
    hint: Annotated[bool, doc("On one's turn.")]
    stand_in: Annotated[list[Seat], doc("For `call_stand_in`.")]
    remove: list[Seat]
    change_seat: Annotated[dict[Seat, list[Seat]], doc("Where each mover may be sent.")]
    configure: Annotated[list[str], doc("The settings that may be changed.")]
    let_in: Annotated[list[Seat], doc("The knocks that this viewer may answer.")] = field(
        default_factory=list
    )
    shut_out: Annotated[bool, doc("`let_in` can send away those who share this seat.")] = False
    remove_waiting: Annotated[list[str], doc("People's ids.")] = field(default_factory=list)
    person: Annotated[str | None, doc("The viewer's own id here; null for a watcher.")] = None


class Invite(BaseAnswer, tag="invite", frozen=True):
    """Answers `invite`."""

    url: str
    reach: Annotated[str, doc("Where the link works: machine, network or anywhere.")]
    qr: Annotated[list[str], doc("The link's QR code, a row a string, 1 for dark; no margin.")]


class Hint(BaseAnswer, tag="hint", frozen=True):
    """Answers `hint`."""

    card: Card
    reason: Annotated[str, doc("The name of the maxim or convention; an open set.")]
    turn: Annotated[int, doc("The `seq` of the turn that it is for.")]
    facts: Facts | None = None


class Review(BaseAnswer, tag="review", frozen=True):
    """Answers `review`."""

    number: int
    dealer: Seat
    turn_up: Annotated[Card | None, doc("Null under a rotation.")]
    hands: Hands
    played: list[Play]
    reasons: Annotated[list[str | None], doc("For each card, a bot's reason; null for a person.")]
    winners: Annotated[list[Seat], doc("Who won each trick.")]
    seats: Annotated[Seats, doc("Who sat where when the deal ended.")]
    preset: bool
    score: SheetLine
    deal_codes: Annotated[dict[Seat, str], doc("For `create`: this deal again, from each seat.")]
    trump: Trump | None = None
    facts: Annotated[list[Facts | None], doc("For each card, what its reason is about.")] = field(
        default_factory=list
    )
    earlier: Annotated[list[Stint], doc("Who played a seat's cards before those in `seats`.")] = (
        field(default_factory=list)
    )
    settings: Annotated[Settings | None, doc("The table's, when the deal ended.")] = None


class Verdict(Struct, frozen=True):
    """Expert's opinion of one real choice, from what the seat could know then."""

    index: Annotated[int, doc("The card's place in `played`.")]
    card: Card
    best: Annotated[Card, doc("The card that Expert plays there.")]
    cost: Annotated[float, doc("The tricks that `card` is likely to lose against `best`.")]
    mistake: Annotated[bool, doc("The cost matters, and the card was not the hint's.")]
    reason: Annotated[str | None, doc("The maxim that gives `best`, if one does.")] = None
    facts: Annotated[Facts | None, doc("What `reason` is about.")] = None
    by_the_book: Annotated[bool, doc("`card` is the hint's card, or its equal.")] = False
    chance: Annotated[
        float | None,
        doc("Where the score changed the answer: the chance of the game that `card` loses."),
    ] = None
    slip: Annotated[str | None, doc("What `card` gave away; an open set.")] = None
    slip_facts: Facts | None = None
    position: Annotated[str | None, doc("Of a mistake in an `analysis`, to try it again.")] = None


class Tried(BaseAnswer, tag="tried", frozen=True):
    """Answers `try_card`. A card is right unless its verdict is a mistake."""

    verdict: Verdict
    reason: Annotated[str | None, doc("The maxim that gives this very card, if one does.")] = None
    facts: Facts | None = None


class Analysis(BaseAnswer, tag="analysis", frozen=True):
    """Answers `analyse`."""

    number: int
    seat: Seat
    expected: Annotated[
        list[float],
        doc("The tricks that the seat's side could expect, all hands open, after 0 to 13 tricks."),
    ]
    verdicts: list[Verdict]


class Comparison(BaseAnswer, tag="comparison", frozen=True):
    """Answers `compare`."""

    mine: Review
    theirs: Review
    parted: Annotated[int | None, doc("The place in `played` of the first card that differs.")]


class Pbn(BaseAnswer, tag="pbn", frozen=True):
    """Answers `export`."""

    text: str
    name: Annotated[str, doc("For the file: when its last deal ended, and their numbers.")] = ""


Answer = (
    Joined
    | Snapshot
    | Left
    | Error
    | Pong
    | Lobby
    | Invite
    | Hint
    | Review
    | Analysis
    | Pbn
    | Why
    | Par
    | coaching.Queued
    | Knocking
    | May
    | open_tables.Tables
    | About
    | players.Me
    | players.MyRecord
    | players.MyData
    | players.Erased
    | players.SignedOut
    | tournaments.Tournament
    | tournaments.DriveChat
    | tournaments.Progress
    | tournaments.Names
    | tournaments.ScoreCards
    | Comparison
    | Tried
    | practice.Positions
    | practice.PlayedOn
    | practice.WeakSpots
    | ClubAnswer
    | PushKey
)
