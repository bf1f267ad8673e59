"""One WebSocket, on which each command is matched with its outcome.

An answer or an error repeats its command's `id`. Many commands have neither, so each is followed
by a `ping`, whose `pong` says that it has taken effect.
"""

import asyncio
import itertools
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import urlsplit

import msgspec
from msgspec.structs import replace
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException

from whist_protocol import answers as a
from whist_protocol import commands as c
from whist_protocol.bases import BaseAnswer

from .errors import Disconnected, Refused
from .frames import Message, read_frame
from .links import Link

_PING = c.Ping(id="ping")
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


@dataclass(slots=True)
class _Call:
    id: int
    command: c.Command
    reply: a.Answer | None = None
    finished: bool = False
    over: asyncio.Event = field(default_factory=asyncio.Event)


class Connection:
    def __init__(self, socket: ClientConnection, hear: Callable[[Message], None]) -> None:
        """`hear` gets every message that is not one command's answer."""
        self._socket, self._hear = socket, hear
        self._ids = itertools.count(1)
        self._calls: deque[_Call] = deque()
        self._late: list[_Call] = []  # those whose answer comes after their `pong`
        # A queue, so that cancelling a call can't part a command from its ping.
        self._outbox: asyncio.Queue[bytes] = asyncio.Queue()
        self._writer = asyncio.create_task(self._write())
        self._reader = asyncio.create_task(self._read())
        self.open = True

    @classmethod
    async def to(cls, link: Link, hear: Callable[[Message], None]) -> "Connection":
        local = urlsplit(link.socket).hostname in _THIS_MACHINE
        try:
            socket = await connect(
                link.socket, proxy=None if local else True, ping_interval=10, close_timeout=2
            )
        except (OSError, EOFError, ValueError, ImportError, WebSocketException) as error:
            raise Disconnected(_why_not(link, error), "unreachable") from error
        return cls(socket, hear)

    async def call(self, command: c.Command) -> a.Answer | None:
        """Returns once the command has taken effect, with its answer if it has one."""
        call = _Call(next(self._ids), command)
        if self.open:
            if not isinstance(command, c.Ping):
                self._outbox.put_nowait(msgspec.json.encode(replace(command, id=call.id)))
            self._outbox.put_nowait(msgspec.json.encode(_PING))
            self._calls.append(call)
            await call.over.wait()
        if isinstance(call.reply, a.Error):
            raise Refused(call.reply.message, call.reply.code, call.reply.reason)
        if not call.finished:
            raise Disconnected("The connection dropped before the server answered.", "dropped")
        return call.reply

    def abort(self) -> None:
        self.open = False
        self._socket.transport.abort()

    async def close(self) -> None:
        await self._socket.close()
        await self.wait_closed()

    async def wait_closed(self) -> None:
        await asyncio.shield(self._reader)

    async def _write(self) -> None:
        with suppress(ConnectionClosed):
            while True:
                await self._socket.send(await self._outbox.get(), text=True)

    async def _read(self) -> None:
        try:
            with suppress(ConnectionClosed):
                async for frame in self._socket:
                    for message in read_frame(frame):
                        if self.open:
                            self._route(message)
        finally:
            self.abort()
            self._writer.cancel()
            for call in (*self._calls, *self._late):
                call.over.set()

    def _route(self, message: Message) -> None:
        match message:
            case a.Pong() | a.Error(id=_PING.id):  # a ping that came too fast kept its place too
                if self._calls:
                    self._finish(self._calls.popleft())
            case a.Joined() | a.Left():
                self._hear(message)
            case a.Error() | BaseAnswer() if message.id is not None:
                self._reply(message, message.id)
            case _:
                self._hear(message)

    def _reply(self, reply: a.Answer, call_id: str | int) -> None:
        for call in (*self._late, *self._calls):
            if call.reply is None and call.id == call_id:
                call.reply = reply
                if call in self._late:
                    self._late.remove(call)
                    self._finish(call)
                return

    def _finish(self, call: _Call) -> None:
        if isinstance(call.command, c.AskAnalysis | c.AskPar) and call.reply is None:
            self._late.append(call)
        else:
            call.finished = True
            call.over.set()


def _why_not(link: Link, error: Exception) -> str:
    if isinstance(error, InvalidStatus) and "Retry-After" in error.response.headers:
        said = error.response.body.decode(errors="replace").strip()[:200]
        return f"{link.home} takes no connection just now. {said}"
    if isinstance(error, ImportError):
        return (
            "The environment names a SOCKS proxy. Install python-socks[asyncio] to use it, "
            f"or set no_proxy={urlsplit(link.socket).hostname} to do without."
        )
    return f"No whist server answers at {link.home}: {error}"
