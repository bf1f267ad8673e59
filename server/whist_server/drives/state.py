"""A drive, the entries of its log, and the fold of one into the other.

These structs are stored as JSON: changing them changes the store's format.
"""

from typing import Literal, NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from whist_protocol.cards import SEATS, Seat
from whist_protocol.tournaments import (
    Chairs,
    Conditions,
    Correction,
    DriveRemark,
    DriveTable,
    TournamentPhase,
)

Way = Literal["up", "down"]

Status = Literal["in", "gone", "removed", "merged", "asking", "cancelled"]
"""One who is `asking` says that another entry is theirs. A `cancelled` entry was undone."""

_TALK_KEPT, _ACTS_KEPT = 20, 30


class Now(NamedTuple):
    clock: float
    """The store's, which waiting goes by."""
    date: int
    """The wall's, in Unix time, which people are shown."""


class Entrant(Struct, frozen=True, omit_defaults=True):
    """A player in a drive: a person online, a person in the hall, or a bot."""

    id: str
    name: str
    player: str | None = None
    """The id of a person who plays online. It is empty once they are erased."""
    hall: bool = False
    way: Way | None = None
    partner: str | None = None
    status: Status = "in"
    heir: str | None = None
    """Who was put in for one who is no longer in."""
    same_as: str | None = None
    """The entry that this one is merged into, or is asking for."""
    card: Way | None = None
    """The way that they began with. It decides their prizes, though sitting out may turn them."""

    @property
    def bot(self) -> bool:
        return not self.hall and self.player is None


class Round(Struct, frozen=True, omit_defaults=True):
    number: int
    tables: list[DriveTable]
    sitting_out: list[str]
    idle: list[int] = field(default_factory=list)
    """Hall tables that lost a player before they began. Their seats only say who moves where."""

    @property
    def in_play(self) -> list[DriveTable]:
        return [table for table in self.tables if table.number not in self.idle]

    def place_of(self, entrant: str) -> tuple[DriveTable, Seat] | None:
        for table in self.in_play:
            for seat in SEATS:
                if table.seats[seat] == entrant:
                    return table, seat
        return None


class Result(Struct, frozen=True):
    """North-South's tricks in the deals that a table has played in a round."""

    round: int
    number: int
    tricks: list[int]


class PaperCard(Struct, frozen=True, omit_defaults=True):
    entrant: str
    totals: list[float] = field(default_factory=list)
    """The total or its two halves; none until it is typed."""
    rounds: int | None = None


class Facts(Struct, frozen=True, omit_defaults=True):
    """The parts of a drive that one act changed. Its entrants have no name and no player."""

    entrants: list[Entrant] = field(default_factory=list)
    round: int | None = None
    chairs: dict[int, Chairs] = field(default_factory=dict)
    sitting_out: list[str] | None = None
    idle: list[int] | None = None
    result: Result | None = None
    paper: PaperCard | None = None
    conditions: Conditions | None = None
    paused: bool | None = None
    name: str | None = None


class Act(Struct, frozen=True, omit_defaults=True):
    """One of the organiser's commands, with what it takes to undo it."""

    number: int
    kind: str
    at: int
    about: list[str]
    before: Facts
    after: Facts
    undone: bool = False


class DriveEntry(Struct, frozen=True, omit_defaults=True, tag="drive"):
    """Each field that is given replaces or adds to its part of the drive."""

    conditions: Conditions | None = None
    entrants: list[Entrant] = field(default_factory=list)
    round: Round | None = None
    results: list[Result] = field(default_factory=list)
    correction: Correction | None = None
    remark: DriveRemark | None = None
    phase: TournamentPhase | None = None
    paused: bool | None = None
    waiting_since: float | None = None
    void: bool = False
    """The round in play doesn't count."""
    unvoid: bool = False
    """It counts after all, and is given again as `round`."""
    unseat: bool = False
    """The round in play has no table left, and is taken back."""
    ended: bool | None = None
    ended_at: int | None = None
    paper: PaperCard | None = None
    act: Act | None = None
    undone: int | None = None
    members: dict[str, str] = field(default_factory=dict)
    cleared: int | None = None
    recorded: int | None = None
    organiser: tuple[str, str | None] | None = None
    """Their player's id and their name."""
    erased: list[str | None] = field(default_factory=list)
    """Entrants whose words and names go. None is the organiser, when they speak as no entrant."""

    @property
    def changes_results(self) -> bool:
        seating = self.entrants or self.round or self.unseat
        return bool(self.conditions or seating or self.results or self.paper or self.phase)


class Drive(Struct, tag="drive"):
    organiser: str
    organiser_name: str | None
    conditions: Conditions
    phase: TournamentPhase = "gathering"
    entrants: dict[str, Entrant] = field(default_factory=dict)
    """In order of entry."""
    rounds: list[Round] = field(default_factory=list)
    corrections: list[Correction] = field(default_factory=list)
    talk: list[DriveRemark] = field(default_factory=list)
    paused: bool = False
    waiting_since: float = 0.0
    """When the round's last result came or, if later, the pause ended."""
    void: Round | None = None
    """The round that an early end cut short."""
    cleared: int = 0
    """The tables of this many rounds have been deleted."""
    changes: int = 1
    """Counts the entries that may change somebody's result."""
    recorded: int = 0
    """The players' records have the results as they stood after so many changes."""
    ended: bool = False
    """The organiser ended it."""
    ended_at: int | None = None
    missing: list[tuple[int, int]] = field(default_factory=list)
    """The round and table of each result that was cleared, and is not back."""
    paper: dict[str, PaperCard] = field(default_factory=dict)
    acts: list[Act] = field(default_factory=list)
    club: str | None = None
    members: dict[str, str] = field(default_factory=dict)
    """By entrant in the hall, their id in the club."""

    def apply(self, entry: DriveEntry) -> None:
        self.conditions = entry.conditions or self.conditions
        self.phase = entry.phase or self.phase
        self.waiting_since = entry.waiting_since or self.waiting_since
        self.ended_at = entry.ended_at or self.ended_at
        self.entrants.update((entrant.id, entrant) for entrant in entry.entrants)
        if entry.paused is not None:
            self.paused = entry.paused
        if entry.ended is not None:
            self.ended = entry.ended
        if entry.cleared is not None:
            self.cleared = entry.cleared
        if entry.unvoid:
            self.void = None
        if entry.round:
            self.rounds[entry.round.number - 1 :] = [entry.round]
        for result in entry.results:
            self._score(result)
        if entry.paper:
            self.paper = {**self.paper, entry.paper.entrant: entry.paper}
        if entry.unseat:
            self._unseat()
        if entry.void:
            self.void = self.rounds.pop()
        if entry.correction:
            self.corrections.append(entry.correction)
        if entry.remark:
            self.talk = [*self.talk, entry.remark][-_TALK_KEPT:]
        if entry.act:
            self.acts = [*self.acts, entry.act][-_ACTS_KEPT:]
        if entry.undone:
            self.acts = [replace(a, undone=a.undone or a.number == entry.undone) for a in self.acts]
        if entry.members:
            self.members = self.members | entry.members
        if entry.organiser:
            self.organiser, self.organiser_name = entry.organiser
        if entry.erased:
            self._forget(entry.erased)
        self.recorded = entry.recorded or self.recorded
        self.changes += entry.changes_results

    def after(self, entry: DriveEntry) -> "Drive":
        changed = self.copy()
        changed.apply(entry)
        return changed

    def _score(self, result: Result) -> None:
        old, where = self.rounds[result.round - 1], (result.round, result.number)
        tables = list(old.tables)
        tables[result.number - 1] = replace(tables[result.number - 1], tricks=result.tricks)
        self.rounds[result.round - 1] = replace(old, tables=tables)
        self.missing = [each for each in self.missing if each != where]
        if not result.tricks:
            self.missing.append(where)

    def _unseat(self) -> None:
        number = self.rounds.pop().number
        self.corrections = [each for each in self.corrections if each.round != number]
        self.missing = [each for each in self.missing if each[0] != number]

    def _forget(self, erased: list[str | None]) -> None:
        self.acts = [
            replace(act, before=Facts(), after=Facts())
            if act.after.name and act.about[0] in erased
            else act
            for act in self.acts
        ]
        self.talk = [remark for remark in self.talk if remark.entrant not in erased]
        for index, each in enumerate(self.corrections):
            round_ = [*self.rounds, self.void][each.round - 1]
            assert round_ is not None
            names = self.names_at(round_.tables[each.number - 1].seats)
            self.corrections[index] = replace(each, names=names)

    def copy(self) -> "Drive":
        """Copies just the parts that `apply` changes in place."""
        entrants, rounds = dict(self.entrants), list(self.rounds)
        return replace(self, entrants=entrants, rounds=rounds, corrections=list(self.corrections))

    @property
    def is_empty(self) -> bool:
        return not self.entrants

    def uncleared(self) -> list[Round]:
        """Those whose tables may still be stored."""
        return [*self.rounds, *([self.void] if self.void else [])][self.cleared :]

    def entrant_of(self, player: str | None) -> Entrant | None:
        found = (entrant for entrant in self.entrants.values() if entrant.player == player)
        return next(found, None) if player else None

    def person(self, entrant: Entrant) -> Entrant:
        """The entry that plays for this one: itself, unless it was merged."""
        while entrant.status == "merged" and entrant.same_as:
            entrant = self.entrants[entrant.same_as]
        return entrant

    def still_in(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants.values() if entrant.status == "in"]

    def has_result(self, table: DriveTable) -> bool:
        return len(table.tricks) == self.conditions.deals

    def is_complete(self, round_: Round) -> bool:
        return all(map(self.has_result, round_.in_play))

    def names_at(self, seats: Chairs) -> list[str]:
        return [self.entrants[seats[seat]].name for seat in SEATS]
