"""A tournament in memory: its log, its followers on this node, and the loop that reconciles."""

import asyncio
from contextlib import suppress
from typing import TYPE_CHECKING

import structlog

from whist_protocol.tournaments import Tournament

from ...drives.state import Drive
from ...refusal import Refusal
from ...replica import Replica
from ...store.interface import Saved, StoreError
from ...table.state import Table
from ...tournament.state import Entry, State
from .challenge_work import ChallengeWork
from .codec import TOURNAMENT, unknown_tournament
from .drive_work import DriveWork
from .follower import Follower

if TYPE_CHECKING:
    from ..runtime import Runtime

logger = structlog.get_logger()

# Changes come in bursts, such as a round's results or a daily's finishers: each is one message.
_BETWEEN_TELLINGS, _BETWEEN_PASSES = 0.3, 0.01


class Director(Replica[State, Entry]):
    def __init__(self, code: str, runtime: "Runtime") -> None:
        super().__init__(TOURNAMENT, code, runtime.store)
        self.runtime = runtime
        self.followers: set[Follower] = set()
        self._work: DriveWork | ChallengeWork | None = None
        self._stirred = asyncio.Event()
        self._running: asyncio.Task[None] | None = None
        self._telling: asyncio.TimerHandle | None = None
        self._told_at, self._woken = 0.0, False

    @property
    def work(self) -> DriveWork | ChallengeWork:
        """What is particular to its format."""
        if self.state is None:
            raise unknown_tournament()
        if self._work is None:
            self._work = DriveWork(self) if isinstance(self.state, Drive) else ChallengeWork(self)
        return self._work

    # Followers

    def add(self, follower: Follower) -> None:
        self.hold()
        self.followers.add(follower)
        self.log.announce({"following"})
        self.stir()

    def drop(self, follower: Follower) -> None:
        if follower not in self.followers:
            return
        self.followers.remove(follower)
        if self.is_open and not self.followers:
            self.log.announce(frozenset())
        if self.state:
            self.work.left(follower)
            self.stir()
        self.release()

    def answer_for(self, follower: Follower) -> Tournament:
        follower.answered(message := self.work.seen_by(follower))
        return message

    def _tell(self) -> None:
        self._telling, self._told_at = None, asyncio.get_running_loop().time()
        for follower in list(self.followers) if self.state else ():
            follower.tell(self.work.seen_by(follower))

    def tell_soon(self) -> None:
        if self.followers and not self._telling:
            at = self._told_at + _BETWEEN_TELLINGS
            self._telling = asyncio.get_running_loop().call_at(at, self._tell)

    # What follows from the log, and from the tables

    def changed(self, entry: Entry) -> None:
        self.work.changed(entry)
        self.tell_soon()
        self.stir()

    def replaced(self, saved: Saved | None) -> None:
        if self.state is None:
            self._lose("table_damaged" if self.is_damaged else "tournament_gone")
        elif self.is_open:
            self.work.changed(None)
            self.tell_soon()
            self.stir()

    def reconcile(self, entry: Entry | None) -> None:
        if self.state and not self._woken:  # a crash may have left something half done
            self._woken = True
            self.stir()

    def presence_changed(self) -> None:
        self.stir()

    def table_changed(self, table: Table) -> None:
        if self.state:
            self.work.table_changed(table)
            self.stir()

    def stir(self) -> None:
        self._stirred.set()
        if self.is_open and self.state and not self._running:
            self.hold()
            self._running = asyncio.create_task(self._run())

    async def _run(self) -> None:
        while self.state:
            self._stirred.clear()
            again_in = await self._reconcile_once()
            if again_in is None and not self._stirred.is_set():
                break
            await asyncio.sleep(_BETWEEN_PASSES)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stirred.wait(), again_in)
        self._running = None
        self.release()

    async def _reconcile_once(self) -> float | None:
        """Seconds until the next pass, at most; None if there is nothing to stay awake for."""
        try:
            return await self.work.reconcile()
        except (Refusal, StoreError):
            pass
        except Exception:
            logger.exception("director_failed", tournament=self.code)
        if self.followers:
            return self.runtime.config.retry
        self._end_work()  # whoever next wakes it takes up what is left
        return None

    def _lose(self, reason: str) -> None:
        for follower in list(self.followers):
            follower.dismiss(reason)
            self.drop(follower)
        self._end_work()
        self._stirred.set()

    def _end_work(self) -> None:
        work, self._work = self._work, None
        if work:
            work.stop()

    def stop(self) -> None:
        super().stop()
        self._end_work()
        for job in (self._running, self._telling):
            if job and job is not asyncio.current_task():
                job.cancel()
