"""One table in memory. Every move, a person's or a bot's, takes the same road through here:

submit → decide → append to the log → apply → tell the audience → see whose turn it is
"""

import asyncio
import time
from collections.abc import Callable
from functools import partial

import structlog

from whist_protocol import events as e

from ..store.interface import Log, Outcome, Saved, StoreError, Write
from ..table import absence
from ..table.draft import Draft
from ..table.refusal import Refusal
from ..table.state import Entry, Table
from . import journal, troubles
from .audience import Audience, Viewer
from .bot_turns import BotTurns
from .grace import Grace
from .services import Decide, Done, Services

logger = structlog.get_logger()


class Room:
    log: Log

    def __init__(
        self, code: str, services: Services, on_sleep: Callable[[str], object], new: Table | None
    ) -> None:
        """Takes moves at once, and starts on them when the log is open."""
        self.code, self._services, self._on_sleep = code, services, on_sleep
        self.audience = Audience(code, services.config)
        self._table = new
        self._trouble = troubles.unknown_table  # why there is no table, when there is none
        self._tail = 0
        self._moves: list[tuple[Decide, Done, float]] = []
        self._busy, self._stopped = True, False
        self._bots, self._grace = BotTurns(services, self.submit), Grace(services, self.submit)
        self._attendance_due = False
        self._unattended_since: float | None = None
        self._retry: asyncio.TimerHandle | None = None
        self._opening: asyncio.Task[None] | None = asyncio.create_task(self._open())

    # The road of a move

    def submit(self, decide: Decide, done: Done) -> None:
        self._moves.append((decide, done, time.perf_counter()))
        if not self._busy:
            self._decide()

    def _decide(self) -> None:
        self._busy = True
        entry = write = refusal = None
        try:
            if self._table is None:
                raise self._trouble()
            if entry := self._moves[0][0](self._table):
                write = journal.write_for(self._table, entry, self._tail)
        except Refusal as error:
            refusal = error.with_traceback(None)
        except Exception:
            logger.exception("move_failed", table=self.code)
            entry, refusal = None, troubles.damaged()
            self._retry_later()
        self.log.append(write, partial(self._appended, entry, write, refusal, time.perf_counter()))

    def _appended(
        self,
        entry: Entry | None,
        write: Write | None,
        refusal: Refusal | None,
        decided_at: float,
        outcome: Outcome,
    ) -> None:
        if self._stopped:
            return
        if outcome is Outcome.OVERTAKEN:
            self._decide()
            return
        _, done, submitted_at = self._moves.pop(0)
        try:
            if outcome is Outcome.FAILED:
                refusal = troubles.store_down()
                self._retry_later()
            elif entry and write:
                metrics = self._services.metrics
                metrics.store_seconds.observe(time.perf_counter() - decided_at)
                self._tail = 0 if write.checkpoint else self._tail + 1
                self._apply(entry)
                metrics.move_seconds.observe(time.perf_counter() - submitted_at)
                if any(type(event) is e.CardPlayed for event in entry.events):
                    metrics.moves.inc()
            done(refusal)
        finally:
            self._busy = False
            self._carry_on(entry)

    def _apply(self, entry: Entry) -> None:
        assert self._table is not None
        self._table.apply(entry)
        if self._table.public.phase == "waiting" or _restarts_wait(entry):
            self.audience.waiting_since = time.monotonic()
        self.audience.tell(entry, self._table)
        if entry.occupants is not None:
            self.log.announce(self.audience.keys())

    def _carry_on(self, entry: Entry | None) -> None:
        table = self._table
        if table is None or self._retry or not self.log.leads:
            self._bots.cancel()
        elif not self._attendance_due:
            self._bots.review(table)
        if table and not self._retry and not _is_card(entry):
            self._grace.review(table)
        if self._busy:
            return
        if self._moves:
            self._decide()
        elif not self.audience:
            self._sleep()

    # Coming and going

    def enter(self, viewer: Viewer, decide: Decide, done: Done) -> None:
        """Lets the viewer in once `decide`, which seats or checks it, has gone through."""

        def check(table: Table) -> Entry | None:
            if viewer not in self.audience.arriving:
                return None
            self.audience.require_space(viewer)
            return decide(table)

        def entered(refusal: Refusal | None) -> None:
            if viewer not in self.audience.arriving or refusal or self._table is None:
                self.depart(viewer)
            else:
                self.audience.arriving.remove(viewer)
                self.audience.viewers.append(viewer)
                self.audience.greet(viewer, self._table)
            done(refusal)

        self.audience.arriving.append(viewer)
        if not self._opening:
            self.log.announce(self.audience.keys())
        self.submit(check, entered)

    def depart(self, viewer: Viewer) -> None:
        """Its connection has gone, or it was not let in. The seat stays its player's."""
        for group in (self.audience.arriving, self.audience.viewers):
            if viewer in group:
                group.remove(viewer)
        if not self._opening and not self._stopped:
            self.log.announce(self.audience.keys())
            self.presence_changed()

    def presence_changed(self) -> None:
        if not self._attendance_due:
            self._attendance_due = True
            self.submit(self._take_attendance, self._attendance_taken)

    def _take_attendance(self, table: Table) -> Entry | None:
        self._attendance_due = False
        draft = Draft(table, self._services.rng)
        absence.take_attendance(draft, self.log.connected, self._unattended_since or time.time())
        return draft.finish() if table.public.seq else None

    def _attendance_taken(self, refusal: Refusal | None) -> None:
        if refusal is None:
            self._unattended_since = None
        if self._table is None:
            self._attendance_due = False

    # Following the log

    async def _open(self) -> None:
        try:
            self.log = await self._services.store.open(self.code, self)
        except StoreError as error:
            logger.error("table_unreadable", table=self.code, error=str(error))
            self._on_sleep(self.code)
            for _, done, _ in self._moves:
                done(troubles.store_down())
            return
        self._opening = None
        self.log.announce(self.audience.keys())
        # First of all: after a crash, the log still shows people as present.
        self._moves.insert(0, (self._take_attendance, self._attendance_taken, time.perf_counter()))
        self._decide()

    def restore(self, saved: Saved | None) -> None:
        if saved is None and self._table and not self._table.public.seq:
            return  # a new table, not stored yet
        self._table, self._trouble = None, troubles.unknown_table
        try:
            if saved:
                self._table, self._tail = journal.read_table(saved), len(saved.entries)
                self._unattended_since = saved.used_at if self._opening else None
        except Exception:
            self._give_up()
        self._start_again()

    def follow(self, entry: bytes) -> None:
        if self._table is None:
            return
        try:
            decoded = journal.read_entry(entry)
            self._apply(decoded)
        except Exception:
            self._give_up()
            self._start_again()
            return
        self._tail += 1
        if not _is_card(decoded):
            self.presence_changed()
        self._carry_on(decoded)

    def _give_up(self) -> None:
        logger.exception("table_damaged", table=self.code)
        self._table, self._trouble = None, troubles.damaged

    def _start_again(self) -> None:
        if not self._opening:
            self._bots.cancel()
            self.audience.start_again(self._table)
            self.log.announce(self.audience.keys())
            self.presence_changed()

    def _retry_later(self) -> None:
        def retry() -> None:
            self._retry = None
            self.presence_changed()  # after which the bots and the grace periods are reviewed

        if not self._retry:
            self._retry = asyncio.get_running_loop().call_later(self._services.config.retry, retry)

    def _sleep(self) -> None:
        self.stop()
        self.log.close()
        self._on_sleep(self.code)

    def stop(self) -> None:
        """Does nothing more. The next to wake the table puts its attendance right."""
        self._busy, self._stopped, self._table = True, True, None
        self._bots.cancel()
        self._grace.cancel()
        for job in (self._retry, self._opening):
            if job:
                job.cancel()


def _is_card(entry: Entry | None) -> bool:
    """Whether it is the ordinary move, which can't have changed who is here."""
    return bool(entry and entry.events and type(entry.events[0]) is e.CardPlayed)


def _restarts_wait(entry: Entry) -> bool:
    return _is_card(entry) or any(type(x) in (e.CardPlayed, e.Dealt) for x in entry.events)
