"""Directing a challenge: an entrant's table, the field's bots, and the results."""

import asyncio
import time
from functools import partial
from typing import TYPE_CHECKING

from whist_protocol.tournaments import Tournament

from ...refusal import not_allowed
from ...store.interface import Kind
from ...study.finished_deal import FinishedDeal
from ...table import directed
from ...table.directed import Plan, Sitter
from ...table.state import Table
from ...tournament import challenge as rules
from ...tournament.challenge_view import Attempt, seen_by
from ...tournament.state import BotResult, Challenge, ChallengeEntry, Entry, State
from ...tournaments.rules import trumps_of
from ...workers.pool import WorkerError
from ..codec import read_deal
from . import field, records, results, tables
from .codec import has_begun, read_finishers_deals
from .follower import Follower
from .results import as_challenge

if TYPE_CHECKING:
    from .director import Director

_SLOW_TIMER = 15.0


class ChallengeWork:
    def __init__(self, director: "Director") -> None:
        self._director, self._runtime = director, director.runtime
        self._attempts: dict[str, Attempt] = {}
        """Of those who follow here."""
        self._stale: set[str] = set()
        """Players whose attempt has moved on."""
        self._gone: set[str] = set()
        """Players who have stopped following."""
        self._field: asyncio.Task[None] | None = None
        self._swept_at = -_SLOW_TIMER

    @property
    def challenge(self) -> Challenge:
        return as_challenge(self._director.state)

    @property
    def path(self) -> str:
        return "c/daily" if self.challenge.day else f"c/{self._director.code}"

    def seen_by(self, follower: Follower) -> Tournament:
        attempt = self._attempts.get(follower.player, Attempt())
        return seen_by(self.challenge, self._director.code, follower.player, attempt)

    async def update_record(self, player: str) -> None:
        attempt, code = await self.look_up(player), self._director.code
        await records.note_challenge(self._runtime, player, code, self.challenge, attempt)

    async def look_up(self, player: str) -> Attempt:
        self._attempts.setdefault(player, Attempt())  # so that a change from now on is noticed
        found = await results.attempt_of(self._runtime, self._director.code, self.challenge, player)
        return self._note(player, found)

    def _note(self, player: str, found: Attempt) -> Attempt:
        """Two look-ups can cross, and an attempt only ever goes forward."""
        both = (found, self._attempts.get(player, found))
        self._attempts[player] = max(both, key=lambda a: (bool(a.result), a.played, a.entered))
        return self._attempts[player]

    async def own_deal(self, player: str, number: int) -> FinishedDeal | None:
        """Only one that this player has played to its last card."""
        store, table = self._runtime.store, results.table_code(self.challenge, player)
        if deal := await read_deal(store, Kind.TOURNAMENT_TABLE, table, number):
            return deal
        kept = await read_finishers_deals(store, self._director.code, player)
        return next((deal for deal in kept if deal.score.number == number), None)

    async def look_up_to_enter(self, player: str) -> Attempt:
        """A new table in place of one that has expired would deal cards that its player knows."""
        store, code = self._runtime.store, self._director.code
        self._attempts.setdefault(player, Attempt())
        began = await has_begun(store, code, player)  # first, since the table is stored before it
        attempt = await results.attempt_of(self._runtime, code, self.challenge, player)
        if began and not attempt.entered:
            message = "Your table is no longer kept, and these deals can be played only once."
            raise not_allowed("attempt_lapsed", message)
        return self._note(player, attempt)

    async def start(self, player: str, name: str, pace: str) -> None:
        """Makes sure of the table of somebody who has no result."""
        challenge = self.challenge
        sitters = directed.alone_with_bots(Sitter(name, player))
        trumps = trumps_of(challenge.conditions, 1)
        plan = Plan(self._director.code, "challenge", sitters, pace, trumps, challenge.layouts)
        await tables.arrange(self._runtime, results.table_code(challenge, player), plan)
        await self._director.ask(lambda state: rules.start(as_challenge(state), player))

    async def seat(self, followers: list[Follower]) -> None:
        for follower in followers:
            code = results.table_code(self.challenge, follower.player)
            follower.tell(self.seen_by(follower))
            if not self._attempts.get(follower.player, Attempt()).result:
                await follower.sit_at(code, tables.token_for(self._runtime, code, follower.player))

    def changed(self, entry: Entry | None) -> None:
        if entry is None:
            self._stale.update(self._attempts)
        elif isinstance(entry, ChallengeEntry):
            player = entry.finisher.player if entry.finisher else entry.starter
            if player in self._attempts:
                self._stale.add(player)

    def table_changed(self, table: Table) -> None:
        player = table.occupants["S"].player
        known = self._attempts.get(player or "", Attempt())
        if player and len(table.public.sheet) > known.played:
            self._stale.add(player)

    def left(self, follower: Follower) -> None:
        self._gone.add(follower.player)

    def stop(self) -> None:
        if self._field:
            self._field.cancel()

    async def reconcile(self) -> float | None:
        director = self._director
        self._reconcile_field()
        stale, self._stale = self._stale, set()
        try:
            await asyncio.gather(*map(self.look_up, stale))
        except Exception:
            self._stale |= stale
            raise
        for follower in [each for each in director.followers if each.player in stale]:
            follower.tell(self.seen_by(follower))
        await self._see_off()
        if time.monotonic() > self._swept_at + _SLOW_TIMER:
            await results.collect_stranded(self._runtime, director.code, self.challenge)
            if away := await results.collect_earlier(self._runtime, director.code, self.challenge):
                await director.ask(lambda state: rules.pause(as_challenge(state), away))
            self._swept_at = time.monotonic()
        return _SLOW_TIMER if director.followers or self._field else None

    async def _see_off(self) -> None:
        """A finisher's table stays while they are at it, for its last trick and its reviews."""
        gone, self._gone = self._gone, set()
        for player in gone - {follower.player for follower in self._director.followers if gone}:
            attempt, code = await self.look_up(player), self._director.code
            await records.note_challenge(self._runtime, player, code, self.challenge, attempt)
            if attempt.result:
                table = results.table_code(self.challenge, player)
                await tables.clear_away(self._runtime, table, [player])
            if all(follower.player != player for follower in self._director.followers):
                self._attempts.pop(player, None)

    def _reconcile_field(self) -> None:
        challenge = self.challenge
        if self._field and self._field.done():
            job, self._field = self._field, None
            job.result()
        if rules.needs_field(challenge) and not self._field and self._director.log.leads:
            level, deal = rules.bots_to_play(challenge)[0]
            self._field = asyncio.create_task(self._play(challenge, level, deal))
            self._field.add_done_callback(lambda _: self._director.stir())

    async def _play(self, challenge: Challenge, level: str, deal: int) -> None:
        """One deal at a time, so that challenges take turns at the worker."""
        layout, trump = challenge.layouts[deal - 1], trumps_of(challenge.conditions, 1)[deal - 1]
        workers = self._runtime.tournaments.workers
        try:
            result = await workers.run(field.play_south, level, deal, layout, trump, time.time())
        except WorkerError:
            await asyncio.sleep(_SLOW_TIMER / 5)
        else:
            await self._director.ask(partial(_with_bot, *result))


def _with_bot(result: BotResult, cards: bytes, state: State) -> ChallengeEntry | None:
    return rules.bot_result(as_challenge(state), result, cards)
