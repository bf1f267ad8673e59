"""The parts of a run: what each measures, on which rows, and what it shows."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial

from ..measure import Sample
from ..plan import Plan
from . import bots, lifecycle, play, players, tournaments, visit

_OURS = ("ours", "other")
_RIVALS = ("colyseus", "colyseus-arrays", "floor")
_LATENCY = ("p50_ms", "p99_ms")
_SHARES = ("server_share", "generator_share")

_Found = Sample | list[Sample]
"""A row's sample, or a list of them all from a part that does its own repeating."""


def _one_by_one(
    run: Callable[[str, Plan], Awaitable[_Found]],
) -> Callable[[list[str], Plan], Awaitable[list[_Found]]]:
    async def each(rows: list[str], plan: Plan) -> list[_Found]:
        return [await run(row, plan) for row in rows]

    return each


@dataclass(frozen=True)
class Part:
    title: str
    """Names in braces are the plan's."""
    run: Callable[[list[str], Plan], Awaitable[Sequence[_Found]]] | None
    """One round, for these rows. `costs` has none, since its lines are not servers."""
    columns: tuple[str, ...]
    rows: tuple[str, ...] = _OURS
    """By default."""
    on_request: tuple[str, ...] = ("valkey",)


PARTS = {
    "flat": Part(
        "Flat out: {tables:,} tables of four",
        play.flat,
        ("cpu_us", "moves_per_s", *_LATENCY, "bytes", "frames", *_SHARES, "errors"),
        rows=(*_OURS, "plain", "valkey", *_RIVALS),
        on_request=("other-plain",),
    ),
    "paced": Part(
        "Paced: {paced_tables:,} tables of four, a move at each every {period:g} s",
        _one_by_one(play.paced),
        ("cpu_us", *_LATENCY, "bytes", "connection_kb", *_SHARES, "late_ms", "errors"),
        rows=(*_OURS, *_RIVALS),
        on_request=("valkey", "plain", "other-plain"),
    ),
    "scale": Part(
        "Flat out: {many_tables:,} tables against {tables:,}",
        _one_by_one(play.scale),
        ("few_cpu_us", "many_cpu_us", "ratio", *_SHARES, "errors"),
        on_request=("valkey", "plain", *_RIVALS),
    ),
    **{
        level: Part(
            f"One person and three bots, flat out: {level.title()} opponents",
            _one_by_one(partial(bots.solo, level=level)),
            ("cpu_us", "moves_per_s", *_LATENCY, "bytes", "hurried", *_SHARES, "errors"),
        )
        for level in ("easy", "normal", "hard", "expert")
    },
    "thinking": Part(
        "A move at a table of people while {expert_tables} Expert tables think",
        _one_by_one(bots.experts),
        (*_LATENCY, "moves", "expert_moves", "hurried", *_SHARES, "errors"),
    ),
    "players": Part(
        "{players:,} people, each with three bots, for {players_seconds:g} s (one run)",
        _one_by_one(players.evening),
        ("moves_per_s", "hurried", "bot_late_ms", "analyses", "analysis_s", *_SHARES, "errors"),
    ),
    "costs": Part(
        "Every command and page, at a usual size and at {times_larger} times that",
        None,
        (
            *("usual_us", "pings", "large_us", "growth", "usual_bytes", "large_bytes"),
            *("usual_page_ms", "large_page_ms"),
        ),
        rows=("ours",),
        on_request=(),
    ),
    "wake": Part(
        "Waking a table of {many_deals:,} deals against one of {few_deals}",
        _one_by_one(lifecycle.wake),
        ("few_ms", "many_ms", "ratio"),
    ),
    "start": Part(
        "From starting the process to its first answer", _one_by_one(lifecycle.start), ("start_s",)
    ),
    "finish": Part(
        "From a challenge's last card to its result: 10 have finished, a tenth of {finishers:,}, "
        "and all of them (one run)",
        _one_by_one(tournaments.finishing),
        (*tournaments.FINISHING, "ratio"),
        on_request=(),
    ),
    "drive": Part(
        "From a round's start until {drive_players} online players are at their tables",
        _one_by_one(tournaments.moving),
        ("p50_ms", "last_ms"),
    ),
    "result": Part(
        "A hall table's result, until the desk has its answer, in a drive of {hall_players}",
        _one_by_one(tournaments.scoring),
        (*tournaments.SCORING, "ratio"),
    ),
    "visit": Part(
        "Until the cards are in hand: {round_trip_ms:g} ms round trips, {link_mbit:g} Mbit/s",
        _one_by_one(visit.visits),
        ("first_s", "first_tap_s", "files", "first_kb", "later_s", "later_tap_s", "later_kb"),
    ),
    "churn": Part(
        "Memory as {passing_tables:,} tables of four come and go (one run)",
        _one_by_one(lifecycle.churn),
        ("fresh_mb", "level_mb", "halfway_mb", "after_mb", "peak_mb", "ratio", "errors"),
    ),
}
