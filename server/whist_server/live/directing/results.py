"""A challenge's results: each is pulled from its player's table, by whoever finds it there."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

import msgspec

from ... import codes
from ...store.interface import Kind
from ...table import directed
from ...table.state import Table
from ...tournament import challenge as rules
from ...tournament.challenge_view import Attempt
from ...tournament.state import Challenge, ChallengeEntry, Finisher, State
from ...tournaments.rules import LISTED
from ..codec import TOURNAMENT_TABLE, read_deal
from .codec import Kept, read_finisher, unknown_tournament

if TYPE_CHECKING:
    from ..runtime import Runtime

_LOOKED_AT_ONCE = 500  # a finisher may be waiting behind the look


def as_challenge(state: State | None) -> Challenge:
    if not isinstance(state, Challenge):
        raise unknown_tournament()
    return state


def table_code(challenge: Challenge, player: str) -> str:
    """It is the same on every node, so entering twice is harmless."""
    return codes.derived(challenge.secret.encode(), player, codes.TOURNAMENT_TABLE_LENGTH)


async def read_table(runtime: "Runtime", code: str) -> Table | None:
    return await TOURNAMENT_TABLE.read(runtime.store, code)


async def attempt_of(runtime: "Runtime", code: str, challenge: Challenge, player: str) -> Attempt:
    """How far a player has got. A result that is still at their table is counted now."""
    # The table comes first: it goes only once the result is stored, so one of the two is found.
    table = await read_table(runtime, table_code(challenge, player))
    result = await read_finisher(runtime.store, code, player)
    if table and table.played_out and not result:
        name = "" if challenge.day else table.public.seats["S"].name  # a daily shows no other's
        finisher = Finisher(player, name, directed.tricks_taken(table))
        result = await _count(runtime, code, table_code(challenge, player), finisher)
    if result:
        return Attempt(True, len(result.tricks), result)
    return Attempt(True, len(table.public.sheet)) if table else Attempt()


async def collect_stranded(runtime: "Runtime", code: str, challenge: Challenge) -> bool:
    """Counts those whose last card was stored just before a crash. Says if there were any."""
    return bool(await _collect(runtime, code, challenge, challenge.under_way[-LISTED:]))


async def collect_earlier(runtime: "Runtime", code: str, challenge: Challenge) -> list[str]:
    """The same for all before the last few. Returns those who are away, and have no result."""
    earlier = challenge.under_way[:-LISTED]
    open_now = set(await runtime.store.in_use(Kind.TOURNAMENT_TABLE)) if earlier else set()
    away = [player for player in earlier if table_code(challenge, player) not in open_now]
    counted = await _collect(runtime, code, challenge, away[:_LOOKED_AT_ONCE])
    return [player for player in away[:_LOOKED_AT_ONCE] if player not in counted]


async def _collect(
    runtime: "Runtime", code: str, challenge: Challenge, players: Sequence[str]
) -> list[str]:
    found, last = [], challenge.conditions.deals
    for player in players:
        table = table_code(challenge, player)
        if await read_deal(runtime.store, Kind.TOURNAMENT_TABLE, table, last):
            await attempt_of(runtime, code, challenge, player)
            found.append(player)
    return found


async def _count(runtime: "Runtime", code: str, table: str, finisher: Finisher) -> Finisher:
    numbers = range(1, len(finisher.tricks) + 1)
    deals = [await read_deal(runtime.store, Kind.TOURNAMENT_TABLE, table, n) for n in numbers]
    cards = msgspec.json.encode(Kept([deal for deal in deals if deal], finisher))

    def finish(looked_at: int, state: State) -> ChallengeEntry | None:
        return rules.finish(as_challenge(state), finisher, looked_at, cards)

    with runtime.tournaments.directors.held(code) as director:
        while True:
            looked_at = as_challenge(await director.fresh()).finishers
            if stored := await read_finisher(runtime.store, code, finisher.player):
                return stored
            await director.ask(partial(finish, looked_at))
