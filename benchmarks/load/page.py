"""What the page does at a table besides playing, which a plain client never causes."""

import asyncio
from collections.abc import Callable
from random import Random

from .dialects import Message, Whist
from .wire import Socket

# For each person, after each deal. So a table of four says a line a deal, and reloads in one of 5.
_CHATS, _RELOADS = 0.25, 0.05
_ZONE = "Europe/London"


class Page:
    """Says `hello`, asks for par after every deal, and now and then chats or is reloaded."""

    def __init__(self, socket: Socket, rng: Random, on_par: Callable[[], object]) -> None:
        self._socket, self._rng, self._on_par = socket, rng, on_par
        self._key: str | None = None
        self._seat: Message | None = None
        self._reloading: asyncio.Task[None] | None = None
        self.deals = 0
        """How many have ended."""

    async def open(self, source: str, port: int) -> None:
        self._source, self._port = source, port
        await Whist().enter(self._socket, source, port, "hello", {"key": self._key, "zone": _ZONE})

    def hear(self, message: Message) -> None:
        """Everything but a card, a turn and an error."""
        match message.type:
            case "me":
                self._key = message.key
            case "joined":
                self._seat = message
            case "score":
                self.deals += 1
                if self._rng.random() < _RELOADS:
                    self._socket.close()
                    self._reloading = asyncio.create_task(self._reload())
                else:
                    self._say("par", deal=self.deals)
            case "par":
                if self._rng.random() < _CHATS:
                    self._say("chat", text="Well played, partner")
                self._on_par()

    def close(self) -> None:
        if self._reloading:
            self._reloading.cancel()

    async def _reload(self) -> None:
        assert self._seat
        await self.open(self._source, self._port)
        self._say("resume", table=self._seat.table, token=self._seat.token)
        self._say("par", deal=self.deals)

    def _say(self, command: str, **fields: object) -> None:
        Whist().send(self._socket, command, fields)
