"""Carries an order out, on a server's own node or on one that is made for the purpose."""

from dataclasses import dataclass

import msgspec
import structlog

from .. import kinds
from ..clubs.service.clubs import Clubs
from ..players.service.spreading import Spreading
from ..refusal import Refusal, unless
from ..replica.erasing import erasing
from ..store.interface import Store, StoreError
from ..tables.service.tables import Tables
from ..tournaments.service import Tournaments
from . import listing
from .mailbox import Mailbox
from .orders import AdminError, Close, Erase, ListClubs, ListTables, ListTournaments, Measure, Order

logger = structlog.get_logger()


@dataclass(frozen=True, slots=True)
class Operator:
    store: Store
    tables: Tables
    tournaments: Tournaments
    clubs: Clubs
    spreading: Spreading

    async def take_orders(self, where: str) -> None:
        """A server's part, until it is cancelled. On Valkey it has none."""
        if "://" not in where:
            await Mailbox(where).attend(self.carry_out)

    async def carry_out(self, order: Order) -> bytes:
        """Returns the answer as JSON, or raises `AdminError`."""
        answer: object
        try:
            match order:
                case ListTables():
                    answer = await listing.tables(self.store, self.tables, order)
                case ListTournaments():
                    answer = await listing.tournaments(self.store, self.tournaments)
                case ListClubs():
                    answer = await listing.clubs(self.store, self.clubs)
                case Close():
                    with erasing():
                        answer = await self._close(order.code)
                case Erase():
                    with erasing():
                        answer = await self._erase(order)
                case Measure():
                    answer = await listing.measures(self.store)
        except StoreError as error:
            raise AdminError(str(error)) from None
        except Refusal as refusal:
            raise AdminError(refusal.message) from None
        return msgspec.json.encode(answer)

    async def _close(self, code: str) -> str:
        """Says what it was."""
        store, rooms = self.store, await self.tables.rooms_with(code)
        if await store.existing(kinds.TOURNAMENT, [code]):
            with unless("table_damaged"):
                await self.tournaments.close(code)
            await store.delete(kinds.TOURNAMENT, code)
            logger.info("operator_closed", tournament=code)
            return "tournament"
        if await store.existing(kinds.CLUB, [code]):
            await store.delete(kinds.CLUB, code)
            logger.info("operator_closed", club=code)
            return "club"
        if not await store.existing(rooms.kind, [code]):
            raise AdminError(f"there is no table, tournament or club {code}")
        with unless("table_damaged"):
            owner = (table := await rooms.read(code)) and table.tournament
            if owner and await store.existing(kinds.TOURNAMENT, [owner]):
                raise AdminError(f"{code} would be made again; close its tournament, {owner}")
        await rooms.delete(code)
        logger.info("operator_closed", table=code)
        return "table"

    async def _erase(self, order: Erase) -> bool:
        """Says whether there was a player behind the seat: a program need not have one."""
        code, seat, rooms = order.table, order.seat, await self.tables.rooms_with(order.table)
        table = await rooms.read(code)
        if not table or seat not in table.occupants or table.public.seats[seat].name != order.name:
            raise AdminError("the seat has changed hands meanwhile; nobody was erased")
        occupant = table.occupants[seat]
        if player := occupant.playing_as:
            with unless("unknown_key"):
                await self.spreading.erase(player)
        await rooms.erase(code, player, occupant.person)
        logger.info("operator_erased", table=code, seat=seat)
        return bool(player)
