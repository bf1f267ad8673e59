"""The four ways to a table. Each is for `async with`, whose end gives the seat back."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress

from msgspec.structs import replace

from whist_protocol import Layout, Rules, Seat
from whist_protocol import commands as c
from whist_protocol.shapes import Level, Pace, Settings

from .client import Client
from .errors import Disconnected, Refused
from .links import read_link
from .place import Place

_RETRY_FOR = 300.0
_LEAVING_SECONDS = 5


def create(
    address: str,
    name: str,
    *,
    level: Level = "normal",
    seat: Seat = "S",
    pace: Pace = "normal",
    wait: bool = False,
    honours: bool | None = None,
    deals: Sequence[Layout] = (),
    deal_code: str | None = None,
    retry_for: float = _RETRY_FOR,
    rules: Rules | None = None,
    partner: Level = "normal",
    any_game: bool = False,
    program: bool = False,
) -> AbstractAsyncContextManager[Client]:
    """Opens a table at the server, with bots in the other three seats."""
    order = c.Create(name, level, seat, pace, wait, honours, list(deals) or None, deal_code)
    order = replace(order, rules=rules, partner=partner, program=program)
    return _at_table(address, order, retry_for, any_game or bool(rules))


def join(
    link: str,
    name: str,
    *,
    seat: Seat | None = None,
    retry_for: float = _RETRY_FOR,
    any_game: bool = False,
    program: bool = False,
) -> AbstractAsyncContextManager[Client]:
    """Takes a bot's seat at the table of an invite link."""
    return _at_table(link, c.Join(_code(link), name, seat, program=program), retry_for, any_game)


def resume(
    link: str, token: str, *, retry_for: float = _RETRY_FOR, any_game: bool = False
) -> AbstractAsyncContextManager[Client]:
    """Returns to the seat of an earlier client, given its `link` and `token`."""
    return _at_table(link, c.Resume(_code(link), token), retry_for, any_game)


def watch(
    link: str, *, retry_for: float = _RETRY_FOR, any_game: bool = False
) -> AbstractAsyncContextManager[Client]:
    """Follows what is public at the table of an invite link."""
    return _at_table(link, c.Watch(_code(link)), retry_for, any_game)


def _require_short_whist(settings: Settings) -> None:
    """A program that doesn't ask for more was promised Short Whist, a suit and a turn-up."""
    if settings.game != "short" or settings.trumps:
        message = "This table plays another game. Pass any_game=True if your program knows it."
        raise Refused(message, "not_allowed", "client_too_old")


def _code(link: str) -> str:
    if code := read_link(link).code:
        return code
    raise ValueError(f"{link!r} is not an invite link, which ends in /t/ and a table's code.")


@asynccontextmanager
async def _at_table(
    link: str, command: c.Command, retry_for: float, any_game: bool
) -> AsyncIterator[Client]:
    place = Place(read_link(link), retry_for)
    await place.take(command, None if any_game else _require_short_whist)
    client = Client(place)
    try:
        if not any_game:  # a deal's code has rules of its own
            _require_short_whist(client.view.table.settings)
        yield client
    finally:
        try:
            # If the server can't be told, a stand-in plays the seat until the host frees it.
            with suppress(Refused, Disconnected, TimeoutError):
                async with asyncio.timeout(_LEAVING_SECONDS):
                    await client.send(c.Leave())
        finally:
            await client.close()
