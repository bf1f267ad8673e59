"""A club, the entries of its log, and the seasons that are stored beside it.

These structs are stored as JSON: changing them changes the store's format.
"""

from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from whist_protocol.clubs import ClubDrive, Evening, Meeting

Status = Literal["member", "asking", "left", "removed", "matched"]


class Member(Struct, frozen=True, omit_defaults=True):
    """Nobody is ever taken off the list, since past seasons name them."""

    id: str
    name: str
    player: str | None = None
    status: Status = "member"
    organiser: bool = False
    joined: int = 0
    """Their place in the order of joining."""
    seen: int = 0
    """How many had joined when they last came."""
    same_as: str | None = None
    """For one who was typed in: the member with a device who has their scores."""
    portrait: str | None = None
    """As it was when they last came."""


class Settings(Struct, frozen=True, omit_defaults=True):
    title: str
    link: str = ""
    """What follows the log's code in the club's link, once that has been changed."""
    best: int | None = None
    approval: bool = False
    meeting: Meeting | None = None


class Season(Struct, frozen=True, omit_defaults=True):
    """It is a record, so that the club's state stays small however many evenings it has."""

    evenings: dict[str, tuple[int, Evening | None]] = {}
    """By drive, as it stood after so many of its changes. None if it has been reopened."""
    tallies: dict[str, tuple[int, int]] = {}
    """By member, the rubbers played and won at the club's tables."""
    best: int | None = None
    ended_at: int | None = None
    unranked: list[str] = []
    """Those who were no members when it ended."""


class Entry(Struct, frozen=True, omit_defaults=True):
    """Each field that is given replaces or adds to its part of the club."""

    settings: Settings | None = None
    members: list[Member] = []
    tables: dict[str, float] | None = None
    counted: tuple[str, int] | None = None
    drives: dict[str, ClubDrive | None] = {}
    evening: tuple[str, int] | None = None
    season: int | None = None
    scores_changed: bool = False
    erased: bool = False
    records: dict[str, bytes | None] | None = None
    """Seasons. They are stored beside the log, and not in the entry."""


# A drive is kept for a year, and until then it can be corrected.
_EVENINGS_KEPT, _TABLES_KEPT = 400, 200


class Club(Struct):
    settings: Settings
    members: dict[str, Member] = field(default_factory=dict)
    tables: dict[str, float] = field(default_factory=dict)
    """Those that may be in use, and when each was opened by the store's clock."""
    counted: dict[str, int] = field(default_factory=dict)
    """By table, the last deal whose rubber is in a season."""
    drives: dict[str, ClubDrive] = field(default_factory=dict)
    """Those that have not finished."""
    evenings: dict[str, int] = field(default_factory=dict)
    """By drive, the season that it counts to."""
    season: int = 1
    score_changes: int = 0
    """Counts the writes of any season, so that one that was read can be known to be current."""

    def apply(self, entry: Entry) -> None:
        self.settings, self.season = entry.settings or self.settings, entry.season or self.season
        self.members.update((member.id, member) for member in entry.members)
        self.score_changes += entry.scores_changed
        if entry.tables is not None:
            self.tables = entry.tables
        if entry.counted:
            self.counted = _with_last(self.counted, entry.counted, _TABLES_KEPT)
        if entry.evening:
            self.evenings = _with_last(self.evenings, entry.evening, _EVENINGS_KEPT)
        drives = self.drives | entry.drives
        self.drives = {code: drive for code, drive in drives.items() if drive}

    def copy(self) -> "Club":
        return replace(self, members=dict(self.members))

    def member_for(self, player: str | None) -> Member | None:
        """Whatever their status."""
        found = (member for member in self.members.values() if member.player == player)
        return next(found, None) if player else None

    def with_status(self, status: Status) -> list[Member]:
        return [member for member in self.members.values() if member.status == status]

    def holder_of(self, member: str) -> Member:
        """Whose scores are this member's."""
        found = self.members[member]
        return self.members[found.same_as] if found.same_as else found

    @property
    def joins(self) -> int:
        return max((member.joined for member in self.members.values()), default=0)

    @property
    def is_empty(self) -> bool:
        return not any(member.player for member in self.with_status("member"))


def _with_last(old: dict[str, int], item: tuple[str, int], most: int) -> dict[str, int]:
    return dict([*((key, value) for key, value in old.items() if key != item[0]), item][-most:])
