"""Servers for tests: the real command in a process, or the same parts in the test's own loop."""

import asyncio
import json
import re
import signal
import sys
import time
from dataclasses import dataclass

from whist_server.clock import Clock
from whist_server.config import Config
from whist_server.kinds import KINDS
from whist_server.net.server import Server
from whist_server.net.trust import Trust
from whist_server.node import Node
from whist_server.store import open_store
from whist_server.store.interface import StoreOptions
from whist_server.workers.processes import process_pools

from .guest import Guest
from .waiting import PATIENCE

WHIST = (sys.executable, "-m", "whist_server")


@dataclass
class Reply:
    status: int
    headers: dict
    body: bytes


class Reachable:
    """A server's addresses, and the usual ways of sitting down at it."""

    def __init__(self, port=0):
        self.port, self._guests = port, []

    @property
    def http(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def ws(self):
        return f"ws://127.0.0.1:{self.port}/ws"

    async def guest(self, **options):
        self._guests.append(guest := await Guest.connect(self.ws, **options))
        return guest

    async def player(self, key=None):
        """A guest who has said hello, with its `me` and its `key`."""
        guest = await self.guest()
        guest.me = await guest.ask("hello", "me", key=key)
        guest.key = guest.me["key"]
        return guest

    async def host(self, **fields):
        fields = {"name": "Host", "pace": "instant", **fields}
        return await (await self.guest()).enter("create", **fields)

    async def join(self, host, name="Friend", **fields):
        return await (await self.guest()).enter("join", table=host.table, name=name, **fields)

    async def resume(self, player):
        return await (await self.guest()).enter("resume", table=player.table, token=player.token)

    async def watch(self, host):
        return await (await self.guest()).enter("watch", table=host.table)

    async def four(self, **fields):
        """Four people by seat, South hosting, with the first deal dealt."""
        players = {"S": await self.host(wait=True, **fields)}
        for seat in "WNE":
            players[seat] = await self.join(players["S"], seat * 3, seat=seat)
        await players["S"].do("start")
        for player in players.values():
            await player.until(lambda player=player: player.turn)
        return players

    async def request(self, path, method="GET", headers=None, version="1.1"):
        """Sends the path exactly as given."""
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        lines = [f"{method} {path} HTTP/{version}"]
        lines += [f"{k}: {v}" for k, v in {"Host": "127.0.0.1", **(headers or {})}.items()]
        writer.write("\r\n".join([*lines, "Connection: close", "", ""]).encode())
        head, _, body = (await asyncio.wait_for(reader.read(), PATIENCE)).partition(b"\r\n\r\n")
        writer.close()
        first, *rest = head.decode().split("\r\n")
        return Reply(int(first.split()[1]), dict(line.split(": ", 1) for line in rest), body)

    async def metric(self, name):
        text = (await self.request("/metrics")).body.decode()
        found = re.search(rf"^whist_{re.escape(name)} (\S+)$", text, re.MULTILINE)
        return float(found[1]) if found else 0.0

    async def drop_guests(self):
        guests, self._guests = self._guests, []
        for guest in guests:
            guest.drop()
        await asyncio.gather(*(guest.reader for guest in guests))


class ServerProcess(Reachable):
    """`whist serve`. Started again, it keeps its port and its store."""

    def __init__(self, store, log, *flags, command=WHIST):
        super().__init__()
        self.store, self.log, self.flags, self.command = store, log, flags, command
        self.process = None

    async def start(self, **options):
        with self.log.open("ab") as log:
            self.process = await asyncio.create_subprocess_exec(
                *(*self.command, "serve", "--port", str(self.port), "--store", str(self.store)),
                *self.flags,
                stdout=asyncio.subprocess.PIPE,
                stderr=log,
                **options,
            )
        self.welcome = (await asyncio.wait_for(self.process.stdout.read(4096), PATIENCE)).decode()
        assert self.welcome, self.log.read_text()
        self.port = int(re.search(r":(\d+)/", self.welcome)[1])
        return self

    async def stop(self, how=signal.SIGTERM):
        """Returns the exit code."""
        if self.process.returncode is None:
            self.process.send_signal(how)
        await asyncio.wait_for(self.process.communicate(), PATIENCE)
        return self.process.returncode

    async def kill(self):
        await self.stop(signal.SIGKILL)

    def logged(self):
        return [json.loads(line) for line in self.log.read_text().splitlines() if line[:1] == "{"]


class ServerHere(Reachable):
    """Takes any field of `Config`, so that a minute or a day needn't be waited for."""

    wall = staticmethod(time.time)
    _pools = staticmethod(process_pools)

    def __init__(self, store, *, options=None, trust=None, public_url=None, sender=None, **config):
        super().__init__()
        self._sender = sender or (lambda secret: None)
        self.store, self._options = store, options or StoreOptions(KINDS)
        self._trust, self._public_url = trust or Trust(), public_url
        self._config, self.node = Config(**{"rate_limits": False, **config}), None

    async def start(self):
        store = await open_store(str(self.store), self._options)
        clock = Clock(store.now, wall=lambda: self.wall())
        self.node = Node(
            store, self._config, self._pools(), clock, sender=self._sender(store.secret)
        )
        self.server = Server(self.node, self._trust, self._public_url)
        self.port = await self.server.listen("127.0.0.1", self.port)
        return self

    @property
    def connections(self):
        return self.node.metrics.registry.get_sample_value("whist_connections")

    async def stop(self):
        if node := self.node:
            self.node = None
            node.close()
            await self.server.close()
            await node.store.close()
