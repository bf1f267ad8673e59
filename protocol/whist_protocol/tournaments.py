"""What the server says about drives and challenges."""

from typing import Annotated, Literal, TypedDict

from msgspec import Struct, field

from .bases import BaseAnswer
from .cards import Seat
from .shapes import doc

TournamentPhase = Literal["gathering", "playing", "finished"]
Format = Annotated[str, doc("drive or challenge; an open set.")]
Day = Annotated[str, doc("A date, as 2026-12-31.")]
Moment = Annotated[int, doc("In Unix time.")]


class Chairs(TypedDict):
    """The id of the player in each seat."""

    N: str
    E: str
    S: str
    W: str


class Conditions(Struct, frozen=True):
    """How a tournament is played."""

    rounds: int
    deals: Annotated[int, doc("In a round.")]
    trumps: Annotated[list[str], doc("Suits or NT, by the tournament's deal number.")]
    pace: str
    movers: Annotated[str, doc("winners or losers; an open set.")]
    keep_partners: bool
    title: str | None = None
    paper_cards: bool = False
    prizes_by_card: bool = False


class Standing(Struct, frozen=True, omit_defaults=True):
    """One player's row. The rows come best first; while gathering, in order of entry.

    A paper card has no place until it is typed.
    """

    id: str
    name: str
    bot: bool
    tricks: float
    percent: Annotated[float | None, doc("In a challenge.")]
    place: Annotated[int | None, doc("Null for bots, in a daily, and past 64 finishers.")]
    level: Annotated[str | None, doc("A bot's.")] = None
    deals: Annotated[list[int] | None, doc("In a challenge, the tricks in each deal.")] = None
    hall: Annotated[bool, doc("Plays with real cards.")] = False
    way: Annotated[str | None, doc("up or down; while gathering, the player's wish.")] = None
    partner: Annotated[str | None, doc("While gathering, the partner chosen.")] = None
    gone: Annotated[bool, doc("Has gone home or, being a bot, made way.")] = False
    totals: Annotated[list[float] | None, doc("A paper card's total, or its halves.")] = None
    rounds: Annotated[int | None, doc("How many are on a paper card, if not all.")] = None


class DriveTable(Struct, frozen=True):
    """One table in one round."""

    number: int
    table: Annotated[str | None, doc("Its code; null in the hall.")]
    seats: Chairs
    tricks: Annotated[list[int], doc("North-South's, in each deal that has a result.")]


class CardLine(Struct, frozen=True):
    """One round on a player's score card."""

    round: int
    number: Annotated[int | None, doc("The table's; null for sitting out.")]
    partner: Annotated[str | None, doc("The partner's name.")]
    tricks: Annotated[float | None, doc("Null until there is a result.")]


class Correction(Struct, frozen=True):
    """A hall table's result that was changed."""

    round: int
    number: int
    before: list[int]
    after: Annotated[list[int], doc("Empty if it was cleared.")]
    names: Annotated[list[str], doc("Who sat North, East, South and West.")]
    at: Moment


class Prize(Struct, frozen=True):
    """A prize besides the places. The odd round is the first half's; `lowest` needs every round."""

    kind: Annotated[str, doc("highest, first_half, second_half or lowest; an open set.")]
    names: Annotated[list[str], doc("All who share it.")]
    tricks: float
    card: Annotated[str | None, doc("up or down, where each has prizes of its own.")] = None


class DriveRemark(Struct, frozen=True):
    """A line of a drive's chat."""

    number: Annotated[int, doc("Rises by 1 with each line.")]
    entrant: Annotated[str | None, doc("The speaker's id; null if they only organise.")]
    name: Annotated[str | None, doc("Null for an organiser who gave none.")]
    organiser: bool
    text: str


class DriveAct(Struct, frozen=True, omit_defaults=True):
    """Something that the organiser did."""

    number: int
    kind: Annotated[str, doc("The command's type; an open set.")]
    at: Moment
    state: Annotated[str, doc("undoable, undone or final; an open set.")]
    names: Annotated[list[str], doc("The first three whom it concerns.")]
    people: Annotated[int, doc("How many it concerns.")]
    round: int | None = None
    table: Annotated[int | None, doc("Its number.")] = None
    tricks: list[float] | None = None


class Unlisted(Struct, frozen=True):
    """An entry in a drive that has no row in the standings."""

    id: str
    name: str
    status: Annotated[str, doc("gone, removed, merged or asking; an open set.")]
    hall: bool
    same_as: Annotated[str | None, doc("The entry that it is part of, or asks for.")]


class PaperSum(Struct, frozen=True):
    """The check on a drive's paper cards."""

    typed: Annotated[float, doc("What the totals that are in add up to.")]
    expected: Annotated[float, doc("What all the cards should.")]
    missing: Annotated[int, doc("How many are not in, or lack the way that the prizes need.")]


class DriveNews(Struct, frozen=True):
    """What only a drive has."""

    trumps: Annotated[list[str], doc("For each deal of this round or, while gathering, the first.")]
    tables: Annotated[int, doc("How many there are, listed or not.")]
    playing: Annotated[list[int], doc("The numbers of the tables that have no result yet.")]
    sitting_out: Annotated[list[str], doc("The ids of those in the hall who miss this round.")]
    free_places: Annotated[int, doc("How many more may enter online.")]
    paused: bool
    next_round_in: Annotated[int | None, doc("Seconds, at most, once all results are in.")]
    card: Annotated[list[CardLine], doc("The receiver's score card.")]
    corrections: Annotated[list[Correction], doc("The last 20; `score_cards` has them all.")]
    prizes: Annotated[list[Prize], doc("Once it has finished.")]
    talk: Annotated[list[DriveRemark], doc("The last 20 lines.")]
    too_few: Annotated[bool, doc("No table can be made for the next round.")] = False
    missing: Annotated[
        list[list[int]], doc("The round and table of each earlier result that was cleared.")
    ] = field(default_factory=list)
    status: Annotated[
        str | None, doc("The receiver is removed, asking, or playing elsewhere; an open set.")
    ] = None
    unlisted: Annotated[
        list[Unlisted], doc("All for the organiser; for others, those in this round's chairs.")
    ] = field(default_factory=list)
    acts: Annotated[list[DriveAct], doc("The last 30, for the organiser.")] = field(
        default_factory=list
    )
    paper: PaperSum | None = None
    ended_at: Annotated[int | None, doc("In Unix time.")] = None


class DealResult(Struct, frozen=True):
    """How the field did on one deal of a challenge."""

    trump: str
    tricks: Annotated[int, doc("The receiver's.")]
    percent: float
    field: Annotated[list[int], doc("How many took 0 to 13 tricks, the bots and receiver too.")]


class ChallengeNews(Struct, frozen=True):
    """What only a challenge has."""

    played: Annotated[int, doc("How many of its deals the receiver has finished.")]
    results: Annotated[list[DealResult], doc("Empty until the receiver has finished.")]
    finished: Annotated[list[str], doc("The names of the last ten to finish; none in a daily.")]
    day: Annotated[Day | None, doc("A daily's.")] = None
    rematch: Annotated[str | None, doc("Its code, once somebody has asked for one.")] = None


class Tournament(BaseAnswer, tag="tournament", frozen=True):
    """A tournament as this follower sees it. It comes again, whole, after any change but chat."""

    code: str
    format: Format
    phase: Annotated[TournamentPhase, doc("In a challenge, the receiver's own.")]
    round: Annotated[int, doc("0 before a drive begins.")]
    you: Annotated[str | None, doc("The receiver's id, if they have entered.")]
    tables: Annotated[list[DriveTable], doc("This round's, the hall's first.")]
    standings: list[Standing]
    conditions: Conditions
    players: Annotated[int, doc("People in a drive, or who have finished a challenge.")]
    organising: Annotated[bool, doc("The receiver is the organiser.")]
    organiser: Annotated[str | None, doc("The organiser's name.")] = None
    drive: DriveNews | None = None
    challenge: ChallengeNews | None = None


class DriveChat(BaseAnswer, tag="drive_chat", frozen=True):
    """A new line of the drive's chat."""

    line: DriveRemark


class TableProgress(Struct, frozen=True):
    """How far an online table has got."""

    number: int
    deal: Annotated[int, doc("Which of the round's deals, from 1.")]
    tricks: Annotated[int, doc("How many have been played in it.")]
    ready: Annotated[bool, doc("It has finished, and its people have asked for the next round.")]
    absent: Annotated[list[Seat], doc("The people who are away or have a stand-in.")]


class Progress(BaseAnswer, tag="progress", frozen=True):
    """A drive's online tables, at most twice a second. Not for a follower who gets it cut down."""

    round: int
    tables: list[TableProgress]


class Names(BaseAnswer, tag="names", frozen=True):
    """Answers `read_names`."""

    names: list[str]
    doubled: Annotated[list[int], doc("Indexes of those listed earlier, or in the drive already.")]
    doubtful: Annotated[list[int], doc("Indexes of rows that may not be one person's name.")]
    doubts: Annotated[list[str], doc("Why, for each of `doubtful`; an open set.")]
    left_out: Annotated[list[str], doc("Headings, addresses and the like: the first 50.")]


class DriveRound(Struct, frozen=True):
    """One round, whole."""

    trumps: list[str]
    tables: list[DriveTable]


class ScoreCard(Struct, frozen=True):
    """One player's rounds."""

    standing: Standing
    lines: list[CardLine]


class ScoreCards(BaseAnswer, tag="score_cards", frozen=True):
    """Answers `score_cards`. Each of its lists runs on in the next page."""

    cards: Annotated[list[ScoreCard], doc("In the order of the standings.")]
    rounds: list[DriveRound]
    corrections: list[Correction]
    pages: int


class MyTournament(Struct, frozen=True):
    """One of the player's last 50 drives and friends' challenges, or of their last 110 drives."""

    code: str
    format: Format
    at: Annotated[int, doc("When they first did, in Unix time.")]
    phase: TournamentPhase
    organising: bool
    entered: bool
    players: int
    title: str | None = None
    organiser: str | None = None
    finished: Annotated[list[str] | None, doc("The last three others to finish it.")] = None
    unseen: Annotated[int, doc("How many have finished since the player last followed it.")] = 0
    rematch: str | None = None
    tricks: float | None = None
    percent: float | None = None
    place: int | None = None
    expired: Annotated[bool, doc("Only this line is left of it.")] = False
    ended_at: Annotated[int | None, doc("When a drive ended, in Unix time.")] = None


class MyDay(Struct, frozen=True):
    """A daily that the player has begun."""

    day: Day
    code: str
    played: Annotated[int, doc("Deals finished, of four.")]
    percent: Annotated[float | None, doc("Once finished; as the field last stood.")] = None
    late: Annotated[bool, doc("Begun after its day, so no part of a streak.")] = False


class MyDaily(Struct, frozen=True):
    """The player's dailies."""

    today: Day
    next_at: Annotated[int, doc("When the next deals come, in Unix time.")]
    streak: Annotated[int, doc("Days finished in a row, up to today or yesterday.")]
    best_streak: int
    days: Annotated[list[MyDay], doc("Oldest first; the last 100.")]
