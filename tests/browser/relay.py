"""A network between the page and the server that a test can make go quiet."""

import asyncio
from contextlib import suppress

from tests.harness.servers import Reachable


class Relay(Reachable):
    def __init__(self, server):
        super().__init__()
        self._target, self._quiet = server.port, False
        self._writers, self._dead = [], set()

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._connect, "127.0.0.1", 0)
        self.port = self._listener.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_):
        self._listener.close()
        for writer in self._writers:
            writer.transport.abort()
        await self._listener.wait_closed()

    def go_quiet(self):
        """Open connections stay open at both ends and carry nothing, for good. New ones fail."""
        self._quiet = True
        self._dead.update(self._writers)

    def come_back(self):
        self._quiet = False

    async def _connect(self, reader, writer):
        if self._quiet:
            return writer.transport.abort()
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._target)
        self._writers += [writer, far_writer]
        return await asyncio.gather(
            self._carry(reader, far_writer), self._carry(far_reader, writer)
        )

    async def _carry(self, reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(65536):
                if writer not in self._dead:
                    writer.write(data)
        if writer not in self._dead:
            writer.close()
