"""Where bots think: the maxims on the event loop, and search in workers while there is time."""

import asyncio
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from importlib.util import find_spec
from random import Random

import msgspec
import structlog

from whist_protocol.view import View

from .. import bots
from ..metrics import Metrics
from .jobs import JobQueue
from .pool import Pool, WorkerError

logger = structlog.get_logger()

_WITH_NO_PAUSE = 2.0
"""Seconds that a bot at an instant table waits for its search."""
_NEARLY_DONE = 0.05
"""Seconds more, for a search that has begun."""
_SHARE_OF_PAUSE = 0.7
"""For how much of it an uncompiled search goes on."""
_WARN_EVERY = 60.0

_decode_view = msgspec.msgpack.Decoder(View).decode


@dataclass(frozen=True, slots=True)
class Search:
    level: str
    view: bytes
    """Encoded, so that the table may move on."""
    seed: int
    address: Hashable
    pause: float
    must_finish: bool
    """Then it waits its turn, however long that takes."""

    @classmethod
    def of(cls, level: str, view: View, seed: int, address: Hashable, pause: float) -> "Search":
        return cls(level, msgspec.msgpack.encode(view), seed, address, pause, view.deal.preset)


class Thinker:
    def __init__(self, metrics: Metrics, pool: Pool) -> None:
        self._metrics = metrics
        self._jobs = JobQueue(pool)
        self._warned_at = -_WARN_EVERY

    def searches(self, level: str, view: View) -> bool:
        try:
            return bots.searches(level, view)
        except Exception:  # `at_once` meets the same fault, and reports it
            return False

    def at_once(self, level: str, view: View, seed: int) -> bots.Choice:
        """For a move that needs no search."""
        started = time.perf_counter()
        choice = _come_what_may(level, view, seed, lambda: bots.choose(level, view, seed))
        self._metrics.thinking.labels(level).observe(time.perf_counter() - started)
        return choice

    async def search(self, search: Search) -> bots.Choice:
        """The searched card or, if that can't be had within its pause, the network's."""
        started = time.perf_counter()
        try:
            if search.must_finish:
                choice = await self._in_full(search)
            elif await self._jobs.pool.ready():
                choice = await self._in_time(search) or self._hurry(search, "overload")
            else:
                choice = self._hurry(search, "compiling")
        except WorkerError:
            choice = self._hurry(search, "worker_lost")
        self._metrics.thinking.labels(search.level).observe(time.perf_counter() - started)
        return choice

    def close(self) -> None:
        self._jobs.close()

    async def _in_full(self, search: Search) -> bots.Choice:
        try:
            return await self._queue(search, None)
        except WorkerError:  # most likely the worker's fault, and not the job's
            return await self._queue(search, None)

    async def _in_time(self, search: Search) -> bots.Choice | None:
        seconds = search.pause or _WITH_NO_PAUSE
        job = self._queue(search, time.monotonic() + _SHARE_OF_PAUSE * seconds)
        try:
            await asyncio.wait([job], timeout=seconds)
            if not job.done() and job in self._jobs.running:
                await asyncio.wait([job], timeout=_NEARLY_DONE)
            return job.result() if job.done() else None
        finally:
            job.cancel()

    def _queue(self, search: Search, deadline: float | None) -> asyncio.Future[bots.Choice]:
        question = search.level, search.view, search.seed, deadline
        return self._jobs.run(_search, *question, address=search.address, urgent=search.pause > 0)

    def _hurry(self, search: Search, cause: str) -> bots.Choice:
        self._metrics.hurried.labels(cause).inc()
        if cause != "compiling" and time.monotonic() - self._warned_at > _WARN_EVERY:
            self._warned_at = time.monotonic()
            waiting, compiled = len(self._jobs.waiting), bool(find_spec("numba"))
            logger.warning("bots_think_less", cause=cause, waiting=waiting, compiled=compiled)
        level, view = search.level, _decode_view(search.view)
        return _come_what_may(level, view, search.seed, lambda: bots.in_a_hurry(level, view))


def _search(level: str, encoded: bytes, seed: int, deadline: float | None) -> bots.Choice:
    """Compiled, a whole search takes milliseconds, so only the uncompiled looks at the time."""
    from ..bots.search.loops import can_compile

    view = _decode_view(encoded)
    if deadline is None or can_compile():
        return _legal(view, bots.choose(level, view, seed))
    return _legal(
        view, bots.choose(level, view, seed, out_of_time=lambda: time.monotonic() > deadline)
    )


def _come_what_may(
    level: str, view: View, seed: int, choose: Callable[[], bots.Choice]
) -> bots.Choice:
    try:
        return _legal(view, choose())
    except Exception:  # a poor card is better than a table that never goes on
        logger.exception("bot_failed", bot=level)
        return bots.Choice(Random(seed).choice(view.legal), bots.Reason.RANDOM)


def _legal(view: View, choice: bots.Choice) -> bots.Choice:
    if choice.card not in view.legal:
        raise ValueError("the bot chose a card that it may not play")
    return choice
