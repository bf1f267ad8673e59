"""Opens a node on the device's rows, and connects pages to it. It knows nothing of JavaScript."""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from random import Random
from typing import TypeVar

import msgspec

from whist_protocol.answers import Error
from whist_protocol.players import Hello, Me

from ..config import Config
from ..kinds import KINDS
from ..node import Node
from ..session.limits import Address
from ..session.session import Session
from ..store.device import DeviceStore, Rows, Save
from ..store.interface import StoreOptions
from ..workers.pool import InProcess, Pools
from .guards import guards
from .outbox import outbox_rows

_Result = TypeVar("_Result")

# All of the store is read at each start, so it is kept small.
_CONFIG = Config(listing=False, rate_limits=False, max_seats_per_player=20, max_tables=30)


class _Port:
    """A connection that is never slow and never lost."""

    def __init__(self, post: Callable[[str], object]) -> None:
        self._post = post

    def send(self, frame: bytes) -> None:
        self._post(frame.decode())

    def probe(self) -> None: ...

    def pause_reading(self) -> None: ...

    def resume_reading(self) -> None: ...


class _NotYet(InProcess):
    """Without the search a deal's par stays due, and is found at a start that has it."""

    async def run(self, work: Callable[[], _Result]) -> _Result:
        never: asyncio.Future[_Result] = asyncio.get_running_loop().create_future()
        return await never


class Device:
    def __init__(
        self, rows: Rows, save: Save, levels: Collection[str], rng: Random | None = None
    ) -> None:
        def save_all(changes: dict[str, bytes | None]) -> Awaitable[bool]:
            more = outbox_rows(changes, self._store.now()) if self._has_outbox else {}
            return save(changes | more)

        self._has_outbox = False
        self._store: DeviceStore = DeviceStore(rows, save_all, StoreOptions(KINDS))
        self._key = bytes(rows["key"]).decode() if "key" in rows else None
        searches = "hard" in levels
        self.node: Node = Node(
            self._store,
            _CONFIG,
            Pools() if searches else Pools(analysis=_NotYet()),
            rng=rng,
            guards=guards(levels, searches, lambda code: self.node.tables.ordinary.read(code)),
        )

    def keep_deals_for_the_server(self) -> None:
        self._has_outbox = True

    async def start(self) -> None:
        """Makes the device's one player, if there is none yet."""
        if self._key:
            return
        answers: asyncio.Queue[str] = asyncio.Queue()
        session = self.connect(answers.put_nowait)
        session.receive(msgspec.json.encode(Hello()))
        (me,) = msgspec.json.decode(await answers.get(), type=list[Me | Error])
        session.close()
        assert isinstance(me, Me), me
        self._key = me.key
        await self._store.add_row("key", me.key.encode())

    def connect(self, post: Callable[[str], object]) -> Session:
        """A `hello` with no key is that player's, as it is by a server's cookie."""
        return self.node.connect(_Port(post), Address(_CONFIG, self.node.clock), self._key)
