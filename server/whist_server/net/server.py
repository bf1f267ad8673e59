"""Listens for pages and players: on one port, and on another for a tunnel."""

import asyncio
import time
from dataclasses import replace
from ipaddress import ip_network

from ..node import Node
from ..offline.kit import Kit
from .connection import Connection
from .files import Files
from .http import HttpConnection
from .limits import ConnectionLimits
from .listener import Listener
from .site import Site
from .trust import Trust, is_loopback

_GOODBYE_SECONDS = 0.5
_LOOPBACK = "127.0.0.1"


class Server:
    def __init__(
        self, node: Node, trust: Trust, public_url: str | None, open_files: int | None = None
    ) -> None:
        node.urls.public = public_url
        self.limits = ConnectionLimits(node.config, node.clock, node.metrics, open_files)
        self.connections: set[Connection] = set()
        self._node, self._trust, self._files, self._kit = node, trust, Files(), Kit()
        self._listeners: list[Listener] = []
        self._deadline = 0.0

    async def listen(self, host: str, port: int) -> int:
        """Returns the port, which the system chooses if asked for 0."""
        trust = replace(self._trust, on_loopback=is_loopback(host))
        site = Site(self._node, self._files, self._kit, self.limits, trust, shows_metrics=True)
        return await self._listen(host, port, site)

    async def listen_for_tunnel(self) -> str:
        """Returns its address. On the main port, a forwarded address stays unbelieved."""
        trust = Trust(self._trust.origins, [ip_network(_LOOPBACK)], on_loopback=True)
        site = Site(self._node, self._files, self._kit, self.limits, trust, shows_metrics=False)
        return f"http://{_LOOPBACK}:{await self._listen(_LOOPBACK, 0, site)}"

    def say_goodbye(self) -> None:
        """To everybody, once, and lets nobody else in."""
        if not self._deadline:
            self._deadline = time.monotonic() + _GOODBYE_SECONDS
            for listener in self._listeners:
                listener.close()
            for connection in list(self.connections):
                connection.go_away()

    async def close(self) -> None:
        """Doesn't wait long for goodbyes to be answered."""
        self.say_goodbye()
        while self.connections and time.monotonic() < self._deadline:
            await asyncio.sleep(0.01)
        for connection in list(self.connections):
            connection.abort()
        await asyncio.sleep(0)

    async def _listen(self, host: str, port: int, site: Site) -> int:
        listener = Listener(host, port, lambda: HttpConnection(site, self.connections))
        await listener.open()
        self._listeners.append(listener)
        return listener.port
