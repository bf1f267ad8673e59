"""This process as Valkey and the other nodes know it: its connection, its lease and its clock."""

import asyncio
import itertools
import secrets
import time
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from functools import partial

import structlog

from ..interface import StoreError, StoreOptions
from . import migration, scripts, settings
from .address import Address, Ask, ask_on
from .link import Link
from .timings import Timings

logger = structlog.get_logger()

_REFUSALS = {
    b"newer": "its data was written by a newer release",
    b"foreign": "its data was written by another program",
    b"restored": "it has gone back to an old backup; start this node again",
}


class Node:
    link: Link

    def __init__(
        self, url: str, options: StoreOptions, timings: Timings, on_news: Callable[[bytes], None]
    ) -> None:
        self.address, self.timings = Address(url), timings
        self._options, self._on_news = options, on_news
        self.counts = {kind.name: 0 for kind in options.kinds}
        self.secret = secrets.token_bytes(32)
        """Ours to offer, until the first beat. A Valkey that comes back empty gets it again."""
        self.alive: frozenset[bytes] = frozenset()
        self.quiet: frozenset[bytes] = frozenset()
        """Those alive that have missed a few beats."""
        self._full = False
        # Each connection has a name and a lease of its own, so whatever an earlier one left in
        # a roster runs out by itself.
        self._process, self._numbers = secrets.token_hex(6), itertools.count(1)
        self._clock, self._clock_set_at, self._clock_may_run = 0.0, 0.0, 0.0

    def now(self) -> float:
        """It soon stops without a beat, so Valkey's absence ages no log and no node's lease."""
        return self._clock + min(time.monotonic() - self._clock_set_at, self._clock_may_run)

    def now_ms(self) -> int:
        return int(self.now() * 1000)

    async def connect(self) -> None:
        """Replaces `link` with one that is up and holds a lease, or raises `StoreError`."""
        name = f"{self._process}.{next(self._numbers)}"
        connection = self.address.connection()
        async with AsyncExitStack() as on_failure:
            on_failure.push_async_callback(connection.disconnect, nowait=True)
            try:
                await self._prepare(partial(ask_on, connection, self.timings.connect), name)
            except Exception as error:
                raise self.address.trouble(error) from None
            link = Link(
                self.address, connection, name.encode(), self._on_news, self.timings.silence
            )
            on_failure.push_async_callback(link.closed)
            on_failure.callback(link.drop, StoreError("no lease"))
            await self.beat(link)
            on_failure.pop_all()
        self.link = link

    async def beat(self, link: Link) -> bool:
        """Renews the lease. True if it had run out, so that rosters may have dropped us."""
        verdict, *state = await link.ask(self._beat_command(link, leaving=False))
        if not state:
            raise self.address.trouble(_REFUSALS[verdict])
        secret, clock_ms, lapsed, counts, alive, quiet = state
        self.secret = bytes.fromhex(secret.decode())
        self._clock, self._clock_set_at = max(self.now(), clock_ms / 1000), time.monotonic()
        self._clock_may_run = 0 if self._options.visiting else self.timings.quiet
        self.counts = dict(zip(self.counts, counts, strict=True))
        self.alive, self.quiet = frozenset(alive), frozenset(quiet)
        return bool(lapsed)

    async def probe(self) -> bool:
        """Whether an append would be stored. Only a full Valkey refuses and keeps the link."""
        try:
            await self.link.ask(scripts.PROBE())
        except StoreError as error:
            if self.link.up and not self._full:
                logger.error("store_failed", error=str(error))
            self._full = self.link.up
            return False
        if self._full:
            logger.info("store_recovered")
        self._full = False
        return True

    async def close(self) -> None:
        """Saves the clock and gives the lease back, so the others know that this node has gone."""
        with suppress(StoreError, TimeoutError):
            async with asyncio.timeout(self.timings.farewell):
                await self.link.ask(self._beat_command(self.link, leaving=True))
        self.link.drop(StoreError("the store is closed"))
        await self.link.closed()

    def _beat_command(self, link: Link, *, leaving: bool) -> scripts.Command:
        options, timings = self._options, self.timings
        return scripts.BEAT(
            *(link.name, self.secret.hex(), self.now_ms(), milliseconds(time.time())),
            *(milliseconds(timings.lease), milliseconds(timings.quiet)),
            *(int(options.visiting), int(leaving)),
            *(word for k in options.kinds for word in (k.name, milliseconds(options.keep(k)))),
        )

    async def _prepare(self, ask: Ask, name: str) -> None:
        if self._options.visiting:
            if (stored := await ask("GET", "whist:format")) is None:
                raise StoreError("it holds no Short Whist store")
            if stored in (b"1", b"2") or await ask("EXISTS", "whist:migrating"):
                raise StoreError("it has an earlier format; start this release's server on it")
        elif not self._clock:  # the first connection
            await settings.inspect(ask)
        for script in scripts.ALL:
            await ask("SCRIPT", "LOAD", script.source)
        while await ask(*migration.STEP()):
            pass
        await ask("SUBSCRIBE", f"whist:node:{name}")


def milliseconds(seconds: float) -> int:
    """At most some centuries, beyond which Lua would write the number with an exponent."""
    return max(1, round(min(seconds, 1e10) * 1000))
