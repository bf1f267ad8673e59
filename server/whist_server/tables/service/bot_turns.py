"""Plays a table's bots and stand-ins when their turn comes."""

import asyncio
import zlib

from msgspec.structs import replace

from whist_protocol.cards import Seat
from whist_protocol.snapshot import OpenTurn, Snapshot
from whist_protocol.view import View

from ... import bots
from ...engine.sight import snapshot_for
from ...refusal import Refusal
from ...replica import Replica
from ...workers.thinker import Search, Thinker
from ..decide import claiming, playing
from ..decide.draft import Context
from ..state import Entry, Table
from .audience import Audience

_PAUSES = {"slow": 1.4, "normal": 0.7, "fast": 0.3, "instant": 0.0}
_PAUSE_AFTER_A_CLAIM = 0.15


class BotTurns:
    __slots__ = ("_audience", "_context", "_job", "_planned", "_room", "_thinker")

    def __init__(
        self, room: Replica[Table, Entry], audience: Audience, thinker: Thinker, context: Context
    ) -> None:
        self._room, self._audience, self._thinker = room, audience, thinker
        self._context = context
        self._planned: tuple[OpenTurn, str] | None = None
        self._job: asyncio.Handle | asyncio.Task[None] | None = None

    def reconcile(self, table: Table) -> None:
        """Starts, keeps or drops the thinking, as the table now stands."""
        due = _due(table)
        if due == self._planned:
            return
        self.cancel()
        if due is None:
            return
        self._planned, (turn, level) = due, due
        view = _view(table, turn.seat)
        loop, pause = asyncio.get_running_loop(), _pause(table.public)
        if self._thinker.searches(level, view):
            search = Search.of(level, view, self._seed(view), self._audience.address(), pause)
            self._job = loop.create_task(self._search(due, search, loop.time() + pause))
        elif pause:
            self._job = loop.call_later(pause, self._play, due, None)
        else:
            self._job = loop.call_soon(self._play, due, None)

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()
        self._planned = self._job = None

    async def _search(self, due: tuple[OpenTurn, str], search: Search, play_at: float) -> None:
        choice = await self._thinker.search(search)
        await asyncio.sleep(play_at - asyncio.get_running_loop().time())
        self._play(due, choice)

    def _play(self, due: tuple[OpenTurn, str], searched: bots.Choice | None) -> None:
        turn, level = due

        def decide(table: Table) -> Entry | None:
            if _due(table) != due:  # a person took the seat, or the table fell asleep
                return None
            if card := claiming.claimed_card(table, turn.seat):
                return playing.card_move(table, self._context, turn.seat, card, turn.seq)
            choice = searched
            if choice is None:
                view = _view(table, turn.seat)
                choice = self._thinker.at_once(level, view, self._seed(view))
            card, why = choice.card, choice.reason
            return playing.card_move(table, self._context, turn.seat, card, turn.seq, why)

        def done(_: Refusal | None) -> None:
            if self._planned is due:
                self._planned = self._job = None

        self._room.submit(decide, done)

    def _seed(self, view: View) -> int:
        """At a preset deal the same play gets the same answer, so that results can be compared."""
        if view.deal.preset:
            return same_play_seed(view)
        return self._context.rng.getrandbits(32)


def same_play_seed(view: View) -> int:
    return zlib.crc32("".join(view.hand + [play.card for play in view.played]).encode())


def _due(table: Table) -> tuple[OpenTurn, str] | None:
    deal = table.public.deal
    if deal and deal.turn and (level := table.bot_level(deal.turn.seat)) and table.awake:
        return deal.turn, level
    return None


def _view(table: Table, seat: Seat) -> View:
    public = table.public
    if public.deal and public.deal.claimed:  # which hides the legal cards from the seat's person
        public = replace(public, deal=replace(public.deal, claimed=None))
    return View(seat, snapshot_for(seat, public, table.hands))


def _pause(table: Snapshot) -> float:
    """Twice as long before a new trick, so that the last can be read."""
    assert table.deal is not None
    played, pause = len(table.deal.played), _PAUSES[table.settings.pace]
    if table.deal.claimed:
        pause = min(pause, _PAUSE_AFTER_A_CLAIM)
    return pause * (2 if played and played % 4 == 0 else 1)
