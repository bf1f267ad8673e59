"""A tournament in memory: its log, its followers on this node, and its director's loop."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from math import inf
from typing import Any

import structlog

from whist_protocol.tournaments import Tournament

from ..clock import Clock
from ..refusal import Refusal, unknown_tournament
from ..replica import DUE, Codec, Replica, encode
from ..store.interface import Saved, Store, StoreError, Write
from ..tables.state import Table
from .follower import Follower
from .format import Director, Format, TournamentState

logger = structlog.get_logger()

SUMMARY = "summary"
"""The key of that record."""

# Changes come in bursts, such as a round's results or a daily's finishers: each is one message.
_BETWEEN_TELLINGS, _BETWEEN_PASSES = 0.3, 0.01


class LiveTournament(Replica[TournamentState, Any]):
    def __init__(
        self,
        codec: Codec[TournamentState, Any],
        code: str,
        store: Store,
        clock: Clock,
        formats: Mapping[type, Format],
        retry: float,
        settle: Callable[[str], object],
    ) -> None:
        super().__init__(codec, code, store, clock)
        self._formats, self._retry, self._settle = formats, retry, settle
        self.followers: dict[Follower, None] = {}
        self._director: Director | None = None
        self._pass_due = asyncio.Event()
        self._running: asyncio.Task[None] | None = None
        self._telling: asyncio.TimerHandle | None = None
        self._told_at, self._woken = -inf, False

    @property
    def director(self) -> Director:
        if self.state is None:
            raise unknown_tournament()
        self._director = self._director or self._formats[type(self.state)].director(self)
        return self._director

    # Followers

    def add(self, follower: Follower) -> None:
        self.hold()
        self.followers[follower] = None
        self.log.announce({"following": 1})
        self.reconcile_soon()

    def drop(self, follower: Follower) -> None:
        if follower not in self.followers:
            return
        del self.followers[follower]
        if self.is_open and not self.followers:
            self.log.announce({})
        if self.state:
            self.director.left(follower)
            self.reconcile_soon()
        self.release()

    def answer_for(self, follower: Follower) -> Tournament:
        follower.answered(message := self.director.seen_by(follower))
        return message

    def tell_soon(self) -> None:
        if self.followers and not self._telling:
            wait = max(0, self._told_at + _BETWEEN_TELLINGS - self.clock.monotonic())
            self._telling = asyncio.get_running_loop().call_later(wait, self._tell)

    def _tell(self) -> None:
        self._telling, self._told_at = None, self.clock.monotonic()
        for follower in list(self.followers) if self.state else ():
            follower.tell(self.director.seen_by(follower))

    # What follows from the log, and from the tables

    def write_for(self, state: TournamentState, entry: Any, snapshot_due: bool) -> Write:
        format_, after = self._formats[type(state)], state.copy()
        after.apply(entry)
        write, wait = format_.write_for(after, entry), format_.due_in(after)
        write.records = {**(write.records or {}), SUMMARY: encode(format_.summary(after))}
        write.index = {DUE: None if wait is None else (self.clock.age() + wait, b"")}
        # Only a snapshot says whether a tournament may go first when the store is full.
        if snapshot_due or state.is_empty or write.scrub:
            write.snapshot, write.expendable = encode(after), after.is_empty
        return write

    def changed(self, entry: Any) -> None:
        if self.director.changed(entry):
            self.tell_soon()
        self.reconcile_soon()
        if self._formats[type(self.state)].due_in(self.state) == 0:
            self._settle(self.code)

    def replaced(self, saved: Saved | None) -> None:
        if self.state is None:
            self._lose("table_damaged" if self.is_damaged else "tournament_gone")
        elif self.is_open:
            self.changed(None)

    def reconcile(self, entry: Any) -> None:
        if self.state and not self._woken:  # a crash may have left something half done
            self._woken = True
            self.reconcile_soon()

    def presence_changed(self) -> None:
        self.reconcile_soon()

    def table_changed(self, table: Table) -> None:
        if self.state:
            self.director.table_changed(table)
            self.reconcile_soon()

    def reconcile_soon(self) -> None:
        self._pass_due.set()
        if self.is_open and self.state and not self._running:
            self.hold()
            self._running = asyncio.create_task(self._run())

    async def _run(self) -> None:
        while self.state:
            self._pass_due.clear()
            again_in = await self._reconcile_once()
            if again_in is None and not self._pass_due.is_set():
                break
            await asyncio.sleep(_BETWEEN_PASSES)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._pass_due.wait(), again_in)
        self._running = None
        self.release()

    async def _reconcile_once(self) -> float | None:
        try:
            return await self.director.reconcile()
        except (Refusal, StoreError):
            pass
        except Exception:
            logger.exception("director_failed", tournament=self.code)
        if self.followers:
            return self._retry
        self._dismiss_director()  # whoever next wakes it takes up what is left
        return None

    def _lose(self, reason: str) -> None:
        for follower in list(self.followers):
            follower.end(reason)
        self._dismiss_director()
        self._pass_due.set()

    def _dismiss_director(self) -> None:
        director, self._director = self._director, None
        if director:
            director.stop()

    def stop(self) -> None:
        super().stop()
        self._dismiss_director()
        for job in (self._running, self._telling):
            if job and job is not asyncio.current_task():
                job.cancel()
