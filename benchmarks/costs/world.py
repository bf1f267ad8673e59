"""A node in this process, on SQLite, and clients that reach it with no socket."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing
from random import Random
from typing import Any, NoReturn

import msgspec

from whist_server import kinds
from whist_server.clock import Clock
from whist_server.config import Config
from whist_server.net.web_push import WebPushSender
from whist_server.node import Node
from whist_server.session.limits import Address
from whist_server.store import open_store
from whist_server.store.interface import Store, StoreOptions
from whist_server.workers.pool import Pools

from ..load.crowd import PATIENCE
from ..plan import BenchmarkError

Message = dict[str, Any]
_PING, _PONG = b'{"type":"ping","id":0}', b'[{"type":"pong","id":0}]'
_LATER = {"par": "par", "analyse": "analysis"}
_LATER |= {"practise": "positions", "try_card": "tried", "weak_spots": "weak_spots"}
"""Commands that those behind them don't wait for, and their answers."""
_BETWEEN_COMMANDS = 0.5
_QUIET_SECONDS, _QUIET_CPU = 0.012, 0.0003


class World:
    """The workers' jobs run in this process too, so that its CPU time is the whole cost."""

    def __init__(self, store: Store) -> None:
        self._skipped = self._idled = 0.0
        clock = Clock(store.now, lambda: time.monotonic() + self._skipped)
        config, sender = (
            Config(rate_limits=False),
            WebPushSender(store.secret, None, _no_connection),
        )
        self.node = Node(store, config, Pools(), clock, Random(0), sender=sender)
        self.clients: list[Client] = []

    def skip(self, seconds: float) -> None:
        """Patience runs out, and nothing waits to share a message with what came before."""
        self._skipped += seconds

    async def settle(self) -> None:
        """Waits for the work that follows an answer."""
        while True:
            used = await _cpu_while_waiting()
            if used < _QUIET_CPU:
                idle = await _cpu_while_waiting()
                self._idled += idle + min(idle, used)
                return

    def busy_seconds(self) -> float:
        """The process's CPU time, less what waiting itself has cost."""
        return time.process_time() - self._idled

    async def clear(self) -> None:
        while self.clients:
            self.clients.pop().close()
        await self.settle()

    async def player(self) -> "Client":
        me = await (client := Client(self)).ask("hello", zone="Europe/London")
        client.known["key"] = me["key"]
        return client


def _no_connection(host: str) -> NoReturn:
    raise ConnectionRefusedError


async def _cpu_while_waiting() -> float:
    began = time.process_time()
    await asyncio.sleep(_QUIET_SECONDS)
    return time.process_time() - began


@asynccontextmanager
async def world_at(path: str) -> AsyncIterator[World]:
    store = await open_store(path, StoreOptions(kinds.KINDS))
    world = World(store)
    try:
        with closing(world.node):
            yield world
    finally:
        await store.close()


class Client:
    def __init__(self, world: World, **known: Any) -> None:
        self.known: dict[str, Any] = known
        """What a row's `$name` stands for."""
        self.frames: list[bytes] = []
        self._last: dict[str, Message] = {}
        self._news: asyncio.Future[None] | None = None
        self._world, node = world, world.node
        self._session = node.connect(self, Address(node.config, node.clock))
        self.close = self._session.close
        world.clients.append(self)

    def frame(self, kind: str, fields: Message) -> bytes:
        def filled(value: Any) -> Any:
            return self.known[value[1:]] if isinstance(value, str) and value[:1] == "$" else value

        return msgspec.json.encode({"type": kind} | {k: filled(v) for k, v in fields.items()})

    async def run(self, kind: str, frames: list[bytes]) -> None:
        """Returns once they are answered. It reads nothing, so it adds little to their cost."""
        self._world.skip(_BETWEEN_COMMANDS)
        for frame in frames:
            self._session.receive(frame)
        if kind in _LATER:
            answer = b'[{"type":"%s' % _LATER[kind].encode()
            await self._until(lambda: sum(f.startswith(answer) for f in self.frames) >= len(frames))
        self._session.receive(_PING)
        await self._until(lambda: self.frames[-1:] == [_PONG] or _PONG in self.frames[-9:])
        self.frames.remove(_PONG)

    async def ask(self, kind: str, **fields: Any) -> Message:
        """The last message of the command's own answer, if it has one."""
        self.last("")
        await self.run(kind, [self.frame(kind, fields)])
        answer: Message = msgspec.json.decode(self.frames[-1])[-1] if self.frames else {}
        self.last("")
        return answer

    def last(self, kind: str) -> Message:
        """Reads all that has come, and gives the last message of a type."""
        frames, self.frames = self.frames, []
        for message in (each for frame in frames for each in msgspec.json.decode(frame)):
            if message["type"] == "error":
                raise BenchmarkError(f"a command was refused: {message}")
            self._last[message["type"]] = message
            if message["type"] == "snapshot":
                self._last["turn"] = message["deal"] and message["deal"]["turn"]
            elif message["type"] == "card_played":
                self._last["turn"] = {}
        return self._last.get(kind) or {}

    async def play(self, deals: int = 0) -> None:
        """Plays so many deals with bots, or with none waits for its turn."""
        while True:
            if self.last("score") and deals:
                del self._last["score"]
                if not (deals := deals - 1):
                    return
                await self.ask("ready")
            elif legal := self.last("turn").get("legal"):
                self.known["card"] = legal[0]
                if not deals:
                    return
                await self.ask("play", card=legal[0])
            else:
                await self._until(lambda: self.frames)

    async def _until(self, holds: Callable[[], object]) -> None:
        loop = asyncio.get_running_loop()
        while not holds():
            self._news = news = loop.create_future()
            timer = loop.call_later(PATIENCE, news.set_exception, BenchmarkError("no answer came"))
            await news
            timer.cancel()

    # What its session calls

    def send(self, frame: bytes) -> None:
        self.frames.append(frame)
        if news := self._news:
            self._news = None
            news.set_result(None)

    def probe(self) -> None:
        """It is alive."""

    def pause_reading(self) -> None:
        """It never sends much."""

    resume_reading = pause_reading
