"""Has the workers find and judge positions, and notes the outcome in the player's log.

A player's deals are examined only when they ask, so play costs the server no more for it.
"""

from collections.abc import Hashable
from functools import partial
from random import Random
from typing import Any

from whist_protocol.answers import Tried
from whist_protocol.cards import Card
from whist_protocol.practice import Positions, Topic, WeakSpots

from ..players.service.players import Players
from ..players.service.records import Records
from ..players.state.player import Player
from ..study import positions
from ..workers.analyst import Analyst
from . import decide


class Coach:
    def __init__(self, players: Players, records: Records, analyst: Analyst, rng: Random) -> None:
        self._players, self._records, self._analyst, self._rng = players, records, analyst, rng

    async def exercises(self, player: str | None, topic: Topic | None, by: Hashable) -> Positions:
        own = decide.own_exercises(await self._examine(player, by), topic) if player else []
        if not (wanted := decide.AT_A_TIME - len(own)):
            return Positions(own)
        seed = self._rng.getrandbits(63)
        fresh = await self._analyst.answer(_in_worker, "fresh", seed, wanted, topic, address=by)
        return Positions(own + fresh)

    async def weak_spots(self, player: str, by: Hashable) -> WeakSpots:
        return decide.weak_spots(await self._examine(player, by))

    async def judge(self, player: str | None, code: str, card: Card, by: Hashable) -> Tried:
        """With a `player`, the answer is remembered."""
        table = positions.decode(code).table()
        positions.require_legal(table, card)
        ask = partial(self._analyst.answer, _in_worker, address=by, quick=True)
        tried: Tried = await ask("judge", code, card)
        if player:
            topic = positions.topic_of(table.view(), card, tried.verdict.best)
            note = partial(decide.note_answer, code=code, topic=topic)
            await self._players.ask(player, partial(note, right=not tried.verdict.mistake))
        return tried

    async def _examine(self, player_id: str, by: Hashable) -> Player:
        player, _seats = await self._players.seats(player_id)
        for number, seat in decide.unexamined(player).items():
            if deal := (await self._records.deals(player_id, [number]))[0]:
                found = await self._analyst.answer(
                    _in_worker, "mistakes_in", deal, seat, address=by
                )
                add = partial(decide.add_mistakes, number=number, mistakes=found)
                player = await self._players.ask(player_id, add)
        return player


def _in_worker(name: str, *args: object) -> Any:
    from ..study import exercises  # brings in NumPy, which is for the workers

    return getattr(exercises, name)(*args)
