"""What a format of tournament, such as a drive, supplies to the parts that all formats share."""

from collections.abc import Sequence
from typing import Any, ClassVar, Protocol, Self

from msgspec import Struct

from whist_protocol.tournament_commands import Enter, OpenTournament
from whist_protocol.tournaments import Tournament

from ..session.caller import Caller
from ..store.interface import Write
from ..tables.service.tables import DealEnded
from ..tables.state import Table
from .follower import Follower


class Summary(Struct, frozen=True, omit_defaults=True):
    """Stored beside a tournament's log, so that `me` needn't load the log."""

    players: int
    organiser: str | None
    finished: list[tuple[str, str]] | None = None
    """The last few players to finish a challenge, with their names."""
    rematch: str | None = None
    stale: bool = False
    """A result in somebody's record may be behind."""


class TournamentState(Protocol):
    @property
    def organiser(self) -> str | None: ...

    @property
    def is_empty(self) -> bool:
        """Nobody has entered, so it may go first when the store is full."""

    def apply(self, entry: Any) -> None: ...

    def copy(self) -> Self: ...


class Director(Protocol):
    """Runs one tournament while it is in memory.

    It only reconciles: the log says who is due at which table, and the director makes the tables
    agree. So a crash or a second node only repeats a step.
    """

    @property
    def path(self) -> str:
        """Of its link."""

    # Its followers

    def seen_by(self, follower: Follower) -> Tournament: ...

    async def enter(self, caller: Caller, player: str, command: Enter) -> None: ...

    async def seat(self, followers: list[Follower]) -> None:
        """Takes those who have entered to their tables."""

    def left(self, follower: Follower) -> None: ...

    # What follows from its log and its tables

    def changed(self, entry: Any) -> bool:
        """With None, the whole state was replaced. Says whether followers need it whole again."""

    def table_changed(self, table: Table) -> None: ...

    async def deal_ended(self, ended: DealEnded) -> None: ...

    async def reconcile(self) -> float | None:
        """Seconds until the next pass, at most; None if there is nothing to stay awake for."""

    def stop(self) -> None: ...

    # Its players

    async def record(self, player: str, *, seen: bool = False) -> None:
        """Brings one player's record up to date. `seen` says that they are looking."""

    async def settle(self) -> None:
        """Brings every record up to date, and ends with an entry that says so."""

    async def rename(self, player: str, name: str) -> None: ...

    async def erase(self, player: str) -> None: ...


class Format(Protocol):
    name: ClassVar[str]
    state_type: ClassVar[type]
    entry_type: ClassVar[type]

    def new(self, order: OpenTournament, organiser: str) -> TournamentState: ...

    def write_for(self, after: Any, entry: Any) -> Write:
        """The entry, with whatever else is particular to the format."""

    def summary(self, state: Any) -> Summary: ...

    def due_in(self, state: Any) -> float | None:
        """Seconds until its director should `settle`; None if nothing is owed."""

    def table_codes(self, state: Any) -> Sequence[str]:
        """Of the tables that it knows may be stored."""

    def director(self, live: Any) -> Director:
        """It is given the `LiveTournament`."""
