"""Puts each finished deal into its players' records, and then its par."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from whist_protocol.cards import SEATS, Seat, side_of

from ... import kinds
from ...codes import person_id
from ...refusal import busy, unless
from ...replica import Backlog, encode
from ...store.interface import Store
from ...study.finished_deal import FinishedDeal
from ...study.par import par
from ...tables.log import deal_key, read_deals
from ...tables.service.tables import DealEnded
from ...workers.analyst import Analyst
from .. import decide
from ..log import PAR_DUE
from ..state.player import Entry, Player
from .players import Players


class Records:
    def __init__(self, store: Store, players: Players, analyst: Analyst, backlog: Backlog) -> None:
        self._store, self._players, self._analyst = store, players, analyst
        self.pars = backlog.add(PAR_DUE, kinds.PLAYER, self._add_pars)

    async def deals(self, player_id: str, numbers: Sequence[int]) -> list[FinishedDeal | None]:
        return await read_deals(self._store, kinds.PLAYER, player_id, numbers)

    async def deal_ended(self, ended: DealEnded) -> None:
        deal = ended.deal
        named = sorted({*deal.people.values(), *deal.player_ids.values()})

        async def warn(player: str) -> bool:
            others = [(kinds.PLAYER.name, each) for each in deal.player_ids.values()]
            mentions = [each for each in others if each[1] != player]
            return await self._players.tell(player, partial(decide.mention, mentions=mentions))

        # Each learns first whose records will name them. One who is erased by now is left out.
        for player in named[:] if len(named) > 1 else ():
            if not await warn(player):
                deal = deal.without_player(player)
                named.remove(player)
        cards = encode(deal)

        async def add(seat: Seat, player_id: str) -> None:
            def move(player: Player) -> Entry | None:
                companions = [each for each in named if each != player_id]
                entry = decide.add_deal(
                    player, ended.code, deal, seat, companions, ended.table.tournament
                )
                return entry and replace(entry, records={deal_key(player.record.deals + 1): cards})

            if await self._players.tell(player_id, move):
                self.pars.start(player_id)

        await asyncio.gather(*(add(seat, each) for seat, each in deal.player_ids.items()))

    async def add_from_device(
        self, player_id: str, code: str, deal: FinishedDeal, seat: Seat
    ) -> None:
        def move(player: Player) -> Entry | None:
            entry = decide.add_device_deal(player, code, deal, seat)
            copy: dict[str, bytes | None] = {deal_key(player.record.deals + 1): encode(deal)}
            return entry and replace(entry, records=copy)

        await self._players.ask(player_id, move)
        self.pars.start(player_id)

    async def _add_pars(self, player_id: str) -> None:
        with unless("unknown_key"), self._players.logs.held(player_id) as log:
            for number, seat in list((await log.fresh()).record.without_par.items()):
                if deal := (await self.deals(player_id, [number]))[0]:
                    worth = (await self._analyst.answer(par, deal)).tricks[side_of(seat)]
                    await log.ask(partial(decide.add_par, number=number, deal=deal, worth=worth))

    # Others' records as logs that mention a player

    async def still_mention(self, codes: Sequence[str], player: str) -> set[str]:
        found = set()
        for code in codes:
            with unless("table_damaged"):
                other = await self._players.logs.read(code)
                found |= {code} if other and player in other.companions else set()
        return found

    async def rename(self, code: str, player: str, name: str) -> None:
        """A past deal keeps the names that it was played under."""

    async def void_tokens(self, code: str, player: str, key_version: int) -> None:
        """A record holds none."""

    async def erase(self, code: str, player: str) -> None:
        with unless("unknown_key", "table_damaged"), self._players.logs.held(code) as log:
            state = await log.fresh()
            companions, numbers = dict(state.companions), state.record.kept()
            found = list(zip(numbers, await self.deals(code, numbers), strict=True))
            # A copy of stored format 2 knows them only as a person at some table.
            people = {person_id(table, player) for table in state.visits}
            deals = {n: deal.without_player(player).without(people) for n, deal in found if deal}
            if player in companions or deals != {n: deal for n, deal in found if deal}:
                await log.ask(_forgetting(player, companions, deals))


def _forgetting(
    gone: str, companions: dict[str, int], deals: dict[int, FinishedDeal]
) -> Callable[[Player], Entry]:
    def move(player: Player) -> Entry:
        if companions.keys() - player.companions.keys():  # another has rewritten what was read
            raise busy()
        kept = {number: deals[number] for number in player.record.kept() if number in deals}
        names = {n: {seat: deal.seats[seat].name for seat in SEATS} for n, deal in kept.items()}
        records = {deal_key(number): encode(deal) for number, deal in kept.items()}
        return Entry(forgotten=(gone, names), records=dict(records))

    return move
