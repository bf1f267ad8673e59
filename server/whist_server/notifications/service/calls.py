"""Calling one player, in each of their browsers."""

import asyncio
from collections.abc import Coroutine
from functools import partial
from typing import Protocol

import msgspec
import structlog

from ...clock import Clock
from ...players.service.players import Players
from ...players.state.player import Entry, Player
from ...players.state.subscriptions import Subscription
from ...refusal import Refusal, unless
from ...store.interface import StoreError
from .. import decide
from ..decide import Call, Kind
from .wording import message

logger = structlog.get_logger()

# A call that comes late is no longer true. For the same reason, one that fails isn't sent again.
_SECONDS_TO_LIVE: dict[Kind, int] = {"waiting": 600, "turn": 60, "ready": 60, "round": 120}
_MOST_UNDER_WAY = 5000


class Sender(Protocol):
    """It needs sockets and cryptography, so a node is handed it."""

    async def public_key(self) -> str: ...

    async def send(self, to: Subscription, text: bytes, seconds_to_live: int) -> bool:
        """False if the subscription has ended for good."""

    def close(self) -> None: ...


class Calls:
    def __init__(self, players: Players, sender: Sender, clock: Clock) -> None:
        self._players, self._sender, self._clock = players, sender, clock
        self._under_way: dict[asyncio.Task[None], None] = {}

    def start(self, work: Coroutine[None, None, None]) -> None:
        """Nothing waits for it, and its failure is its own."""
        if len(self._under_way) >= _MOST_UNDER_WAY:
            work.close()
            return
        task = asyncio.create_task(work)
        self._under_way[task] = None
        task.add_done_callback(self._ended)

    def is_due_here(self, player_id: str, call: Call) -> bool:
        """For a player whose log is in memory, this costs nothing."""
        log = self._players.logs.awake.get(player_id)
        if not (log and log.is_open and log.state and log.state.subscriptions):
            return False
        return not log.is_looking and bool(decide.make_call(log.state, call, self._clock.age()))

    async def call(self, player_id: str, call: Call, *, even_if_looking: bool = False) -> None:
        logs, entry = self._players.logs, None

        def make_call(player: Player) -> Entry | None:
            nonlocal entry
            wanted = even_if_looking or not log.is_looking
            entry = decide.make_call(player, call, self._clock.age()) if wanted else None
            return entry

        with unless("unknown_key", "table_damaged"):
            awake = logs.awake.get(player_id)
            known = (awake and awake.state) or await logs.read(player_id)
            if known and decide.make_call(known, call, self._clock.age()):
                with logs.held(player_id) as log:
                    player = await log.ask(make_call)
                for subscription in player.subscriptions if entry else ():
                    self.start(self._send(player_id, subscription, call))

    async def _send(self, player_id: str, to: Subscription, call: Call) -> None:
        text = msgspec.json.encode(message(call, to.language))
        if not await self._sender.send(to, text, _SECONDS_TO_LIVE[call.kind]):
            await self._players.tell(player_id, partial(decide.unsubscribe, endpoint=to.endpoint))

    def _ended(self, task: asyncio.Task[None]) -> None:
        del self._under_way[task]
        error = None if task.cancelled() else task.exception()
        if error and not isinstance(error, Refusal | StoreError):
            logger.error("call_failed", exc_info=error)

    def stop(self) -> None:
        for task in self._under_way:
            task.cancel()
        self._sender.close()
