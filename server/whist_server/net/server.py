"""Listens on one port for pages and players."""

import asyncio
from contextlib import suppress
from http import HTTPStatus

from websockets import http11
from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from ..live.hall import Hall
from ..live.session import Session
from ..table.refusal import Refusal
from .http import Site, plain
from .trust import Trust

_LARGEST_FRAME = 64 * 1024
_LARGEST_BACKLOG = 512 * 1024

http11.MAX_LINE_LENGTH = 16 * 1024  # the default leaves no room for 8 KB of cookies


class _Line:
    def __init__(self, socket: ServerConnection) -> None:
        self._socket = socket
        self.reading = asyncio.Event()
        self.reading.set()
        self.pause_reading, self.resume_reading = self.reading.clear, self.reading.set

    def send(self, frame: bytes) -> None:
        broadcast([self._socket], frame, text=True)
        if self._socket.transport.get_write_buffer_size() > _LARGEST_BACKLOG:
            self._socket.transport.abort()


class Server:
    def __init__(self, hall: Hall, trust: Trust, public_url: str | None) -> None:
        self._hall, self._trust, self._site = hall, trust, Site(hall, public_url)

    async def listen(self, host: str, port: int) -> int:
        """Returns the port, which the system chooses if asked for 0."""
        self._server = await serve(
            self._play,
            host,
            port,
            process_request=self._request,
            compression=None,
            max_size=_LARGEST_FRAME,
            server_header=None,
            close_timeout=1,
            backlog=4096,
        )
        return int(self._server.sockets[0].getsockname()[1])

    async def close(self) -> None:
        self._server.close()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._server.wait_closed(), 1)

    async def _request(self, _: ServerConnection, request: Request) -> Response | None:
        if self._site.path_of(request) != "/ws" or "Upgrade" not in request.headers:
            return await self._site.answer(request)
        if not self._trust.allows_origin(request.headers):
            return plain(HTTPStatus.FORBIDDEN, "Pages of other sites may not connect.")
        return None

    async def _play(self, socket: ServerConnection) -> None:
        assert socket.request
        client = self._trust.client(socket.remote_address[0], socket.request.headers)
        try:
            address = self._hall.door.let_in(client)
        except Refusal as refusal:
            await socket.close(1013, refusal.message)
            return
        line = _Line(socket)
        session = Session(self._hall, line, address)
        try:
            with suppress(ConnectionClosed):
                async for message in socket:
                    session.receive(message if isinstance(message, str) else None)
                    await line.reading.wait()
        finally:
            session.close()
            self._hall.door.let_out(address)
