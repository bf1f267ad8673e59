"""One simulated person with three bots, who does what the page does at a person's pace."""

import asyncio
from collections import Counter
from dataclasses import dataclass, field
from random import Random
from time import perf_counter

from .dialects import Fields, Message, Whist
from .page import Page
from .wire import Socket

_THINKING = (0.5, 3.5)
_READING_THE_RESULT = (2.0, 6.0)
"""In seconds, least and most."""
_BOTS_PAUSE = 0.7
"""At the normal pace. It is twice as long before a new trick."""
_ANALYSED = 0.15


@dataclass
class Waits:
    """What a crowd of such people met."""

    moves: int = 0
    late: list[float] = field(default_factory=list)
    """Seconds by which each bot's card came after its pause."""
    analyses: list[list[float]] = field(default_factory=list)
    """When each was asked for and, if it has been, answered."""
    errors: Counter[str] = field(default_factory=Counter)


class Solo(Socket):
    def __init__(self, waits: Waits, rng: Random) -> None:
        super().__init__()
        self._waits, self._rng, self._whist = waits, rng, Whist()
        self._loop = asyncio.get_running_loop()
        self._settled: asyncio.Future[Message] = self._loop.create_future()
        self._paced = self._new_trick = False
        self._page, self._to_skip = Page(self, rng, self._read_result), 0
        self._card_due: float | None = None
        self._analyses: list[list[float]] = []

    async def sit_down(self, source: str, port: int, tricks: int) -> None:
        """Plays some tricks at once, so that a crowd is spread over all parts of a deal."""
        self._to_skip = tricks
        await self._page.open(source, port)
        self._say("create", {"name": "Player", "pace": "instant", "wait": True})
        self._say("start", {})
        await self._settled

    def begin(self, level: str) -> None:
        self._paced = True
        self._say("configure", {"level": level, "pace": "normal"})
        self._after((0, _THINKING[1] + 4 * _BOTS_PAUSE), "play", self._card(self._settled.result()))

    def on_frame(self, payload: bytes) -> None:
        now = perf_counter()
        for message in self._whist.read(self, payload):
            kind = message.type
            if kind == "turn":
                self._on_turn(message, now)
            elif kind == "card_played":
                self._waits.moves += 1
                if self._card_due:
                    self._waits.late.append(now - self._card_due)
            elif kind == "trick_won":
                self._new_trick = True
            elif kind == "analysis":
                self._analyses.pop(0).append(now)
            elif kind == "error":
                self._waits.errors[f"refused: {message.code}"] += 1
            else:
                self._page.hear(message)

    def leave(self) -> None:
        self._page.close()
        self.close()

    def on_lost(self) -> None:
        self._waits.errors["a connection was dropped"] += 1

    def _on_turn(self, turn: Message, now: float) -> None:
        pause, self._new_trick = _BOTS_PAUSE * (1 + self._new_trick), False
        self._card_due = now + pause if self._paced and not turn.legal else None
        if not turn.legal:
            return
        if self._paced:
            self._after(_THINKING, "play", self._card(turn))
        elif self._to_skip:
            self._to_skip -= 1
            self._say("play", self._card(turn))
        else:
            self._settled.set_result(turn)

    def _read_result(self) -> None:
        self._new_trick = False
        if self._rng.random() < _ANALYSED:
            self._say("review", {"deal": self._page.deals})
            self._say("analyse", {"deal": self._page.deals, "seat": "S"})
            self._analyses.append([perf_counter()])
            self._waits.analyses.append(self._analyses[-1])
        self._after(_READING_THE_RESULT, "ready", {})

    def _card(self, turn: Message) -> Fields:
        return {"card": self._rng.choice(turn.legal or ()), "turn": turn.seq}

    def _after(self, seconds: tuple[float, float], command: str, fields: Fields) -> None:
        self._loop.call_later(self._rng.uniform(*seconds), self._say, command, fields)

    def _say(self, command: str, fields: Fields) -> None:
        self._whist.send(self, command, fields)
