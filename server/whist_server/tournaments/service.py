"""A node's tournaments, of every format: opening and closing them, and what they hear of."""

import operator
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial, reduce
from typing import Any

from msgspec.structs import replace

from whist_protocol.players import Me
from whist_protocol.tournaments import MyTournament

from .. import kinds
from ..clock import Clock
from ..config import Config
from ..players import decide
from ..players.service.players import Players
from ..players.state.history import Result
from ..players.state.player import Player
from ..refusal import Refusal, unknown_tournament, unless
from ..replica import DUE, Backlog, Codec, Registry, read_records
from ..store.interface import Store
from ..tables.service.tables import DealEnded, Tables
from ..tables.state import Table
from .format import Director, Format, Summary, TournamentState
from .live import SUMMARY, LiveTournament


class Tournaments:
    def __init__(
        self,
        store: Store,
        config: Config,
        clock: Clock,
        tables: Tables,
        players: Players,
        backlog: Backlog,
        formats: Sequence[Format],
    ) -> None:
        self._store, self._tables, self._players = store, tables, players
        self.formats = {each.name: each for each in formats}
        self._by_type = by_type = {each.state_type: each for each in formats}
        states = reduce(operator.or_, by_type)
        entries = reduce(operator.or_, (each.entry_type for each in formats))
        codec = Codec[TournamentState, Any](kinds.TOURNAMENT, states, entries, unknown_tournament)
        self.settling = backlog.add(DUE, kinds.TOURNAMENT, self._settle)
        settle = self.settling.start

        def wake(code: str) -> LiveTournament:
            return LiveTournament(codec, code, store, clock, by_type, config.retry, settle)

        self.logs = Registry[TournamentState, LiveTournament](codec, store, clock, wake)

    async def open(self, code: str, new: TournamentState) -> None:
        """It does nothing if the code has a tournament already."""
        first = self._by_type[type(new)].entry_type()
        await self.logs[code].ask(lambda state: first if state is new else None, new)

    async def close(self, code: str) -> bool:
        """Everybody there gets `left`. Says whether there was such a tournament.

        Its own log goes first, so that no director makes the tables again.
        """
        state, rooms = await self.logs.read(code), self._tables.directed
        if state is None:
            return False
        tables = set(self._by_type[type(state)].table_codes(state))
        for each in await self._store.in_use(rooms.kind):
            found = await rooms.read(each)
            tables |= {each} if found and found.tournament == code else set()
        await self._store.delete(kinds.TOURNAMENT, code)
        for each in sorted(tables):
            await rooms.delete(each)
        return True

    # What tables tell

    def table_changed(self, table: Table) -> None:
        if live := self.logs.awake.get(table.tournament or ""):
            live.table_changed(table)

    async def deal_ended(self, ended: DealEnded) -> None:
        if code := ended.table.tournament:
            await self._direct(code, lambda director: director.deal_ended(ended))

    # What players tell and ask

    async def still_mention(self, codes: Sequence[str], player: str) -> set[str]:
        return await self._store.existing(kinds.TOURNAMENT, codes)

    async def rename(self, code: str, player: str, name: str) -> None:
        await self._direct(code, lambda director: director.rename(player, name))

    async def void_tokens(self, code: str, player: str, key_version: int) -> None:
        """Its tables take no guests, and every token is checked against its player's key."""

    async def erase(self, code: str, player: str) -> None:
        await self._direct(code, lambda director: director.erase(player))

    async def add_to_me(self, player_id: str, player: Player, me: Me) -> Me:
        """The stored results, with the names and counts that only the tournaments keep."""
        codes = [code for code, each in player.history.tournaments.items() if not each.line.expired]
        keys = [(code, SUMMARY) for code in codes]
        found = await read_records(self._store, kinds.TOURNAMENT, keys, Summary)
        summaries = dict(zip(codes, found, strict=True))
        stale = [code for code, summary in summaries.items() if not summary or summary.stale]
        for code in stale:
            with suppress(Refusal):  # it is shown as it last stood
                if not await self.refresh(code, player_id):
                    await self._players.tell(player_id, partial(decide.note_expired, code=code))
        if stale:
            player = await self._players.logs[player_id].fresh()
        results = reversed(player.history.tournaments.items())
        lines = [_shown(result, summaries.get(code), player_id) for code, result in results]
        return replace(me, tournaments=lines)

    async def refresh(self, code: str, player: str) -> bool:
        """Brings a player's result up to date. Says whether the tournament is still there."""
        live = self.logs.awake.get(code)
        exists = bool((live and live.state) or await self._store.existing(kinds.TOURNAMENT, [code]))
        if exists:
            await self._direct(code, lambda director: director.record(player))
        return exists

    async def _settle(self, code: str) -> None:
        with unless("unknown_table"), self.logs.held(code) as live:
            await live.fresh()
            if live.log.leads:
                await live.director.settle()

    async def _direct(self, code: str, step: Callable[[Director], Awaitable[None]]) -> None:
        """In a tournament that may have gone."""
        with unless("unknown_table", "table_damaged"), self.logs.held(code) as live:
            await live.fresh()
            await step(live.director)


def _shown(result: Result, summary: Summary | None, player: str) -> MyTournament:
    line = result.line
    if summary is None:
        return line
    line = replace(line, players=summary.players, organiser=summary.organiser)
    if summary.finished is None:
        return line
    others = summary.players - (line.tricks is not None or player in dict(summary.finished))
    return replace(
        line,
        finished=[name for who, name in summary.finished if who != player][-3:],
        unseen=max(0, others - result.seen),
        rematch=summary.rematch,
    )
