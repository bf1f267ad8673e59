"""The online tables of a drive's round, as this node has them in memory."""

from typing import TYPE_CHECKING

from whist_protocol.cards import SEATS
from whist_protocol.tournaments import DriveTable, Progress, TableProgress

from ...drives.state import Drive, Result
from ...table import directed
from ...table.directed import Plan, Sitter
from ...table.draft import Draft
from ...table.state import Entry, Table
from ...tournaments.rules import trumps_of
from ..room import Room

if TYPE_CHECKING:
    from ..runtime import Runtime


class RoundTables:
    def __init__(self, runtime: "Runtime", code: str) -> None:
        self._runtime, self._code = runtime, code
        self._held: dict[str, Room] = {}

    def hold(self, drive: Drive | None) -> None:
        """Keeps this round's awake, and lets any others sleep."""
        wanted, rooms = _online(drive) if drive else {}, self._runtime.rooms
        for code, room in list(self._held.items()):
            if code not in wanted or rooms.awake.get(code) is not room:  # it failed to open
                self._held.pop(code).release()
        for code in wanted:
            if code not in self._held:
                self._held[code] = rooms[code]
                self._held[code].hold()

    def amiss(self, drive: Drive) -> dict[str, Plan]:
        """Those that are missing, or differ from the drive. One with a result isn't made again."""
        found = {}
        for code, table in _online(drive).items():
            state, plan = self._state_of(code), self._plan(drive, table)
            if not (directed.agrees(state, plan) if state else drive.has_result(table)):
                found[code] = plan
        return found

    def new_results(self, drive: Drive) -> list[Result]:
        return [
            Result(len(drive.rounds), table.number, directed.tricks_taken(state))
            for code, table in _online(drive).items()
            if (state := self._state_of(code)) and len(state.public.sheet) > len(table.tricks)
        ]

    def all_ready(self, drive: Drive) -> bool:
        states = map(self._state_of, _online(drive))
        return all(state and directed.is_ready(state) for state in states)

    def progress(self, drive: Drive) -> Progress:
        rows = [
            TableProgress(
                table.number,
                deal.number,
                len(deal.played) // 4,
                directed.is_ready(state),
                state.seats_with("away", "stand_in"),
            )
            for code, table in _online(drive).items()
            if (state := self._state_of(code)) and (deal := state.public.deal)
        ]
        return Progress(len(drive.rounds), rows)

    def call_stand_ins(self) -> None:
        def call(room: Room) -> None:
            def decide(table: Table) -> Entry | None:
                draft = Draft(table, self._runtime.rng)
                directed.stand_in_for(draft, directed.holding_up(table, is_over))
                return draft.finish()

            is_over = room.audience.idle_clock.is_over
            if room.state and directed.holding_up(room.state, is_over):
                room.submit(decide, lambda _: None)

        for room in self._held.values():
            call(room)

    def _state_of(self, code: str) -> Table | None:
        room = self._runtime.rooms.awake.get(code)
        return room.state if room else None

    def _plan(self, drive: Drive, table: DriveTable) -> Plan:
        def sitter(who: str) -> Sitter:
            entrant = drive.entrants[who]
            if entrant.status == "in" or entrant.bot:
                return Sitter(entrant.name, entrant.player)
            return Sitter(drive.entrants[entrant.heir or who].name)

        sitters = {seat: sitter(table.seats[seat]) for seat in SEATS}
        trumps = trumps_of(drive.conditions, len(drive.rounds))
        return Plan(self._code, "drive", sitters, drive.conditions.pace, trumps)


def _online(drive: Drive) -> dict[str, DriveTable]:
    tables = drive.rounds[-1].tables if drive.phase == "playing" else []
    return {table.table: table for table in tables if table.table}
