"""Playing with strangers: `list_tables` and `find_table`."""

from whist_protocol import commands as c
from whist_protocol.open_tables import FindTable, ListTables, OpenTable, Tables
from whist_protocol.shapes import Bot

from ...config import Config
from ...names import read_name
from ...rates import TOO_FAST
from ...refusal import Refusal
from ...session.caller import Caller, Handlers
from ..service.open_tables import OpenTables
from .entering import Entering

# These are about the caller or the server, so the next table would answer the same.
_FINAL = ("rate_limited", "unavailable")
_MOST_TRIES = 5


def handlers(open_tables: OpenTables, entering: Entering, config: Config) -> Handlers:
    async def list_tables(caller: Caller, _: ListTables) -> Tables:
        caller.require_no_table()
        caller.address.questions.take(TOO_FAST)
        return Tables(await open_tables.recent() if config.listing else [])

    async def find_table(caller: Caller, wish: FindTable) -> None:
        name, program = read_name(wish.name), wish.program
        caller.require_no_table()
        entering.require_listing()
        caller.address.questions.take(TOO_FAST)
        async with open_tables.finding:
            for table in sorted(await open_tables.now(), key=_best_first)[:_MOST_TRIES]:
                try:
                    join = c.Join(table.table, name, program=program, id=wish.id)
                    return await entering.join(caller, join)
                except Refusal as refusal:
                    if refusal.code in _FINAL:
                        raise
            order = c.Create(
                name, wish.level, pace=wish.pace, listed=True, program=program, id=wish.id
            )
            return await entering.create(caller, order)

    return {ListTables: list_tables, FindTable: find_table}


def _best_first(table: OpenTable) -> tuple[bool, int]:
    """The game that everybody here knows, and then the table that is nearest to four people."""
    bots = sum(type(player) is Bot for player in table.seats.values())
    return table.settings.game != "short", bots
