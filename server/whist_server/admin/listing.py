"""What the operator is shown. It is read from the store, so looking wakes and renews nothing."""

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar

from whist_protocol.cards import SEATS
from whist_protocol.shapes import Bot

from .. import kinds
from ..challenges.state import Challenge
from ..clubs.service.clubs import Clubs
from ..clubs.state import Club
from ..drives.state import Drive
from ..refusal import Refusal
from ..replica import Registry
from ..replica.codec import State
from ..store.interface import Store
from ..tables.service.tables import Tables
from ..tables.state import Table
from ..tournaments.service import Tournaments
from .orders import (
    AdminError,
    ClubRow,
    Count,
    ListTables,
    Measures,
    SeatRow,
    TableRow,
    TournamentRow,
)

_Row = TypeVar("_Row", TableRow, TournamentRow, ClubRow)


async def tables(store: Store, tables: Tables, order: ListTables) -> list[TableRow]:
    rows, listed = [], store.codes if order.stored else store.in_use
    for code in order.codes or await listed(kinds.TABLE) + await listed(kinds.TOURNAMENT_TABLE):
        if row := await _read(await tables.rooms_with(code), code, _table_row, TableRow):
            rows.append(row)
        elif order.codes:
            raise AdminError(f"there is no table {code}")
    return rows


async def tournaments(store: Store, tournaments: Tournaments) -> list[TournamentRow]:
    codes = await store.codes(kinds.TOURNAMENT)
    rows = [await _read(tournaments.logs, code, _tournament_row, TournamentRow) for code in codes]
    return [row for row in rows if row]


async def clubs(store: Store, clubs: Clubs) -> list[ClubRow]:
    rows = [
        await _read(clubs.logs, code, _club_row, ClubRow) for code in await store.codes(kinds.CLUB)
    ]
    return [row for row in rows if row]


async def measures(store: Store) -> Measures:
    counts = {
        f"{kind.name}s": Count(store.count(kind), len(await store.in_use(kind)))
        for kind in kinds.KINDS
        if kind is not kinds.ERASURE
    }
    size = await store.size()
    return Measures(size.taken, size.reusable, await store.healthy(), counts)


async def _read(
    logs: Registry[State, Any], code: str, row_of: Callable[[str, State], _Row], bare: type[_Row]
) -> _Row | None:
    await asyncio.sleep(0)  # moves go first
    try:
        state = await logs.read(code)
    except Refusal as refusal:
        if refusal.reason != "table_damaged":
            raise
        return bare(code, "damaged")
    return None if state is None else row_of(code, state)


def _table_row(code: str, table: Table) -> TableRow:
    public, settings = table.public, table.public.settings
    players = ((seat, public.seats[seat]) for seat in SEATS)
    seats = {s: SeatRow(p.name, "bot" if isinstance(p, Bot) else p.status) for s, p in players}
    deal = public.deal.number if public.deal else 0
    return TableRow(
        code, public.phase, settings.game, deal, settings.locked, table.tournament, seats
    )


def _club_row(code: str, club: Club) -> ClubRow:
    members = club.with_status("member")
    organisers = [each.name for each in members if each.organiser]
    return ClubRow(code, "open", club.settings.title, len(members), organisers)


def _tournament_row(code: str, state: object) -> TournamentRow:
    assert isinstance(state, Drive | Challenge)
    title, organiser = state.conditions.title, state.organiser_name
    if isinstance(state, Challenge):
        format_ = "daily" if state.day else "challenge"
        return TournamentRow(code, format_, title or state.day, organiser, state.finishers)
    people = sum(not entrant.bot for entrant in state.still_in())
    return TournamentRow(code, "drive", title, organiser, people, state.phase, len(state.rounds))
