"""A place at a table, kept across dropped connections, and the view from it."""

import asyncio
import random
import time
from collections.abc import Callable, Iterator
from copy import deepcopy

from whist_protocol import Snapshot, View
from whist_protocol import answers as a
from whist_protocol import commands as c
from whist_protocol.events import Event
from whist_protocol.shapes import Settings

from .connection import Connection
from .errors import Disconnected, Refused, may_pass
from .frames import Message, Skipped
from .links import Link

Admit = Callable[[Settings], None]

_ENTRY_SECONDS = 30
_GONE = {"bad_token": "removed", "unknown_table": "table_gone"}
_FAREWELLS = {
    "left": "The client has left its table.",
    "closed": "The client is closed.",
    "removed": "The seat is no longer yours.",
    "replaced": "Somebody else has taken the seat.",
    "table_damaged": "The server can't read the table just now. The token stays good.",
    "table_gone": "The table no longer exists.",
}


class Place:
    joined: a.Joined
    view: View
    _connection: Connection

    def __init__(self, link: Link, retry_for: float) -> None:
        self.link, self._retry_for = link, retry_for
        self.news: asyncio.Queue[Event | Snapshot | None] = asyncio.Queue()
        """None marks the end."""
        self.ended: Disconnected | None = None
        self._greeted = self._lost = False
        self._changed = asyncio.Event()

    async def take(self, command: c.Command, admit: Admit | None = None) -> None:
        """`admit` sees the table's settings before anybody sits down, and may raise."""
        await self._enter(command, admit)
        self._keeper = asyncio.create_task(self._keep())

    async def connection(self) -> Connection:
        """Waits for one, if the last has dropped."""
        while not self.ended and not self._connection.open:
            self._changed.clear()
            await self._changed.wait()
        if self.ended:
            raise self.ended
        return self._connection

    async def wait_ended(self) -> Disconnected:
        while not self.ended:
            self._changed.clear()
            await self._changed.wait()
        return self.ended

    async def close(self) -> None:
        self._end("closed")
        self._keeper.cancel()
        await asyncio.wait([self._keeper])
        await self._connection.close()

    def pauses(self) -> Iterator[float]:
        """The waits between tries; uneven, so that a restarted server isn't met by all at once."""
        deadline, pause = time.monotonic() + self._retry_for, 0.05
        while time.monotonic() < deadline:
            yield pause * random.uniform(0.5, 1)
            pause = min(2 * pause, 3)

    async def _enter(self, command: c.Command, admit: Admit | None = None) -> None:
        connection = await Connection.to(self.link, self._hear)
        self._greeted = self._lost = False
        try:
            async with asyncio.timeout(_ENTRY_SECONDS):
                if admit and isinstance(command, c.Join | c.Resume | c.Watch):
                    lobby = await connection.call(c.Peek(command.table))
                    if isinstance(lobby, a.Lobby):
                        admit(lobby.settings)
                await connection.call(command)
            if not self._greeted:
                raise Disconnected("This client can't read that server's tables.", "unreachable")
        except BaseException as error:
            connection.abort()
            if isinstance(error, TimeoutError):
                raise Disconnected(f"{self.link.home} does not answer.", "unreachable") from None
            raise
        self._connection = connection
        if self._lost:
            connection.abort()
        self._changed.set()

    async def _keep(self) -> None:
        try:
            while not self.ended:
                await self._connection.wait_closed()
                await self._come_back()
        finally:
            self._end("unreachable")

    async def _come_back(self) -> None:
        code, token = self.joined.table, self.joined.token
        for pause in self.pauses():
            if self.ended:
                return
            await asyncio.sleep(pause)
            try:
                await self._enter(c.Resume(code, token) if token else c.Watch(code))
            except Refused as refusal:
                if not may_pass(refusal):
                    self._end(_GONE.get(refusal.code) or refusal.reason or refusal.code)
            except Disconnected:
                continue
            else:
                return
        self._end("unreachable")

    def _hear(self, message: Message) -> None:
        match message:
            case a.Joined():
                self.joined = message
            case Snapshot():
                self._start_again(message)
            case a.Left():
                self._end(message.reason)
            case _ if isinstance(message, Event | Skipped) and self._greeted and not self._lost:
                self._follow(message)

    def _start_again(self, snapshot: Snapshot) -> None:
        if not hasattr(self, "joined"):
            return
        if hasattr(self, "view"):  # the same object, since the program may hold on to it
            self.view.seat, self.view.table = self.joined.seat, snapshot
        else:
            self.view = View(self.joined.seat, snapshot)
        self._greeted = True
        self.news.put_nowait(deepcopy(snapshot))

    def _follow(self, event: Event | Skipped) -> None:
        if event.seq != self.view.table.seq + 1:
            self._lose_track()
        elif isinstance(event, Skipped):
            self.view.table.seq = event.seq
        else:
            self.news.put_nowait(event)
            try:
                self.view.apply(event)
            except LookupError:  # it builds on an event that was skipped
                self._lose_track()

    def _lose_track(self) -> None:
        """Only a new snapshot can put the view right, and a new connection brings one."""
        self._lost = True
        if hasattr(self, "_connection"):
            self._connection.abort()

    def _end(self, reason: str) -> None:
        if self.ended is None:
            lost = f"The table at {self.link.home} is out of reach ({reason})."
            self.ended = Disconnected(_FAREWELLS.get(reason, lost), reason)
            self.news.put_nowait(None)
            self._changed.set()
