"""Carries an order out on a runtime: a server's own, or one that is made for the purpose."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import msgspec
import structlog

from ..drives import entrants
from ..drives.state import Drive, DriveEntry
from ..live.codec import kind_of
from ..live.runtime import Runtime
from ..refusal import Refusal
from ..store.interface import Kind, StoreError
from ..table import seating
from ..table.draft import Draft
from ..tournament.state import State
from . import listing
from .mailbox import Mailbox
from .orders import AdminError, Close, Erase, ListTables, ListTournaments, Measure, Order

logger = structlog.get_logger()


async def take_orders(store: str, runtime: Runtime) -> None:
    """A server's part, until it is cancelled. On Valkey it has none."""
    if "://" not in store:
        await Mailbox(store).attend(partial(carry_out, runtime))


async def carry_out(runtime: Runtime, order: Order) -> bytes:
    """Returns the answer as JSON, or raises `AdminError`."""
    answer: object
    try:
        match order:
            case ListTables():
                answer = await listing.tables(runtime.store, order.codes)
            case ListTournaments():
                answer = await listing.tournaments(runtime.store)
            case Close():
                answer = await _close(runtime, order.code)
            case Erase():
                answer = await _erase(runtime, order)
            case Measure():
                answer = await listing.measures(runtime.store)
    except StoreError as error:
        raise AdminError(str(error)) from None
    except Refusal as refusal:
        raise AdminError(refusal.message) from None
    return msgspec.json.encode(answer)


async def _close(runtime: Runtime, code: str) -> str:
    """Says what it was."""
    store, kind = runtime.store, kind_of(code)
    if await store.read(Kind.TOURNAMENT, code):
        with _unless("table_damaged"):
            await runtime.tournaments.close_whole(code)
        await store.delete(Kind.TOURNAMENT, code)
        logger.info("operator_closed", tournament=code)
        return "tournament"
    if not await store.read(kind.stored_as, code):
        raise AdminError(f"there is no table or tournament {code}")
    with _unless("table_damaged"):
        table = await kind.read(store, code)
        if table and table.tournament and await store.read(Kind.TOURNAMENT, table.tournament):
            raise AdminError(
                f"{code} would be made again; close its tournament, {table.tournament}"
            )
        for occupant in table.occupants.values() if table else ():
            if occupant.player:
                await runtime.players.collect(occupant.player, code)
    await store.delete(kind.stored_as, code)
    logger.info("operator_closed", table=code)
    return "table"


async def _erase(runtime: Runtime, order: Erase) -> bool:
    """Says whether there was a player behind the seat: a program need not have one."""
    code, seat = order.table, order.seat
    table = await kind_of(code).read(runtime.store, code)
    if not table or seat not in table.occupants or table.public.seats[seat].name != order.name:
        raise AdminError("the seat has changed hands meanwhile; nobody was erased")
    occupant = table.occupants[seat]

    def leave(draft: Draft) -> None:
        if found := draft.table.seat_of(occupant.token_hash):
            seating.leave(draft, found)

    def leave_drive(state: State) -> DriveEntry | None:
        if isinstance(state, Drive) and state.phase != "finished":
            entrant = state.entrant_of(occupant.player)
            return entrants.remove(state, entrant) if entrant else None
        return None

    if occupant.player:
        with _unless("unknown_key"):
            await runtime.players.erase(occupant.player)
    if not table.tournament:
        await runtime.players.at_table(code, leave)
    elif table.public.settings.tournament == "drive":  # whose director says who sits
        await runtime.tournaments.directors[table.tournament].ask(leave_drive)
    else:  # a challenge's table is theirs alone
        await runtime.store.delete(Kind.TOURNAMENT_TABLE, code)
    logger.info("operator_erased", table=code, seat=seat)
    return bool(occupant.player)


@contextmanager
def _unless(reason: str) -> Iterator[None]:
    """Passes over a step that is refused for this reason."""
    try:
        yield
    except Refusal as refusal:
        if refusal.reason != reason:
            raise
