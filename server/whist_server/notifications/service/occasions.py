"""Finds who is waited for, by looking over the logs in memory. So a move spends nothing on it."""

import asyncio
from collections.abc import Hashable

from whist_protocol.cards import SEATS
from whist_protocol.shapes import NO_NAME

from ...clock import Clock
from ...clubs.service.clubs import Clubs
from ...drives.state import Drive
from ...tables.service.tables import Tables
from ...tables.state import Table
from ...tournaments.service import Tournaments
from ..decide import Call
from .calls import Calls

# So a dropped connection that comes back is no new occasion.
_REMEMBERED_SECONDS = 60


class Occasions:
    def __init__(
        self,
        tables: Tables,
        tournaments: Tournaments,
        clubs: Clubs,
        calls: Calls,
        clock: Clock,
        every: float,
    ) -> None:
        self._tables, self._tournaments, self._clubs = tables, tournaments, clubs
        self._calls, self._clock, self._every = calls, clock, every
        self._seen: dict[Hashable, float] = {}
        self._positions: dict[str, int] = {}
        self._timer = asyncio.get_running_loop().call_later(every, self._look)

    def stop(self) -> None:
        self._timer.cancel()
        self._calls.stop()

    def _look(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(self._every, self._look)
        oldest = self._clock.monotonic() - _REMEMBERED_SECONDS
        self._seen = {occasion: at for occasion, at in self._seen.items() if at > oldest}
        for code, live in self._tournaments.logs.awake.items():
            if isinstance(live.state, Drive):
                self._round(code, live.state)
        before, self._positions = self._positions, {}
        for rooms in (self._tables.ordinary, self._tables.directed):
            for code, room in rooms.awake.items():
                if (table := room.state) and _has_company(table):
                    self._positions[code] = table.public.seq
                    if before.get(code) == table.public.seq:  # it has stood still
                        self._turn(code, table)
                        self._waiting(table)

    def _is_new(self, *occasion: Hashable) -> bool:
        is_new, self._seen[occasion] = occasion not in self._seen, self._clock.monotonic()
        return is_new

    def _round(self, code: str, drive: Drive) -> None:
        if drive.phase != "playing" or not drive.rounds:
            return
        number, tables = str(len(drive.rounds)), drive.rounds[-1].tables
        if self._is_new(code, number) and not any(table.tricks for table in tables):
            call = Call("round", code, f"d/{code}", number, drive.conditions.title, number)
            seated = [drive.entrants[table.seats[seat]] for table in tables for seat in SEATS]
            for entrant in seated:
                if entrant.player and entrant.status == "in":
                    self._calls.start(self._calls.call(entrant.player, call))

    def _turn(self, code: str, table: Table) -> None:
        deal, awaited, drive = table.public.deal, table.awaited, table.tournament
        playing = table.public.phase == "playing"
        # A drive's other tables wait for a card, and it deals again by itself.
        is_waiting = playing if drive else set(table.seats_with("present")) - set(awaited)
        if not (deal and is_waiting):
            return
        moment = f"{code} {deal.number} {len(deal.played)}"
        path = f"d/{drive}" if drive else f"t/{code}"
        call = Call("turn" if playing else "ready", drive or code, path, moment)
        for occupant in (table.occupants[seat] for seat in awaited):
            if occupant.program or not (player := occupant.playing_as):
                continue
            # One who is connected may yet hide the page, and their own node looks out for that.
            is_away = occupant.gone_since is not None
            if self._is_new(player, moment) if is_away else self._calls.is_due_here(player, call):
                self._calls.start(self._calls.call(player, call))

    def _waiting(self, table: Table) -> None:
        public = table.public
        if not table.club or public.phase != "waiting" or public.settings.locked:
            return
        present = table.seats_with("present")
        if 0 < len(present) < 4 and self._is_new(table.club):
            first = public.seats[public.host if public.host in present else present[0]]
            there = {table.occupants[seat].playing_as for seat in present}
            self._calls.start(self._call_members(table.club, first.name, there))

    async def _call_members(self, code: str, name: str, there: set[str | None]) -> None:
        with self._clubs.logs.held(code) as live:
            club = await live.fresh()
            following = set(live.log.connected)
        path, who = f"club/{code}{club.settings.link}", None if name == NO_NAME else name
        call = Call("waiting", code, path, title=club.settings.title, detail=who)
        for member in club.with_status("member"):
            if member.player and member.player not in there:
                unaware = member.id not in following
                await self._calls.call(member.player, call, even_if_looking=unaware)
                await asyncio.sleep(0)  # a read may never yield, and a club has hundreds


def _has_company(table: Table) -> bool:
    """Bots can wait."""
    return (
        len(table.occupants) > 1 or bool(table.club) or table.public.settings.tournament == "drive"
    )
