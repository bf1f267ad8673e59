"""A challenge, the entries of its log, and the fold of one into the other.

These structs are stored as JSON: changing them changes the store's format.
"""

from msgspec import Struct, field
from msgspec.structs import replace

from whist_protocol.shapes import Layout
from whist_protocol.tournaments import (
    Conditions,
)

from ..tournaments.rules import LATEST, LISTED


class Finisher(Struct, frozen=True):
    """A person's result in a challenge. It is also stored beside the log, under the player."""

    player: str
    name: str
    tricks: list[int]


class BotResult(Struct, frozen=True):
    """One of the field's bots as South in one deal."""

    level: str
    deal: int
    tricks: int


class Renaming(Struct, frozen=True):
    player: str
    name: str
    anonymous: str | None = None
    """For erasing: the id that stands in the player's place, and is nobody's."""


class ChallengeEntry(Struct, frozen=True, omit_defaults=True, tag="challenge"):
    starter: str | None = None
    finisher: Finisher | None = None
    bot: BotResult | None = None
    rematch: str | None = None
    renaming: Renaming | None = None
    recorded: tuple[int, list[str]] | None = None
    """So many changes have reached the records, and these finishers' results with them."""
    records: dict[str, bytes | None] | None = None
    """They are stored beside the log, and not in the entry."""


class Challenge(Struct, tag="challenge"):
    """It does not grow with the number who have played."""

    organiser: str | None
    organiser_name: str | None
    conditions: Conditions
    secret: str
    """The codes of its tables and its rematch are made from this."""
    layouts: list[Layout]
    counts: list[list[int]]
    """For each deal, how many of the field took 0 to 13 tricks."""
    bots: dict[str, list[int | None]]
    """Each level's tricks in each deal."""
    day: str | None = None
    finishers: int = 0
    listed: list[Finisher] = field(default_factory=list)
    """The last to finish, in that order."""
    under_way: list[str] = field(default_factory=list)
    """The last to sit down, of those who have not finished."""
    rematch: str | None = None
    changes: int = 1
    """Counts the entries that may change somebody's result."""
    recorded: int = 0
    unrecorded: list[str] = field(default_factory=list)
    """Finishers whose records have yet to be told."""

    def apply(self, entry: ChallengeEntry) -> None:
        self.rematch = entry.rematch or self.rematch
        if entry.starter:
            others = (player for player in self.under_way if player != entry.starter)
            self.under_way = [*others, entry.starter][-LISTED:]
        if bot := entry.bot:
            self.bots[bot.level][bot.deal - 1] = bot.tricks
            self.counts[bot.deal - 1][bot.tricks] += 1
        if finisher := entry.finisher:
            self.finishers, self.changes = self.finishers + 1, self.changes + 1
            self.unrecorded = [*self.unrecorded, finisher.player]
            kept = LISTED if self.finishers <= LISTED else LATEST
            self.listed = [*self.listed, finisher][-kept:]
            self.under_way = [player for player in self.under_way if player != finisher.player]
            for count, tricks in zip(self.counts, finisher.tricks, strict=True):
                count[tricks] += 1
        if entry.recorded:
            self.recorded = max(self.recorded, entry.recorded[0])
            self.unrecorded = [each for each in self.unrecorded if each not in entry.recorded[1]]
        if entry.renaming:
            self._rename(entry.renaming)

    def _rename(self, change: Renaming) -> None:
        old, new = change.player, change.anonymous or change.player
        name = "" if self.day else change.name
        self.listed = [
            replace(each, player=new, name=name) if each.player == old else each
            for each in self.listed
        ]
        self.under_way = [new if each == old else each for each in self.under_way]
        self.unrecorded = [new if each == old else each for each in self.unrecorded]
        if self.organiser == old:
            self.organiser, self.organiser_name = new, change.name

    @property
    def is_empty(self) -> bool:
        return not (self.under_way or self.finishers)

    def copy(self) -> "Challenge":
        bots = {level: list(tricks) for level, tricks in self.bots.items()}
        return replace(self, counts=[list(count) for count in self.counts], bots=bots)
