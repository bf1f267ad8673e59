"""The online tables of a drive's round, as this node has them in memory."""

from functools import partial

from whist_protocol.cards import SEATS
from whist_protocol.tournaments import DriveTable, Progress, TableProgress

from ...tables.decide import absence, directed
from ...tables.decide.directed import Assignee, Plan
from ...tables.decide.draft import Draft
from ...tables.decide.move import move
from ...tables.service.room import Room
from ...tables.service.tables import Rooms
from ...tables.state import Table
from ...tournaments.rules import trumps_of
from ..state import Drive


class RoundTables:
    def __init__(self, rooms: Rooms, code: str) -> None:
        self._rooms, self._code = rooms, code
        self._held: dict[str, Room] = {}

    def hold(self, drive: Drive | None) -> None:
        """Keeps this round's awake, and lets any others sleep."""
        wanted, rooms = _online(drive) if drive else {}, self._rooms
        for code, room in list(self._held.items()):
            if code not in wanted or rooms.awake.get(code) is not room:  # it failed to open
                self._held.pop(code).release()
        for code in wanted:
            if code not in self._held:
                self._held[code] = rooms[code]
                self._held[code].hold()

    def to_arrange(self, drive: Drive) -> dict[str, Plan]:
        """Those that are missing, or differ from the drive. One with a result isn't made again."""
        found = {}
        for code, table in _online(drive).items():
            state, plan = self._state_of(code), self._plan(drive, table)
            if not (directed.agrees(state, plan) if state else drive.has_result(table)):
                found[code] = plan
        return found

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
        def step(draft: Draft) -> None:
            for seat in directed.holding_up(draft.table, draft.context.out_of_patience):
                absence.stand_in_for(draft, seat)

        for room in self._held.values():
            if room.state and directed.holding_up(room.state, room.context.out_of_patience):
                room.submit(partial(move, context=room.context, step=step), lambda _: None)

    def _state_of(self, code: str) -> Table | None:
        room = self._rooms.awake.get(code)
        return room.state if room else None

    def _plan(self, drive: Drive, table: DriveTable) -> Plan:
        def assignee(who: str) -> Assignee:
            entrant = drive.entrants[who]
            if entrant.status == "in" or entrant.bot:
                return Assignee(entrant.name, entrant.player)
            return Assignee(drive.entrants[entrant.heir or who].name)

        assignees = {seat: assignee(table.seats[seat]) for seat in SEATS}
        trumps = trumps_of(drive.conditions, len(drive.rounds))
        return Plan(self._code, "drive", assignees, drive.conditions.pace, trumps)


def _online(drive: Drive) -> dict[str, DriveTable]:
    tables = drive.rounds[-1].tables if drive.phase == "playing" and drive.rounds else []
    return {table.table: table for table in tables if table.table}
