"""Listens on one port for pages and players."""

import asyncio
import socket

from ..live.hall import Hall
from .connection import Connection
from .gate import Gate
from .trust import Trust

_GOODBYE_SECONDS = 0.5
# Left alone, the system would hold megabytes for each client that stops reading.
_SEND_BUFFER = 64 * 1024


class Server:
    def __init__(self, hall: Hall, trust: Trust, public_url: str | None) -> None:
        self._gate = Gate(hall, trust, public_url)
        self.connections: set[Connection] = set()

    async def listen(self, host: str, port: int) -> int:
        """Returns the port, which the system chooses if asked for 0."""
        self._listener = await asyncio.get_running_loop().create_server(
            lambda: Connection(self._gate, self.connections), host, port, backlog=4096
        )
        for listening in self._listener.sockets:
            listening.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER)
        return int(self._listener.sockets[0].getsockname()[1])

    async def close(self) -> None:
        """Says goodbye to everybody, but doesn't wait long for an answer."""
        self._listener.close()
        loop = asyncio.get_running_loop()
        deadline = loop.time() + _GOODBYE_SECONDS
        for connection in list(self.connections):
            connection.go_away()
        while self.connections and loop.time() < deadline:
            await asyncio.sleep(0.01)
        for connection in list(self.connections):
            connection.abort()
        await asyncio.sleep(0)
