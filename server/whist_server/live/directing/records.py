"""Keeps a player's own log up with their tournaments. It pulls, so it can always catch up."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from whist_protocol.tournaments import MyDaily, MyDay

from ...drives.state import Drive
from ...drives.view import DriveView
from ...player import outings
from ...player.outings import Outing, Outings
from ...player.state import Entry, Player
from ...refusal import Refusal
from ...tournament.challenge import needs_field
from ...tournament.challenge_view import Attempt, line_for
from ...tournament.state import Challenge
from . import daily, results

if TYPE_CHECKING:
    from ..runtime import Runtime

_DAYS_SHOWN = 100
# What `hello` looks up again: the rest stay as they last stood.
_FRESH_DAYS, _FRESH_TOURNAMENTS, _CORRECTED_WITHIN = 2, 10, 3 * 86400


def my_daily(record: Outings) -> MyDaily:
    today, days = daily.today(), list(record.days.values())[-_DAYS_SHOWN:]
    return MyDaily(daily.written(today), daily.starts_at(today + 1), *record.streaks(today), days)


async def note_drive(runtime: "Runtime", player: str, view: DriveView) -> None:
    line = view.line_for(player, int(time.time()))
    await _note(runtime, player, lambda record: outings.note_line(record, line, 0, seen=True))


async def note_challenge(
    runtime: "Runtime",
    player: str,
    code: str,
    challenge: Challenge,
    attempt: Attempt,
    *,
    seen: bool = True,
) -> None:
    line = line_for(challenge, code, player, attempt, int(time.time()))
    if challenge.day is None:
        others = challenge.finishers - bool(attempt.result)
        await _note(runtime, player, lambda r: outings.note_line(r, line, others, seen=seen))
    elif attempt.entered:
        number = daily.number_of(challenge.day)
        day = MyDay(challenge.day, code, attempt.played, line.percent, number != daily.today())
        await _note(runtime, player, lambda record: outings.note_day(record, number, day))


async def catch_up(runtime: "Runtime", player: str, record: Outings) -> Outings:
    """For `me`. A player with no tournament pays nothing, and one that can't be read waits."""
    settled_before = time.time() - _CORRECTED_WITHIN
    due = [
        line.code
        for line in record.lines()
        if not line.expired
        and not (line.format == "drive" and line.phase == "finished" and line.at < settled_before)
    ]
    days = [day.code for day in list(record.days.values())[-_FRESH_DAYS:]]
    if not (due or days):
        return record
    with runtime.players.logs.held(player) as log:
        codes = due[:_FRESH_TOURNAMENTS] + days
        await asyncio.gather(*(_look_up(runtime, player, code) for code in codes))
        return (await log.fresh()).outings


async def tables_in_play(runtime: "Runtime", player: str) -> list[str]:
    """Where the player may have a seat now, in the tournaments that they have not finished."""
    record = (await runtime.players.logs[player].fresh()).outings
    lines = [line for line in record.lines() if line.phase != "finished" and not line.expired]
    days = [day for day in list(record.days.values())[-_DAYS_SHOWN:] if day.percent is None]
    found: list[str | None] = []
    for code in [line.code for line in lines] + [day.code for day in days]:
        with suppress(Refusal):
            state = await runtime.tournaments.read(code)
            if isinstance(state, Challenge):
                found.append(results.table_code(state, player))
            elif state and (seated := DriveView(state, code).table_of(player)):
                found.append(seated.table)
    return [code for code in found if code]


async def _look_up(runtime: "Runtime", player: str, code: str) -> None:
    with suppress(Refusal):
        state = await runtime.tournaments.read(code)
        if isinstance(state, Challenge):
            attempt = await results.attempt_of(runtime, code, state, player)
            stranded = not state.day and await results.collect_stranded(runtime, code, state)
            if stranded or player in state.under_way:
                state = results.as_challenge(await runtime.tournaments.read(code))
            if needs_field(state):
                await runtime.tournaments.directors[code].fresh()  # awake, it sees to the rest
            await note_challenge(runtime, player, code, state, attempt, seen=False)
        elif isinstance(state, Drive):
            await note_drive(runtime, player, DriveView(state, code))
        else:
            await _note(runtime, player, lambda record: outings.note_expired(record, code))


async def _note(runtime: "Runtime", player: str, note: Callable[[Outings], Outing | None]) -> None:
    def decide(state: Player) -> Entry | None:
        outing = note(state.outings)
        return Entry(outing=outing) if outing else None

    try:
        await runtime.players.ask(player, decide)
    except Refusal as refusal:
        if refusal.code != "bad_token":  # the player has been erased
            raise
