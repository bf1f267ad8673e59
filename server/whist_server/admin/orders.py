"""The operator's orders and their answers. The rows are also what `--json` prints."""

from msgspec import Struct

from whist_protocol.cards import Seat


class AdminError(Exception):
    """The text is fit for a terminal."""


class ListTables(Struct, tag=True):
    codes: list[str]
    """With none, all that are in use, or all that are `stored`."""
    stored: bool = False


class ListTournaments(Struct, tag=True):
    pass


class ListClubs(Struct, tag=True):
    pass


class Close(Struct, tag=True):
    code: str


class Erase(Struct, tag=True):
    table: str
    seat: Seat
    name: str
    """As the operator was shown it, since people change seats."""


class Measure(Struct, tag=True):
    pass


Order = ListTables | ListTournaments | ListClubs | Close | Erase | Measure


class SeatRow(Struct):
    name: str
    status: str
    """bot, present, away or stand_in."""


class TableRow(Struct):
    table: str
    phase: str
    """As in a snapshot, or `damaged`."""
    game: str | None = None
    deal: int = 0
    locked: bool = False
    tournament: str | None = None
    seats: dict[Seat, SeatRow] = {}


class TournamentRow(Struct):
    tournament: str
    format: str
    """drive, challenge, daily or `damaged`."""
    title: str | None = None
    organiser: str | None = None
    players: int = 0
    """The people who are in a drive, or who have finished a challenge."""
    phase: str | None = None
    round: int | None = None
    """This and the phase are a drive's."""


class ClubRow(Struct):
    club: str
    """Its first code, whatever its link is now."""
    state: str
    """open or `damaged`."""
    title: str | None = None
    members: int = 0
    organisers: list[str] = []


class Count(Struct):
    stored: int
    in_use: int


class Measures(Struct):
    bytes: int
    reusable_bytes: int
    healthy: bool
    counts: dict[str, Count]
