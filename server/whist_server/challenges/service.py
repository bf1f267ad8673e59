"""Directing a challenge: an entrant's table, the field's bots, and the results."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar

from msgspec.structs import replace

from whist_protocol.shapes import ERASED_NAME
from whist_protocol.tournament_commands import Enter, OpenTournament
from whist_protocol.tournaments import MyDay, Tournament

from .. import codes
from ..clock import Clock
from ..players import decide as player_moves
from ..players.service.players import Players
from ..players.service.spreading import TableKeeper
from ..players.state.player import Entry as PlayerEntry
from ..players.state.player import Player
from ..refusal import busy, not_allowed, unknown_tournament
from ..replica import encode
from ..session.caller import Caller
from ..session.limits import TOO_MANY_TOURNAMENTS
from ..store.interface import Store
from ..study.finished_deal import FinishedDeal
from ..tables.decide import directed
from ..tables.decide.directed import Assignee, Plan
from ..tables.service.tables import DealEnded, Tables
from ..tables.state import Table
from ..tournaments.follower import Follower
from ..tournaments.format import Summary
from ..tournaments.live import LiveTournament
from ..tournaments.rules import trumps_of
from ..workers.jobs import JobQueue
from ..workers.pool import WorkerError
from . import daily, decide, field, log
from .log import Kept
from .state import BotResult, Challenge, ChallengeEntry, Finisher, Renaming
from .view import Attempt, line_for, seen_by


@dataclass(frozen=True)
class Challenges:
    """The format."""

    store: Store
    clock: Clock
    rng: Random
    tables: Tables
    players: Players
    workers: JobQueue
    name: ClassVar[str] = "challenge"
    state_type: ClassVar[type] = Challenge
    entry_type: ClassVar[type] = ChallengeEntry
    write_for = staticmethod(log.write_for)

    def new(self, order: OpenTournament, organiser: str) -> Challenge:
        return decide.new_challenge(order, organiser, self.rng)

    def summary(self, state: Challenge) -> Summary:
        last = [(each.player, each.name) for each in state.listed[-4:]]
        stale = state.changes > state.recorded or state.finishers > len(state.listed)
        return Summary(state.finishers, state.organiser_name, last, state.rematch, stale)

    def due_in(self, state: Challenge) -> float | None:
        return 0 if decide.needs_field(state) or state.changes > state.recorded else None

    def table_codes(self, state: Challenge) -> Sequence[str]:
        return [table_code(state, player) for player in state.under_way]

    def director(self, live: LiveTournament) -> "ChallengeDirector":
        return ChallengeDirector(self, live)


def table_code(challenge: Challenge, player: str) -> str:
    """It is the same on every node, so entering twice is harmless."""
    return codes.derived(challenge.secret.encode(), player, codes.TOURNAMENT_TABLE_LENGTH)


class ChallengeDirector:
    def __init__(self, needs: Challenges, live: LiveTournament) -> None:
        self._needs, self._live, self._code = needs, live, live.code
        self._store, self._rooms = needs.store, needs.tables.directed
        self._attempts: dict[str, Attempt] = {}
        """Of those who follow here."""
        self._stale: set[str] = set()
        """Followers whose attempt has moved on."""
        self._gone: set[str] = set()
        """Players who have stopped following."""

    @property
    def challenge(self) -> Challenge:
        if not isinstance(self._live.state, Challenge):
            raise unknown_tournament()
        return self._live.state

    @property
    def path(self) -> str:
        return "c/daily" if self.challenge.day else f"c/{self._code}"

    # Its followers

    def seen_by(self, follower: Follower) -> Tournament:
        attempt = self._attempts.get(follower.player, Attempt())
        return seen_by(self.challenge, self._code, follower.player, attempt)

    async def enter(self, caller: Caller, player: str, command: Enter) -> None:
        """A new table in place of one that has expired would deal cards that its player knows."""
        began = await log.has_begun(self._store, self._code, player)  # its table is stored first
        attempt, challenge = await self._stored_attempt(player), self.challenge
        if began and not attempt.entered:
            message = "Your table is no longer kept, and these deals can be played only once."
            raise not_allowed("attempt_lapsed", message)
        if attempt.result:
            return
        if not attempt.entered:
            caller.address.entries.take(TOO_MANY_TOURNAMENTS, "too_many_tournaments")
        seats = directed.alone_with_bots(Assignee(command.name, player))
        trumps = trumps_of(challenge.conditions, 1)
        plan = Plan(self._code, "challenge", seats, command.pace, trumps, challenge.layouts)
        await self._needs.tables.arrange(table_code(challenge, player), plan)
        await self._ask(decide.start, player, {log.began_key(player): b"true"})

    async def seat(self, followers: list[Follower]) -> None:
        for follower in followers:
            follower.tell(self.seen_by(follower))
            if not self._attempts.get(follower.player, Attempt()).result:
                await follower.sit_at(self._rooms, table_code(self.challenge, follower.player))

    def left(self, follower: Follower) -> None:
        self._gone.add(follower.player)

    async def look_up(self, player: str) -> Attempt:
        """How far a player has got."""
        if self._follows(player):
            self._attempts.setdefault(player, Attempt())  # so that a change from now on is noticed
        found = await self._stored_attempt(player)
        if known := self._attempts.get(player):  # two look-ups can cross, and it only goes forward
            found = max(
                found, known, key=lambda each: (bool(each.result), each.played, each.entered)
            )
            self._attempts[player] = found
        return found

    async def _stored_attempt(self, player: str) -> Attempt:
        # The table comes first: it goes only once the result is stored, so one of the two is found.
        table = await self._rooms.read(table_code(self.challenge, player))
        if result := await log.read_finisher(self._store, self._code, player):
            return Attempt(True, len(result.tricks), result)
        return Attempt(True, len(table.public.sheet)) if table else Attempt()

    async def own_deals(self, player: str, numbers: list[int]) -> list[FinishedDeal | None]:
        """Only those that this player has played to the last card."""
        found = await self._rooms.deals(table_code(self.challenge, player), numbers)
        if None in found and (kept := await log.read_kept(self._store, self._code, player)):
            by_number = {deal.score.number: deal for deal in kept.deals}
            return [by_number.get(number) for number in numbers]
        return found

    # What follows from its log and its tables

    def changed(self, entry: ChallengeEntry | None) -> bool:
        if entry is None:
            self._stale.update(self._attempts)
        elif concerned := entry.finisher or entry.renaming or entry.starter:
            player = concerned if isinstance(concerned, str) else concerned.player
            self._stale |= {player} & self._attempts.keys()
        return True

    def table_changed(self, table: Table) -> None:
        player = table.occupants["S"].player if table.occupants else None
        if player in self._attempts and len(table.public.sheet) > self._attempts[player].played:
            self._stale.add(player)

    async def deal_ended(self, ended: DealEnded) -> None:
        if not (player := ended.table.occupants and ended.table.occupants["S"].player):
            return
        if ended.deal.score.number < self.challenge.conditions.deals:
            await self.record(player)
            return
        name = "" if self.challenge.day else ended.table.public.seats["S"].name  # a daily has none
        finisher = Finisher(player, name, directed.tricks_taken(ended.table))
        deals = await self._rooms.deals(ended.code, range(1, len(finisher.tricks) + 1))
        kept = encode(Kept([deal for deal in deals if deal], finisher))
        while True:  # the record under the player's id is what stops a second count
            await self._live.fresh()
            looked_at = self.challenge.finishers
            if await log.read_finisher(self._store, self._code, player):
                return
            await self._ask(decide.finish, finisher, looked_at, {player: kept})

    async def reconcile(self) -> float | None:
        stale, self._stale = self._stale, set()
        try:
            await asyncio.gather(*map(self.look_up, sorted(stale)))
        except Exception:
            self._stale |= stale
            raise
        for follower in [each for each in self._live.followers if each.player in stale]:
            follower.tell(self.seen_by(follower))
        gone, self._gone = self._gone, set()
        for player in [each for each in sorted(gone) if not self._follows(each)]:
            self._attempts.pop(player, None)
            # A finisher's table stays while they are at it, for its last trick and its reviews.
            if (await self._record(player, seen=True)).result:
                await self._rooms.delete(table_code(self.challenge, player))
        return None

    def stop(self) -> None:
        """It has nothing running of its own."""

    # Its players

    async def record(self, player: str, *, seen: bool = False) -> None:
        await self._record(player, seen=seen)

    async def settle(self) -> None:
        """The bots play one deal at a time, so that challenges take turns at the worker."""
        while decide.needs_field(challenge := self.challenge):
            level, number = decide.bots_to_play(challenge)[0]
            cards = challenge.layouts[number - 1], trumps_of(challenge.conditions, 1)[number - 1]
            try:
                now = self._needs.clock.wall()
                deal = await self._needs.workers.run(field.play_south, level, number, *cards, now)
            except WorkerError:
                raise busy() from None
            result = BotResult(level, number, deal.score.tricks["NS"])
            kept = {log.bot_key(level, number): encode(Kept([deal]))}
            await self._ask(decide.bot_result, result, kept)
        changes, finishers = challenge.changes, challenge.unrecorded
        others = [] if challenge.day else [each.player for each in challenge.listed]
        await asyncio.gather(*map(self._record, dict.fromkeys(finishers + others)))
        await self._live.ask(lambda _: ChallengeEntry(recorded=(changes, finishers)))

    async def rename(self, player: str, name: str) -> None:
        await TableKeeper(self._store, self._rooms).rename(
            table_code(self.challenge, player), player, name
        )
        kept = await log.read_kept(self._store, self._code, player)
        records: decide.Records = None
        if kept and kept.finisher and not self.challenge.day:
            records = {player: encode(replace(kept, finisher=replace(kept.finisher, name=name)))}
        await self._live.ask(
            lambda _: ChallengeEntry(renaming=Renaming(player, name), records=records)
        )

    async def erase(self, player: str) -> None:
        """A result that was made stays in the field, since the others' are measured against it."""
        table = table_code(self.challenge, player)
        await self._rooms.erase(table, player)
        await self._rooms.delete(table)
        renaming = Renaming(player, ERASED_NAME, anonymous=codes.new_code())
        records = dict.fromkeys((player, log.began_key(player)))
        await self._live.ask(lambda _: ChallengeEntry(renaming=renaming, records=records))

    async def _record(self, player_id: str, *, seen: bool = False) -> Attempt:
        attempt, now = await self.look_up(player_id), self._needs.clock.wall()
        challenge = self.challenge
        line = line_for(challenge, self._code, player_id, attempt, int(now))

        def note(player: Player) -> PlayerEntry | None:
            if challenge.day is None:
                others = challenge.finishers - bool(attempt.result)
                return player_moves.note_result(player, line, others if seen else None)
            number = daily.number_of(challenge.day)
            late = number != daily.today(now, player.zone)
            day = MyDay(challenge.day, self._code, attempt.played, line.percent, late)
            return player_moves.note_day(player, number, day) if attempt.entered else None

        await self._needs.players.tell(player_id, note)
        return attempt

    def _follows(self, player: str) -> bool:
        return any(follower.player == player for follower in self._live.followers)

    async def _ask(self, move: Any, *arguments: object) -> None:
        await self._live.ask(lambda state: move(state, *arguments))
