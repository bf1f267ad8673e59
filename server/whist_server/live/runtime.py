"""All that a node's connections share."""

import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from random import Random

import structlog

from .. import codes
from ..config import Config
from ..metrics import Metrics
from ..refusal import Refusal
from ..replica import Registry
from ..store.interface import Kind, Store, StoreError
from ..workers.analyst import Analyst
from ..workers.pool import Pools
from ..workers.thinker import Thinker
from .directing.tournaments import Tournaments
from .invites import Addresses
from .open_tables import OpenTables
from .players import Players
from .room import Room

logger = structlog.get_logger()

_WARN_EVERY = 60.0


class Runtime:
    def __init__(
        self, store: Store, config: Config, pools: Pools, rng: Random | None = None
    ) -> None:
        self.store, self.config, self.rng = store, config, rng or codes.SecureRandom()
        self.metrics = metrics = Metrics()
        self.thinker, self.analyst = Thinker(metrics, pools.search), Analyst(pools.analysis)
        self.addresses = Addresses()
        self.rooms = Registry(lambda code: Room(code, self))
        self.players = Players(self)
        self.tournaments = Tournaments(self, pools.challenges)
        self.open_tables = OpenTables(self)
        self._being_made: Counter[Kind] = Counter()
        self._warned_at: dict[Kind, float] = {}
        metrics.tables.set_function(lambda: len(self.rooms.awake))
        metrics.stored_tables.set_function(lambda: store.count(Kind.TABLE))

    @asynccontextmanager
    async def space_for_one(self, kind: Kind, most: int) -> AsyncIterator[None]:
        """Keeps a place in the store while a log is made, or many at once could overfill it."""
        if self._is_full(kind, most):
            with suppress(StoreError):
                await self.store.make_room(kind)
        if self._is_full(kind, most):
            if time.monotonic() > self._warned_at.get(kind, -_WARN_EVERY) + _WARN_EVERY:
                self._warned_at[kind] = time.monotonic()
                logger.warning("store_full", kind=kind, limit=most)
            raise Refusal("unavailable", f"The server has no room for a new {kind}.", "server_full")
        self._being_made[kind] += 1
        try:
            yield
        finally:
            self._being_made[kind] -= 1

    def close(self) -> None:
        self.tournaments.stop()
        self.rooms.stop()
        self.players.stop()
        self.thinker.close()
        self.analyst.close()

    def _is_full(self, kind: Kind, most: int) -> bool:
        return self.store.count(kind) + self._being_made[kind] >= most
