"""A node's tournaments: waking them, opening them, and closing one whole."""

from typing import TYPE_CHECKING

from whist_protocol.tournament_commands import OpenTournament

from ...drives.state import Drive, DriveEntry
from ...replica import Registry
from ...store.interface import Kind
from ...table.state import Table
from ...tournament.challenge import new_challenge
from ...tournament.state import Challenge, ChallengeEntry, Entry, State
from ...workers.jobs import JobQueue
from ...workers.pool import Pool
from . import daily, results
from .codec import TOURNAMENT
from .director import Director

if TYPE_CHECKING:
    from ..runtime import Runtime


class Tournaments:
    def __init__(self, runtime: "Runtime", pool: Pool) -> None:
        self._runtime = runtime
        self.directors = Registry(lambda code: Director(code, runtime))
        self.workers = JobQueue(pool)
        """For the field's bots, which yield to every bot that somebody is waiting for."""

    async def open(self, code: str, new: State) -> None:
        """It does nothing if the code has a tournament already."""

        def decide(state: State) -> Entry | None:
            if state is not new:
                return None
            return DriveEntry() if isinstance(state, Drive) else ChallengeEntry()

        await self.directors[code].ask(decide, new)

    async def todays_daily(self) -> str:
        day = daily.today()
        code, order = daily.code_of(self._runtime.store.secret, day), OpenTournament("challenge")
        await self.open(code, new_challenge(order, None, self._runtime.rng, daily.written(day)))
        return code

    async def read(self, code: str) -> State | None:
        """It is not woken, so this doesn't keep it from expiring."""
        return await TOURNAMENT.read(self._runtime.store, code)

    def table_changed(self, table: Table) -> None:
        if director := self.directors.awake.get(table.tournament or ""):
            director.table_changed(table)

    async def close_whole(self, code: str) -> bool:
        """Everybody there gets `left`. Says whether there was such a tournament.

        Its own log goes first, so that no director makes the tables again.
        """
        state, store = await self.read(code), self._runtime.store
        if state is None:
            return False
        tables = _tables_of(state)
        if isinstance(state, Challenge):  # its log names only the last to have begun
            for table in await store.in_use(Kind.TOURNAMENT_TABLE):
                found = await results.read_table(self._runtime, table)
                tables += [table] if found and found.tournament == code else []
        await store.delete(Kind.TOURNAMENT, code)
        for table in tables:
            await store.delete(Kind.TOURNAMENT_TABLE, table)
        return True

    def stop(self) -> None:
        self.directors.stop()
        self.workers.close()


def _tables_of(state: State) -> list[str]:
    if isinstance(state, Challenge):
        return [results.table_code(state, player) for player in state.under_way]
    return [table.table for round_ in state.uncleared() for table in round_.tables if table.table]
