"""A table in memory: its log, and around it the audience, the bots' turns and the timers."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from random import Random

from ...clock import Clock
from ...config import Config
from ...metrics import MoveMetrics
from ...refusal import Refusal, unknown_table
from ...replica import Codec, Done, Move, Replica
from ...store.interface import Saved, Store, Write
from ...workers.thinker import Thinker
from ..decide import absence, take_back
from ..decide.commands import PlayerCommand, decide
from ..decide.draft import Context, Draft
from ..decide.move import Step, move
from ..log import write_for
from ..state import Entry, Table
from .attendance import Attendance
from .audience import Audience, Viewer
from .bot_turns import BotTurns
from .offers import Offers
from .timers import Deadlines


@dataclass(frozen=True, slots=True)
class Needs:
    """What every room is handed."""

    store: Store
    config: Config
    clock: Clock
    rng: Random
    thinker: Thinker
    metrics: MoveMetrics
    publish: Callable[["Room"], object]
    """Starts passing its finished deals on."""
    announce_change: Callable[[Table], None]
    """For a tournament's or a club's table, after anything but an ordinary card."""


class Room(Replica[Table, Entry]):
    def __init__(self, codec: Codec[Table, Entry], needs: Needs, code: str) -> None:
        super().__init__(codec, code, needs.store, needs.clock)
        config, self._needs = needs.config, needs
        self.audience = audience = Audience(code, config, needs.clock)
        is_over = audience.idle_clock.is_over
        self.context = context = Context(needs.rng, config, needs.clock.age, is_over)
        self._bots = BotTurns(self, audience, needs.thinker, context)
        self._grace = Deadlines(self, context, config.grace, absence.in_grace, absence.end_grace)
        self._lapsing = Deadlines(
            self, context, take_back.LAPSES_AFTER, take_back.running, take_back.lapse
        )
        self._offers = Offers(self, audience, context)
        self._attendance = Attendance(self, context)
        self._attendance.take()
        self._retry: asyncio.TimerHandle | None = None

    # What a connection does here

    def play(self, viewer: Viewer, command: PlayerCommand, done: Done) -> None:
        self.submit(
            partial(decide, viewer.token_hash, command, self.context), done, may_be_idle=True
        )

    def step(self, step: Step, blank: Table | None = None) -> Awaitable[Table]:
        """A move that is nobody's at the table."""
        return self.ask(lambda table: move(table, self.context, step), blank)

    def expect(self, viewer: Viewer) -> None:
        """From now on it counts as connected, so that no node marks its seat away."""
        if viewer not in self.audience.passing:
            self.audience.passing.append(viewer)
        self._announce()

    def enter(self, viewer: Viewer, step: Step, blank: Table | None, done: Done) -> None:
        """`step` gives the viewer its token, unless it only watches."""

        def come_in(draft: Draft) -> None:
            step(draft)
            self.audience.require_space(viewer)
            self._announce()

        def decided(refusal: Refusal | None) -> None:
            if refusal is None and self.state:
                self.audience.admit(viewer, self.state)
            else:
                self.depart(viewer)
                refusal = refusal or unknown_table()
            done(refusal)

        self.expect(viewer)
        self.submit(lambda table: move(table, self.context, come_in), decided, blank)

    def depart(self, viewer: Viewer) -> None:
        """Its connection has gone, or it was not let in. The seat stays its player's."""
        self.audience.discard(viewer)
        viewer.gone()
        self._announce()
        self._attendance.take()

    def _announce(self) -> None:
        if self.is_open:
            self.log.announce(self.audience.connected())

    # What follows from the log

    @property
    def in_use(self) -> bool:
        return bool(self.audience.viewers or self.audience.passing or self.audience.knocking)

    def write_for(self, state: Table, entry: Entry, snapshot_due: bool) -> Write:
        return write_for(self.code, state, entry, snapshot_due, self.clock)

    def changed(self, entry: Entry) -> None:
        assert self.state is not None
        self.audience.tell(entry, self.state)
        if (self.state.tournament or self.state.club) and not entry.is_ordinary():
            self._needs.announce_change(self.state)
        if (entry.occupants, entry.waiting, entry.knocks) != (None, None, None):
            # Somebody may have been shown out, or marked wrongly.
            self._announce()
            self._attendance.take()

    def replaced(self, saved: Saved | None) -> None:
        self._publish_if_due()
        if self.state:
            self._needs.announce_change(self.state)
        if not self.is_open:
            self._attendance.last_taken = saved.used_at if saved else None
            return
        self._bots.cancel()
        self.audience.start_again(self.state, damaged=self.is_damaged)
        self._announce()
        self._attendance.take()

    def presence_changed(self) -> None:
        self._attendance.take()

    def reconcile(self, entry: Entry | None) -> None:
        table = self.state
        if table is None or self._retry or not self.log.leads:
            self._bots.cancel()
        elif not self._attendance.due:
            self._bots.reconcile(table)
        if table and entry and entry.is_ordinary():
            self._offers.after_card(table)
            return
        if entry and entry.is_aside():
            self._offers.reconcile()
            return
        self._announce()
        self._offers.reconcile()
        if table and not self._retry:
            self._grace.reconcile(table)
            self._lapsing.reconcile(table)

    def moved(self, move: Move, stored_at: float | None) -> None:
        if stored_at is not None:
            if move.write and move.write.index:
                self._publish_if_due()
            metrics = self._needs.metrics
            metrics.cards += move.entry.at is not None
            metrics.observe(self.clock.monotonic() - move.submitted_at, stored_at - move.decided_at)
        elif not self._retry:
            loop = asyncio.get_running_loop()
            self._retry = loop.call_later(self._needs.config.retry, self._try_again)

    def _publish_if_due(self) -> None:
        if self.state and self.state.published < self.state.deals_finished:
            self._needs.publish(self)

    def _try_again(self) -> None:
        self._retry = None
        self._attendance.take()  # after which the bots and the timers are reconciled

    def stop(self) -> None:
        super().stop()
        for job in (self._bots, self._grace, self._lapsing, self._offers, self._retry):
            if job:
                job.cancel()
