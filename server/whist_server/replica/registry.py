"""A node's logs of one kind. Only those in use are in memory."""

from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from math import inf
from typing import Any, Generic, TypeVar

import structlog

from ..clock import Clock
from ..refusal import Refusal, damaged, store_down
from ..store.interface import Store, StoreError
from .codec import Codec, State
from .replica import Replica

logger = structlog.get_logger()

_Replica = TypeVar("_Replica", bound=Replica[Any, Any])
_WARN_EVERY = 60.0


class Registry(Generic[State, _Replica]):
    def __init__(
        self, codec: Codec[State, Any], store: Store, clock: Clock, make: Callable[[str], _Replica]
    ) -> None:
        self.kind, self._codec, self._store, self._clock = codec.kind, codec, store, clock
        self._make = make
        self.awake: dict[str, _Replica] = {}
        self._being_made, self._warned_at = 0, -inf

    def __getitem__(self, code: str) -> _Replica:
        """Wakes the log. Give it a move or hold it at once, or it goes back to sleep."""
        if code not in self.awake:
            replica = self.awake[code] = self._make(code)
            replica.wake(lambda: self.awake.pop(code))
        return self.awake[code]

    @contextmanager
    def held(self, code: str) -> Iterator[_Replica]:
        replica = self[code]
        replica.hold()
        try:
            yield replica
        finally:
            replica.release()

    async def read(self, code: str) -> State | None:
        """A copy of the log as it stands, which is neither woken nor kept for longer."""
        try:
            saved = await self._store.read(self.kind, code)
            return self._codec.load(code, saved)[0] if saved else None
        except StoreError:
            raise store_down() from None
        except (ValueError, LookupError, TypeError):
            raise damaged() from None

    async def look_at(self, code: str) -> State | None:
        """The same, but not a copy if the log is awake: read it before awaiting anything else."""
        if (replica := self.awake.get(code)) and replica.state:
            with suppress(Refusal):
                state: State = await replica.fresh()
                return state
        return await self.read(code)

    @asynccontextmanager
    async def space_for_one(self, most: int) -> AsyncIterator[None]:
        """Keeps a place in the store while a log is made, or many at once could overfill it."""
        if self._is_full(most):
            with suppress(StoreError):
                await self._store.make_room(self.kind)
        if self._is_full(most):
            if self._clock.monotonic() > self._warned_at + _WARN_EVERY:
                self._warned_at = self._clock.monotonic()
                logger.warning("store_full", kind=self.kind.name, limit=most)
            message = f"The server has no room for a new {self.kind.name}."
            raise Refusal("unavailable", message, "server_full")
        self._being_made += 1
        try:
            yield
        finally:
            self._being_made -= 1

    def stop(self) -> None:
        for replica in self.awake.values():
            replica.stop()

    def _is_full(self, most: int) -> bool:
        return self._store.count(self.kind) + self._being_made >= most
