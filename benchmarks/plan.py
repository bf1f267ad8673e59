"""How much to measure, and on what."""

from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[1]


class BenchmarkError(Exception):
    """The run can't go on, for a reason that its user can act on."""


@dataclass(frozen=True)
class Plan:
    repeats: int = 3
    warm_seconds: float = 2
    seconds: float = 4
    paced_seconds: float = 20
    """As long as the time between pings, so that each socket is pinged once."""
    tables: int = 100
    many_tables: int = 1000
    paced_tables: int = 2500
    period: float = 2
    expert_tables: int = 50
    players: int = 2000
    players_seconds: float = 60
    players_settle: float = 8
    """Of play before and after: the workers start, and the last analyses are answered."""
    few_deals: int = 10
    many_deals: int = 1000
    passing_tables: int = 10_000
    finishers: int = 10_000
    drive_players: int = 200
    hall_players: int = 400
    late_round: int = 39
    round_trip_ms: float = 150
    link_mbit: float = 1.6
    times_larger: int = 10
    only: tuple[str, ...] = ()
    """Of the commands and pages, those whose labels start so."""

    quick: bool = False
    pin: bool = True
    other: str | None = None
    """Another checkout of our server."""
    serve_flags: str = ""
    profile: str | None = None
    """A command that watches the server during each measurement."""


QUICK = Plan(
    repeats=1,
    warm_seconds=0.1,
    seconds=0.2,
    paced_seconds=2,  # CPU time comes in ticks of 10 ms, and a ratio needs at least one
    tables=4,
    many_tables=8,
    paced_tables=12,
    period=0.1,
    expert_tables=2,
    players=60,
    players_seconds=3,
    players_settle=0.1,
    few_deals=1,
    many_deals=3,
    passing_tables=10,
    finishers=120,
    drive_players=8,
    hall_players=80,
    late_round=2,
    round_trip_ms=2,
    link_mbit=100,
    times_larger=2,
    quick=True,
    pin=False,
)
