"""Directing a drive: its tables, their results, the next round, and its players' records."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import ClassVar

from msgspec.structs import replace

from whist_protocol.commands import Say
from whist_protocol.tournament_commands import Enter, OpenTournament
from whist_protocol.tournaments import DriveChat, DriveRemark, MyTournament, Tournament

from ... import codes
from ...clock import Clock
from ...config import Config, Rate
from ...players.decide import note_result
from ...players.service.players import Players
from ...rates import Bucket
from ...refusal import Refusal, unknown_tournament
from ...replica import encode
from ...session.caller import Caller
from ...session.limits import TOO_MANY_TOURNAMENTS
from ...store.interface import Write
from ...tables.decide import directed
from ...tables.service.tables import DealEnded, Tables
from ...tables.state import Table
from ...tournaments.follower import Follower
from ...tournaments.format import Summary
from ...tournaments.live import LiveTournament
from ..decide import entrants, erasing, rounds
from ..decide.commands import decide, new_drive
from ..state import Drive, DriveEntry, Now, Result
from ..view.drive_view import DriveView
from .clearing import Clearing
from .round_tables import RoundTables

_TICK = 0.5
# Until a drive is over, every result moves every place. So records wait for a quiet moment.
_RECORD_AFTER = 5.0
# A kill can leave a finished drive's tables behind. Waking its director clears them.
_CLEAR_BY = 60.0
_RECORDED_AT_ONCE = 50
_KEPT = 365 * 86400
# For each player and not each address, since a whole hall asks for the result at one moment.
_SHEET_PAGES = Rate(100, 2)
# In entrants, since each change works out and sends the whole drive: at 400, five a second.
_CHANGES = Rate(200_000, 2000)


@dataclass(frozen=True)
class Drives:
    """The format."""

    config: Config
    clock: Clock
    tables: Tables
    players: Players
    on_settled: list[Callable[[str, "DriveDirector"], Awaitable[None]]] = field(
        default_factory=list
    )
    """Each hears of a drive's results at least once after any change."""
    name: ClassVar[str] = "drive"
    state_type: ClassVar[type] = Drive
    entry_type: ClassVar[type] = DriveEntry

    def new(self, order: OpenTournament, organiser: str) -> Drive:
        return new_drive(order, organiser)

    def write_for(self, after: Drive, entry: DriveEntry) -> Write:
        write = Write(encode(entry), scrub=bool(entry.erased))
        if not after.is_empty:
            write.keep = _KEPT
            if after.phase == "finished" and entry.recorded:  # only a snapshot changes `keep`
                write.snapshot = encode(after)
        return write

    def summary(self, state: Drive) -> Summary:
        stale = state.changes > state.recorded
        return Summary(entrants.people(state), state.organiser_name, stale=stale)

    def due_in(self, state: Drive) -> float | None:
        if state.changes > state.recorded:
            return 0 if state.phase == "finished" else _RECORD_AFTER
        return _CLEAR_BY if state.phase == "finished" and self.table_codes(state) else None

    def table_codes(self, state: Drive) -> Sequence[str]:
        return [each.table for round_ in state.uncleared() for each in round_.tables if each.table]

    def director(self, live: LiveTournament) -> "DriveDirector":
        return DriveDirector(self, live)


def new_table_code() -> str:
    return codes.new_code(codes.TOURNAMENT_TABLE_LENGTH)


class DriveDirector:
    def __init__(self, needs: Drives, live: LiveTournament) -> None:
        self._needs, self._live, self._rooms = needs, live, needs.tables.directed
        self._config, self.clock = needs.config, needs.clock
        self._tables = RoundTables(self._rooms, live.code)
        self._clearing = Clearing(live, self._rooms, needs.config.clear_after)
        self._view: DriveView | None = None
        self._old_view: DriveView | None = None
        self._chat: dict[str, Bucket] = {}
        self._sheet_pages: dict[str, Bucket] = {}
        self.organisers_changes = Bucket(_CHANGES, needs.config, needs.clock)
        self._saying: dict[Follower, DriveRemark | None] = {}
        self._progress_due = 0.0

    @property
    def drive(self) -> Drive:
        if not isinstance(self._live.state, Drive):
            raise unknown_tournament()
        return self._live.state

    @property
    def view(self) -> DriveView:
        self._view = self._view or DriveView(self.drive, self._live.code, self._old_view)
        return self._view

    @property
    def path(self) -> str:
        return f"d/{self._live.code}"

    def now(self) -> Now:
        return Now(self.clock.age(), int(self.clock.wall()))

    async def ask(self, move: Callable[[Drive], DriveEntry | None]) -> None:
        await self._live.ask(lambda _: move(self.drive))

    # Its followers

    def seen_by(self, follower: Follower) -> Tournament:
        return self.view.seen_by(follower.player, self._wait_left(), whole=follower.whole)

    def chat_of(self, player: str) -> Bucket:
        return self._chat.setdefault(player, Bucket(self._config.chat, self._config, self.clock))

    def sheet_pages_of(self, player: str) -> Bucket:
        return self._sheet_pages.setdefault(player, Bucket(_SHEET_PAGES, self._config, self.clock))

    async def say(self, follower: Follower, command: Say, *, answered: bool) -> DriveChat:
        """A speaker who gets the line as an answer is not sent it again with the others."""
        lines: list[DriveRemark] = []

        def say(drive: Drive) -> DriveEntry | None:
            entry = decide(drive, follower.player, command, self.now(), new_table_code)
            assert entry is not None
            assert entry.remark is not None
            lines.append(entry.remark)
            self._saying[follower] = entry.remark if answered else None
            return entry

        try:
            await self.ask(say)
        finally:
            self._saying.pop(follower, None)
        return DriveChat(lines[-1])

    async def enter(self, caller: Caller, player: str, command: Enter) -> None:
        if command.again or command.same_as or not self.drive.entrant_of(player):
            caller.address.entries.take(TOO_MANY_TOURNAMENTS, "too_many_tournaments")
        name, again, same_as = command.name, command.again, command.same_as
        await self.ask(lambda now: entrants.enter(now, player, name, again=again, same_as=same_as))

    async def seat(self, followers: list[Follower]) -> None:
        """Makes the tables agree with the round, and takes these followers to theirs."""
        if plans := self._tables.to_arrange(self.drive):
            await self._live.fresh()  # an old copy could bring back a table that has gone
            plans = self._tables.to_arrange(self.drive)
        moves = self._moves(followers)
        for follower, _ in moves:  # so that `joined` never comes before its round
            follower.tell(self.seen_by(follower))
        for follower in followers if self.drive.void else ():
            if follower.entered:
                follower.get_up("drive_ended")
        # All at once, so that a new table finds its people connected and marks none away.
        outcomes = await asyncio.gather(
            *(self._needs.tables.arrange(code, plan) for code, plan in plans.items()),
            *(follower.sit_at(self._rooms, code) for follower, code in moves),
            return_exceptions=True,
        )
        if plans:
            await self._unmake_if_closed(list(plans))
        for outcome in outcomes:  # the next pass tries again, and no table waits for another
            if isinstance(outcome, Exception) and not isinstance(outcome, Refusal):
                raise outcome

    def left(self, follower: Follower) -> None:
        """Nothing is kept for a follower."""

    # What follows from its log and its tables

    def changed(self, entry: DriveEntry | None) -> bool:
        if entry and entry.remark:
            line = DriveChat(entry.remark)
            for follower in list(self._live.followers):
                if self._saying.get(follower) != entry.remark:
                    follower.tell(line)
            return False
        if entry and entry == DriveEntry(cleared=entry.cleared, recorded=entry.recorded):
            return False
        self._view, self._old_view = None, self._view or self._old_view
        return True

    def table_changed(self, table: Table) -> None:
        """Each pass looks at every table."""

    async def deal_ended(self, ended: DealEnded) -> None:
        tricks = directed.tricks_taken(ended.table)[: ended.deal.score.number]

        def add_result(drive: Drive) -> DriveEntry | None:
            tables = drive.rounds[-1].tables if drive.rounds else []
            found = [
                Result(len(drive.rounds), t.number, tricks) for t in tables if t.table == ended.code
            ]
            return rounds.online_results(drive, found, self.now())

        await self.ask(add_result)

    async def reconcile(self) -> float | None:
        """The tables play only while somebody follows. Afterwards there is only tidying up."""
        followers = self._live.followers
        self._tables.hold(self.drive if followers else None)
        if followers:
            await self.seat(list(followers))
            self._call_stand_ins()
            await self._move_on()
            self._tell_progress()
        clearing = self._clearing.reconcile(self.drive)
        # Loading a large drive is dear, and records that are still owed would soon do it again.
        stays = followers or clearing or self.drive.changes > self.drive.recorded
        return min(_TICK, self._wait_left() or _TICK) if stays else None

    def stop(self) -> None:
        self._clearing.stop()
        self._tables.hold(None)

    # Its players

    async def record(self, player: str, *, seen: bool = False) -> None:
        def line() -> MyTournament:
            return self.view.line_for(player, int(self.clock.wall()))

        await self._needs.players.tell(player, lambda state: note_result(state, line()))

    async def settle(self) -> None:
        drive = self.drive
        if drive.changes <= drive.recorded:
            return
        changes, everybody = drive.changes, [each.player for each in drive.entrants.values()]
        players = list(dict.fromkeys(filter(None, [drive.organiser, *everybody])))
        for first in range(0, len(players), _RECORDED_AT_ONCE):
            await asyncio.gather(*map(self.record, players[first : first + _RECORDED_AT_ONCE]))
        for subscriber in self._needs.on_settled:
            await subscriber(self._live.code, self)
        await self.ask(lambda _: DriveEntry(recorded=changes))

    async def rename(self, player: str, name: str) -> None:
        def rename(drive: Drive) -> DriveEntry | None:
            own = drive.entrant_of(player)
            entry = DriveEntry(
                entrants=[replace(own, name=name)] if own and own.name != name else [],
                organiser=(player, name) if player == drive.organiser else None,
            )
            return entry if entry.entrants or entry.organiser else None

        await self.ask(rename)

    async def erase(self, player: str) -> None:
        await self.ask(partial(erasing.give_up_place, player=player, now=self.now()))
        await self.ask(partial(erasing.end_if_stuck, player=player, now=self.now()))
        for code in erasing.tables_sat_at(self.drive, player):
            await self._rooms.erase(code, player)
        await self.ask(partial(erasing.forget, player=player))

    async def _unmake_if_closed(self, tables: list[str]) -> None:
        """The operator may have closed the drive while these were being made."""
        try:
            await self._live.fresh()
        except Refusal as refusal:
            for code in tables if refusal.code == "unknown_table" else ():
                await self._rooms.delete(code)
            raise

    def _moves(self, followers: list[Follower]) -> list[tuple[Follower, str]]:
        entered = [one for one in followers if one.entered and self.drive.phase == "playing"]
        due = [(one, self.view.table_of(one.player)) for one in entered]
        return [(one, at.table) for one, at in due if at and at.table and one.table != at.table]

    def _call_stand_ins(self) -> None:
        """After tea, everybody has as long to play as they had before it."""
        patient_until = self.drive.waiting_since + self._config.patience
        if not self.drive.paused and self.clock.age() >= patient_until:
            self._tables.call_stand_ins()

    async def _move_on(self) -> None:
        def is_due() -> bool:
            left = self._wait_left()
            if left and not rounds.hall_needs_the_wait(self.drive):
                return self._tables.all_ready(self.drive)
            return left == 0

        if is_due():
            await self.ask(lambda now: rounds.next_round(now, new_table_code) if is_due() else None)

    def _wait_left(self) -> float | None:
        return rounds.wait_left(self.drive, self.clock.age(), self._config.between_rounds)

    def _tell_progress(self) -> None:
        if self.clock.monotonic() < self._progress_due:
            return
        self._progress_due = self.clock.monotonic() + _TICK
        progress = self._tables.progress(self.drive)
        for follower in list(self._live.followers) if progress.tables else ():
            if not self.view.is_cut_for(follower.player, whole=follower.whole):
                follower.tell(progress)
