"""Refuses what a device can't do, before the features see it."""

from collections.abc import Awaitable, Callable, Collection

from whist_protocol import commands as c
from whist_protocol import practice
from whist_protocol.players import DeviceLink

from ..refusal import not_allowed
from ..session.caller import Caller, Handlers
from ..study import deal_code
from ..tables.handlers.entering import read_code
from ..tables.state import Table


def guards(
    levels: Collection[str], searches: bool, read_table: Callable[[str], Awaitable[Table | None]]
) -> Handlers:
    def require(*asked: str | None) -> None:
        if any(level and level not in levels for level in asked):
            raise not_allowed("level_not_here", "Bots of that level can't play on this device.")

    def set_levels(_: Caller, order: c.Create | c.Configure) -> c.Command:
        if isinstance(order, c.Create) and order.deal_code is not None:
            deal = deal_code.decode(order.deal_code)
            require(deal.level, deal.partner)
        else:
            require(order.level, order.partner)
        return order

    async def come_back(_: Caller, command: c.Resume | c.Join) -> c.Command:
        """The search may have been removed since."""
        if table := await read_table(read_code(command.table)):
            require(table.public.settings.level, table.public.settings.partner)
        return command

    def refuse(*_: object) -> None:
        raise not_allowed("needs_server", "That needs a server.")

    analysing = [c.AskAnalysis, practice.Practise, practice.AskWeakSpots, practice.TryCard]
    refused = [*analysing, c.AskInvite, DeviceLink, *([] if searches else [c.AskPar])]
    return {
        c.Create: set_levels,
        c.Configure: set_levels,
        c.Resume: come_back,
        c.Join: come_back,
        **dict.fromkeys(refused, refuse),
    }
