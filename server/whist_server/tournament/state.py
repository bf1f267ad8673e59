"""A drive, the entries of its log, and the fold of one into the other.

These structs are stored as JSON: changing them changes the store's format.
"""

from msgspec import Struct, field
from msgspec.structs import replace

from whist_protocol.shapes import Layout
from whist_protocol.tournaments import (
    Conditions,
)

from ..drives.state import Drive, DriveEntry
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


class ChallengeEntry(Struct, frozen=True, omit_defaults=True, tag="challenge"):
    starter: str | None = None
    paused: list[str] = field(default_factory=list)
    """Players under way who were found away from their tables, with no result there."""
    finisher: Finisher | None = None
    bot: BotResult | None = None
    rematch: str | None = None
    cards: bytes | None = None
    """The finished deals of `finisher` or `bot`. They are stored beside the log, not in it."""


class Challenge(Struct, tag="challenge"):
    """Its size depends on how many are playing now, and not on how many have played."""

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
    """Those at whose table a crash may leave a result: all who are playing, and the last to sit."""
    rematch: str | None = None

    def apply(self, entry: ChallengeEntry) -> None:
        self.rematch = entry.rematch or self.rematch
        if entry.starter:
            others = (player for player in self.under_way if player != entry.starter)
            self.under_way = [*others, entry.starter]
        if paused := set(entry.paused):
            self.under_way = [player for player in self.under_way if player not in paused]
        if bot := entry.bot:
            self.bots[bot.level][bot.deal - 1] = bot.tricks
            self.counts[bot.deal - 1][bot.tricks] += 1
        if finisher := entry.finisher:
            self.finishers += 1
            kept = LISTED if self.finishers <= LISTED else LATEST
            self.listed = [*self.listed, finisher][-kept:]
            self.under_way = [player for player in self.under_way if player != finisher.player]
            for count, tricks in zip(self.counts, finisher.tricks, strict=True):
                count[tricks] += 1

    @property
    def is_empty(self) -> bool:
        return not (self.under_way or self.finishers)

    def copy(self) -> "Challenge":
        bots = {level: list(tricks) for level, tricks in self.bots.items()}
        return replace(self, counts=[list(count) for count in self.counts], bots=bots)


State = Drive | Challenge
Entry = DriveEntry | ChallengeEntry


def apply(state: State, entry: Entry) -> None:
    """Runs no rule, so that a later release can't reseat or rescore a stored tournament."""
    match state, entry:
        case Drive(), DriveEntry():
            state.apply(entry)
        case Challenge(), ChallengeEntry():
            state.apply(entry)
        case _:
            raise ValueError("the entry is of another format")
