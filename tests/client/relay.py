"""Stands between a client and a real server, to break the line or to speak as a later server."""

import asyncio
import json
from contextlib import suppress

from websockets.asyncio.client import connect
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed


class Relay:
    def __init__(self, server, ssl=None):
        self._server, self._ssl = server, ssl
        self.commands, self.connections = [], 0
        self.up = lambda command: command
        """Gives what the server is to get, or None."""
        self.down = lambda message: [message]
        """Gives what the client is to get."""
        self.open = asyncio.Event()
        """New connections wait for this."""
        self.open.set()

    async def __aenter__(self):
        self._listener = await serve(self._relay, "127.0.0.1", 0, ssl=self._ssl)
        port = self._listener.sockets[0].getsockname()[1]
        self.http = f"http{'s' if self._ssl else ''}://127.0.0.1:{port}"
        return self

    async def __aexit__(self, *_):
        self.open.set()
        self._listener.close()
        await self._listener.wait_closed()

    def cut(self):
        self._client.transport.abort()

    def sent(self, kind):
        return [command for command in self.commands if command["type"] == kind]

    def once(self, direction, kind, action):
        """Has `action` take the place of passing on the next message of this type."""
        usual = getattr(self, direction)

        def hook(message):
            if message["type"] != kind:
                return usual(message)
            setattr(self, direction, usual)
            return action(message)

        setattr(self, direction, hook)

    async def _relay(self, client):
        await self.open.wait()
        self._client = client
        self.connections += 1
        url = f"ws://127.0.0.1:{self._server.port}{client.request.path}"
        async with connect(url, proxy=None) as server:
            down = asyncio.create_task(self._pass_down(server, client))
            with suppress(ConnectionClosed):
                async for text in client:
                    self.commands.append(command := json.loads(text))
                    if command := self.up(command):
                        await server.send(json.dumps(command))
        await down

    async def _pass_down(self, server, client):
        with suppress(ConnectionClosed):
            async for text in server:
                frame = [new for old in json.loads(text) for new in self.down(old) or ()]
                await client.send(json.dumps(frame))
        client.transport.abort()
