"""What a client sends: one object a frame."""

from typing import Annotated

from msgspec import Meta

from . import open_tables, players, practice
from .bases import BaseCommand, IsProgram
from .bases import Name as Name
from .bases import TableCode as TableCode
from .cards import Card, Seat
from .clubs import ClubCommand
from .coaching import AskPar as AskPar
from .coaching import AskWhy as AskWhy
from .coaching import BoardCode, FromRecord
from .coaching import DealNumber as DealNumber
from .notifications import NotificationCommand
from .open_tables import AskAbout as AskAbout
from .players import Rename as Rename
from .shapes import Layout, Level, Pace, Rules, doc
from .tournament_commands import TournamentCommand

Speaks = Annotated[Annotated[int, Meta(ge=1)] | None, doc("Not read: there is one protocol.")]


class Create(BaseCommand, tag="create", frozen=True):
    """Opens a table with bots in the other three seats. The sender is its host."""

    name: Name
    level: Annotated[Level, doc("The opponents' level.")] = "normal"
    seat: Seat = "S"
    pace: Annotated[Pace, doc("How long bots pause.")] = "normal"
    wait: Annotated[bool, doc("Wait for `start` instead of dealing at once.")] = False
    honours: Annotated[bool | None, doc("Whether honours score: by default, in Short.")] = None
    deals: Annotated[
        Annotated[list[Layout], Meta(max_length=64)] | None,
        doc("Dealt in this order before shuffling starts."),
    ] = None
    deal_code: Annotated[
        str | None, doc("From a review. It sets the deal, the seat, the levels and the rules.")
    ] = None
    rules: Annotated[Rules | None, doc("By default Short Whist with a turn-up.")] = None
    partner: Annotated[Level, doc("The level of a bot whose partner is a person.")] = "normal"
    protocol: Speaks = None
    listed: Annotated[bool, doc("Offer the table to strangers.")] = False
    program: IsProgram = False


class Join(BaseCommand, tag="join", frozen=True):
    """Takes a bot's seat and its cards, at any moment."""

    table: TableCode
    name: Name
    seat: Annotated[
        Seat | None, doc("By default the host's partner's, else the first bot's clockwise.")
    ] = None
    protocol: Speaks = None
    program: IsProgram = False


class CutIn(BaseCommand, tag="cut_in", frozen=True):
    """As `join` where a bot has a seat. At a table of four people, waits for a turn to play."""

    table: TableCode
    name: Name
    program: IsProgram = False


class Resume(BaseCommand, tag="resume", frozen=True):
    """Returns to one's seat. Several connections may share it."""

    table: TableCode
    token: Annotated[str, doc("From `joined`.")]
    protocol: Speaks = None


class Watch(BaseCommand, tag="watch", frozen=True):
    """Follows what is public at a table."""

    table: TableCode
    protocol: Speaks = None


class Peek(BaseCommand, tag="peek", frozen=True):
    """Asks who sits at a table, without going there. Answered by `lobby`."""

    table: TableCode


class Start(BaseCommand, tag="start", frozen=True):
    """Deals at a waiting table. Host only."""


class PlayCard(BaseCommand, tag="play", frozen=True):
    """Plays a card."""

    card: Card
    turn: Annotated[int | None, doc("If given, it must be the `seq` of the open turn.")] = None


class TakeBack(BaseCommand, tag="take_back", frozen=True):
    """Takes one's last card back, with all played since, once the other people agree."""


class AnswerTakeBack(BaseCommand, tag="answer_take_back", frozen=True):
    """Agrees to the open request, or refuses it. The asker withdraws it by refusing."""

    agree: bool
    request: Annotated[int | None, doc("If given, it must be the open request's `seq`.")] = None


class Claim(BaseCommand, tag="claim", frozen=True):
    """Claims the remaining tricks, on lead. It stands only if the `turn` said that it would."""


class Ready(BaseCommand, tag="ready", frozen=True):
    """Asks for the next deal. It does nothing except between deals."""


class Say(BaseCommand, tag="chat", frozen=True):
    """Says something to the table. Seated players only."""

    text: Annotated[str, Meta(min_length=1, max_length=300)]


class Leave(BaseCommand, tag="leave", frozen=True):
    """Gives the seat to a bot for good, or stops watching."""


class Ping(BaseCommand, tag="ping", frozen=True):
    """Answered by `pong`, at a table or not."""


class ChangeSeat(BaseCommand, tag="change_seat", frozen=True):
    """Swaps two seats, while waiting or between rubbers. Only the host may move another person."""

    seat: Annotated[Seat, doc("The seat to move to.")]
    mover: Annotated[Seat | None, doc("Who moves; by default the sender.")] = None


class Cut(BaseCommand, tag="cut", frozen=True):
    """Cuts for partners, while waiting or between rubbers. Host only."""


class Configure(BaseCommand, tag="configure", frozen=True):
    """Changes the settings that it names. Any player may change the pace; the rest is the host's.

    Honours can change only while waiting or between rubbers.
    """

    level: Level | None = None
    pace: Pace | None = None
    honours: bool | None = None
    hints: bool | None = None
    locked: bool | None = None
    wait_for_absent: bool | None = None
    partner: Level | None = None
    watchers: bool | None = None
    listed: bool | None = None


class Remove(BaseCommand, tag="remove", frozen=True):
    """Gives a person's seat to a bot and voids their token. Host only."""

    seat: Seat
    person: Annotated[str | None, doc("If given, whoever has this id, wherever they now sit.")] = (
        None
    )


class Knock(BaseCommand, tag="knock", frozen=True):
    """Says that the sender is a seat's player, and asks to be let in to it."""

    table: TableCode
    seat: Seat


class LetIn(BaseCommand, tag="let_in", frozen=True):
    """Answers a knock. With none open, refusing for one's own seat shuts out all who share it."""

    seat: Seat
    agree: bool = True


class CallStandIn(BaseCommand, tag="call_stand_in", frozen=True):
    """Has a bot play for a person who has kept the table waiting, until they next act."""

    seat: Seat


class Back(BaseCommand, tag="back", frozen=True):
    """Takes one's cards back from a stand-in that was called."""


class AskHint(BaseCommand, tag="hint", frozen=True):
    """Asks what to play, on one's own turn. Answered by `hint`."""


class AskReview(BaseCommand, tag="review", frozen=True):
    """Asks for a finished deal with its hands open. Answered by `review`."""

    deal: DealNumber
    record: FromRecord = False
    board: BoardCode = None


class AskAnalysis(BaseCommand, tag="analyse", frozen=True):
    """Asks Expert about one seat's play in a finished deal. Answered, later, by `analysis`."""

    deal: DealNumber
    seat: Seat
    record: FromRecord = False
    board: BoardCode = None


class Export(BaseCommand, tag="export", frozen=True):
    """Asks for finished deals as Portable Bridge Notation. Answered by `pbn`."""

    deals: Annotated[list[DealNumber], Meta(min_length=1, max_length=64)]
    record: FromRecord = False


class AskInvite(BaseCommand, tag="invite", frozen=True):
    """Asks for the link to this table. Answered by `invite`."""

    base: Annotated[
        str,
        Meta(pattern="^https?://[!-~]+$", max_length=300),
        doc("The address of the server's home page as the sender reaches it."),
    ]


Command = (
    Create
    | Join
    | CutIn
    | Resume
    | Watch
    | Peek
    | Start
    | PlayCard
    | TakeBack
    | AnswerTakeBack
    | Claim
    | Ready
    | Say
    | Leave
    | Ping
    | ChangeSeat
    | Cut
    | Configure
    | Remove
    | Knock
    | LetIn
    | CallStandIn
    | Back
    | AskHint
    | AskReview
    | AskAnalysis
    | Export
    | AskInvite
    | AskWhy
    | AskPar
    | open_tables.ListTables
    | open_tables.FindTable
    | AskAbout
    | players.Hello
    | players.AskMe
    | Rename
    | players.GiveUp
    | players.Learned
    | players.ChoosePortrait
    | players.ImportRubbers
    | players.AddDeal
    | players.NewKey
    | players.DeviceLink
    | players.AskRecord
    | players.AskData
    | players.Erase
    | practice.Practise
    | practice.TryCard
    | practice.PlayOn
    | practice.AskWeakSpots
    | TournamentCommand
    | ClubCommand
    | NotificationCommand
)
