"""A table of simulated people, with one card in flight at a time."""

import asyncio
from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from random import Random
from time import perf_counter

from .dialects import Dialect, Fields, Message
from .page import Page
from .wire import Socket


@dataclass
class Tally:
    """What happened at a group of tables."""

    moves: int = 0
    """Cards played, the bots' too."""
    latencies: list[float] = field(default_factory=list)
    """Seconds from sending a card until every person at the table has seen it."""
    errors: Counter[str] = field(default_factory=Counter)


class Player(Socket):
    def __init__(self, table: "Table", habits: Random | None = None) -> None:
        """With `habits` it behaves as the page does, and is ready only once it has seen par."""
        super().__init__()
        self.table, self._read = table, table.dialect.read
        self.joined: asyncio.Future[Message] = asyncio.get_running_loop().create_future()
        self._seq = 0
        self._ready = partial(table.dialect.send, self, "ready", {})
        self.page = Page(self, habits, self._ready) if habits else None

    def on_frame(self, payload: bytes) -> None:
        table = self.table
        for message in self._read(self, payload):
            kind = message.type
            if message.seq:
                # The floor plays one deal over and over, so numbers may start again at a deal.
                if message.seq != self._seq + 1 and kind not in ("snapshot", "deal"):
                    table.tally.errors["an event out of order"] += 1
                self._seq = message.seq
            if kind == "card_played":
                table.card_seen(self, message.seat)
            elif kind == "turn":
                if message.legal:
                    table.offer(self, message)
            elif kind == "error":
                self._fail(f"refused: {message.code}")
            elif self.page:
                self.page.hear(message)
            elif kind == "score":
                self._ready()
            if kind == "joined" and not self.joined.done():
                self.joined.set_result(message)

    def on_lost(self) -> None:
        self._fail("a connection was dropped")

    def _fail(self, reason: str) -> None:
        self.table.tally.errors[reason] += 1
        if not self.joined.done():
            self.joined.set_exception(ConnectionError(reason))


class Table:
    """Plays as many cards as it is allowed, each as soon as everybody has seen the last."""

    def __init__(self, dialect: Dialect, tally: Tally, habits: Random | None = None) -> None:
        self.dialect, self.tally, self._habits = dialect, tally, habits
        self.players: list[Player] = []
        self._allowed = 0.0
        self._turn: tuple[Player, Message] | None = None
        self._mover: str | None = None
        self._sent_at, self._yet_to_see = 0.0, 0
        self._resting = asyncio.Event()

    async def seat(self, source: str, port: int, people: int, options: Fields) -> None:
        """Bots have the seats that are left."""
        how, fields = "create", {"wait": True, "pace": "instant", **options}
        for seat in "SWNE"[:people]:
            self.players.append(player := Player(self, self._habits))
            fields |= {"name": f"Player {seat}", "seat": seat}
            if player.page:
                await player.page.open(source, port)
                self.dialect.send(player, how, fields)
            else:
                await self.dialect.enter(player, source, port, how, fields)
            how, fields = "join", {"table": (await player.joined).table}
        self.dialect.send(self.players[0], "start", {})
        await self.rest()

    def allow(self, cards: float) -> None:
        self._allowed += cards
        self._resting.clear()
        self._advance()

    def stop(self) -> None:
        self._allowed = 0

    async def rest(self) -> None:
        """Waits until the allowed cards are played and seen, and a person is to play."""
        await self._resting.wait()

    def close(self) -> None:
        for player in self.players:
            player.close()
            if player.page:
                player.page.close()

    def offer(self, player: Player, turn: Message) -> None:
        self._turn = player, turn
        self._advance()

    def card_seen(self, player: Player, seat: str | None) -> None:
        if player is self.players[0]:
            self.tally.moves += 1
        if seat == self._mover:
            self._yet_to_see -= 1
            if not self._yet_to_see:
                self.tally.latencies.append(perf_counter() - self._sent_at)
                self._advance()

    def _advance(self) -> None:
        if self._yet_to_see or not self._turn:
            return
        if not self._allowed:
            self._resting.set()
            return
        (player, turn), self._turn = self._turn, None
        assert turn.legal
        self._allowed -= 1
        self._mover, self._yet_to_see = turn.seat, len(self.players)
        card = turn.legal[turn.seq % len(turn.legal)]
        self._sent_at = perf_counter()
        self.dialect.send(player, "play", {"card": card, "turn": turn.seq})
