"""Deletes a drive's tables once nobody is due at them. It runs beside the play."""

import asyncio

from ...tables.service.tables import Rooms
from ...tournaments.live import LiveTournament
from ..state import Drive, DriveEntry


class Clearing:
    def __init__(self, live: LiveTournament, rooms: Rooms, delay: float) -> None:
        self._live, self._rooms, self._delay = live, rooms, delay
        self._job: asyncio.Task[None] | None = None

    def reconcile(self, drive: Drive) -> bool:
        """Says whether it is at work."""
        if self._job and self._job.done():
            job, self._job = self._job, None
            job.result()
        if not self._job and self._done_with(drive) > drive.cleared and self._live.log.leads:
            self._job = asyncio.create_task(self._clear(drive, self._done_with(drive)))
        return self._job is not None

    def stop(self) -> None:
        if self._job:
            self._job.cancel()

    def _done_with(self, drive: Drive) -> int:
        """The last round's players stay at their tables for as long as anybody follows."""
        if drive.phase != "finished":
            return len(drive.rounds) - 1
        if drive.void:
            return drive.void.number
        return len(drive.rounds) - bool(self._live.log.connected)

    async def _clear(self, drive: Drive, last: int) -> None:
        rounds = drive.uncleared()[: last - drive.cleared]

        def note(state: object) -> DriveEntry | None:
            # An end that was undone meanwhile has brought its round back into play.
            due = isinstance(state, Drive) and state.cleared < last <= self._done_with(state)
            return DriveEntry(cleared=last) if due else None

        # Other nodes get a moment to move their people, who would else be told of a lost table.
        await asyncio.sleep(self._delay)
        tables_due = [table for round_ in rounds for table in round_.tables]
        sat_at = {each.table for each in self._live.followers if each.entered} - {None}
        if self._done_with(drive) < last or any(table.table in sat_at for table in tables_due):
            return
        for table in tables_due:
            if table.table:
                await self._rooms.delete(table.table)
        await self._live.ask(note)
