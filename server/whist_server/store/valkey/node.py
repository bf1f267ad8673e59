"""This process as Valkey and the other nodes know it: its connection, and its lease."""

import asyncio
import itertools
import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from redis.asyncio.connection import Connection

from ..interface import FORMAT, StoreError, StoreOptions
from . import keys, scripts, settings
from .address import Address
from .link import Link, call
from .timings import Timings


class Node:
    link: Link

    def __init__(
        self,
        address: Address,
        options: StoreOptions,
        timings: Timings,
        on_news: Callable[[bytes], None],
    ) -> None:
        self._address, self.timings, self._on_news = address, timings, on_news
        self.keep_ms, self.lease_ms = _ms(options.keep_seconds), _ms(timings.lease)
        self.beat_seconds = min(timings.beat, options.keep_seconds / 8)
        self.touch_seconds = min(timings.touch, options.keep_seconds / 8)
        self.tables = 0
        self.alive: frozenset[bytes] = frozenset()
        self.quiet: frozenset[bytes] = frozenset()
        """Those alive that have missed a few beats."""
        # Each connection has a name and a lease of its own, so whatever an earlier one left in
        # a roster runs out by itself.
        self._process, self._numbers = secrets.token_hex(6), itertools.count(1)
        self._known = False

    async def connect(self) -> None:
        """Replaces `link` with one that is up and holds a lease, or raises `StoreError`."""
        name = f"{self._process}.{next(self._numbers)}"
        connection = await self._subscribed(name)
        link = Link(self._address, connection, name.encode(), self._on_news, self.timings.silence)
        try:
            await self.beat(link)
        except BaseException:
            link.drop(StoreError("no lease"))
            await link.closed()
            raise
        self.link, self._known = link, True

    async def beat(self, link: Link) -> bool:
        """Renews the lease. True if it had run out, so that rosters may have dropped us."""
        shared = (keys.FORMAT, keys.LEASES, keys.TABLES)
        spans = (self.keep_ms, self.lease_ms, _ms(self.timings.quiet))
        command = call(scripts.BEAT, shared, FORMAT, link.name, *spans, int(self._known))
        stored, *state = await link.ask(*command)
        if not state:
            whose = "a newer release" if stored.isdigit() else "another program"
            raise self._address.trouble(f"its data was written by {whose}")
        lapsed, self.tables, alive, quiet = state
        self.alive, self.quiet = frozenset(alive), frozenset(quiet)
        return bool(lapsed)

    async def close(self) -> None:
        """Without its lease, the others notice at their next beat that this node has gone."""
        with suppress(StoreError, TimeoutError):
            async with asyncio.timeout(self.timings.farewell):
                await self.link.ask(b"ZREM", keys.LEASES, self.link.name)
        self.link.drop(StoreError("the store is closed"))
        await self.link.closed()

    async def _subscribed(self, name: str) -> Connection:
        connection = self._address.connection()
        ask = partial(_ask, connection)
        try:
            async with asyncio.timeout(self.timings.connect):
                await connection.connect()  # type: ignore[no-untyped-call]
                if not self._known:
                    await settings.inspect(ask)
                for script in scripts.ALL:
                    await ask("SCRIPT", "LOAD", script.source)
                await ask("SUBSCRIBE", keys.CHANNEL + name)
        except BaseException as error:
            await connection.disconnect(nowait=True)
            if isinstance(error, Exception):
                raise self._address.trouble(error) from None
            raise
        return connection


async def _ask(connection: Connection, *command: str) -> Any:
    await connection.send_command(*command)
    return await connection.read_response(push_request=True)


def _ms(seconds: float) -> int:
    """At most some centuries, beyond which Lua would write the number with an exponent."""
    return max(1, round(min(seconds, 1e10) * 1000))
