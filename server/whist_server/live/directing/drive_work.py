"""Directing a drive: its tables, their results, the next round, and who sits where."""

import asyncio
import time
from typing import TYPE_CHECKING

from whist_protocol.tournaments import Tournament

from ... import codes
from ...drives import rounds
from ...drives.state import Drive, DriveEntry
from ...drives.view import DriveView
from ...rates import Bucket
from ...refusal import Refusal
from ...table.state import Table
from ...tournament.state import Entry, State
from . import records, tables
from .clearing import Clearing
from .codec import unknown_tournament
from .follower import Follower
from .round_tables import RoundTables

if TYPE_CHECKING:
    from .director import Director

_TICK = 0.5


def new_table_code() -> str:
    return codes.new_code(codes.TOURNAMENT_TABLE_LENGTH)


def as_drive(state: State | None) -> Drive:
    if not isinstance(state, Drive):
        raise unknown_tournament()
    return state


class DriveWork:
    def __init__(self, director: "Director") -> None:
        self._director, self._runtime = director, director.runtime
        self._tables = RoundTables(director.runtime, director.code)
        self._view: DriveView | None = None
        self._clearing = Clearing(director)
        self._chat: dict[str, Bucket] = {}
        self._gone: set[str] = set()
        """Players who have stopped following, and whose records are to be brought up to date."""
        self._progress_at = 0.0

    @property
    def drive(self) -> Drive:
        return as_drive(self._director.state)

    @property
    def view(self) -> DriveView:
        self._view = self._view or DriveView(self.drive, self._director.code)
        return self._view

    @property
    def path(self) -> str:
        return f"d/{self._director.code}"

    def seen_by(self, follower: Follower) -> Tournament:
        return self.view.seen_by(follower.player, self._wait_left(), whole=follower.whole)

    async def update_record(self, player: str) -> None:
        await records.note_drive(self._runtime, player, self.view)

    def chat_of(self, player: str) -> Bucket:
        config = self._runtime.config
        return self._chat.setdefault(player, Bucket(config.chat, config))

    def changed(self, entry: Entry | None) -> None:
        self._view = None

    def table_changed(self, table: Table) -> None:
        """Each pass looks at every table."""

    def left(self, follower: Follower) -> None:
        self._gone.add(follower.player)

    def stop(self) -> None:
        self._clearing.stop()
        self._tables.hold(None)

    async def reconcile(self) -> float | None:
        """The tables play only while somebody follows. Afterwards there is only tidying up."""
        followers = self._director.followers
        self._tables.hold(self.drive if followers else None)
        if followers:
            await self.seat(list(followers))
            await self._collect()
            self._call_stand_ins()
            await self._move_on()
            self._tell_progress()
        gone, self._gone = self._gone, set()
        await asyncio.gather(*map(self.update_record, gone))
        clearing = self._clearing.reconcile(self.drive)
        return min(_TICK, self._wait_left() or _TICK) if followers or clearing else None

    async def seat(self, followers: list[Follower]) -> None:
        """Makes the tables agree with the round, and takes these followers to theirs."""
        runtime = self._runtime
        if moves := self._moves(followers):
            await asyncio.gather(*(follower.check_key() for follower, _ in moves))
        if amiss := self._tables.amiss(self.drive):
            await self._director.fresh()  # an old copy could bring back a table that has gone
            amiss = self._tables.amiss(self.drive)
        moves = self._moves(followers)
        for follower, _ in moves:  # so that `joined` never comes before its round
            follower.tell(self.seen_by(follower))
        for follower in followers if self.drive.void else ():
            if follower.entered:
                follower.show_out("drive_ended")
        # All at once, so that a new table finds its people connected and marks none away.
        outcomes = await asyncio.gather(
            *(tables.arrange(runtime, code, plan) for code, plan in amiss.items()),
            *(one.sit_at(code, tables.token_for(runtime, code, one.player)) for one, code in moves),
            return_exceptions=True,
        )
        for outcome in outcomes:  # the next pass tries again, and no table waits for another
            if isinstance(outcome, Exception) and not isinstance(outcome, Refusal):
                raise outcome

    def _moves(self, followers: list[Follower]) -> list[tuple[Follower, str]]:
        entered = [one for one in followers if one.entered and self.drive.phase == "playing"]
        due = [(one, self.view.table_of(one.player)) for one in entered]
        return [(one, at.table) for one, at in due if at and at.table and one.table != at.table]

    async def _collect(self) -> None:
        if results := self._tables.new_results(self.drive):
            await self._director.ask(
                lambda state: rounds.online_results(as_drive(state), results, time.time())
            )

    def _call_stand_ins(self) -> None:
        """After tea, everybody has as long to play as they had before it."""
        patient_until = self.drive.waiting_since + self._runtime.config.patience
        if not self.drive.paused and time.time() >= patient_until:
            self._tables.call_stand_ins()

    async def _move_on(self) -> None:
        def is_due() -> bool:
            left = self._wait_left()
            return left is not None and (not left or self._tables.all_ready(self.drive))

        def decide(state: State) -> DriveEntry | None:
            return rounds.next_round(as_drive(state), new_table_code) if is_due() else None

        if is_due():
            await self._director.ask(decide)

    def _wait_left(self) -> float | None:
        return rounds.wait_left(self.drive, time.time(), self._runtime.config.between_rounds)

    def _tell_progress(self) -> None:
        if time.monotonic() < self._progress_at + _TICK:
            return
        self._progress_at, progress = time.monotonic(), self._tables.progress(self.drive)
        for follower in list(self._director.followers) if progress.tables else ():
            if not self.view.is_cut_for(follower.player, whole=follower.whole):
                follower.tell(progress)
