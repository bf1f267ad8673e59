"""Questions about finished deals, such as an analysis. They queue for workers of their own."""

import asyncio
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from operator import indexOf
from typing import Any, TypeVar

import msgspec

from whist_protocol.answers import Analysis
from whist_protocol.cards import Seat

from ..refusal import busy
from ..study.finished_deal import FinishedDeal
from .jobs import Job, JobQueue
from .pool import Pool, WorkerError

_Answer = TypeVar("_Answer")

_LONGEST_QUEUE = 500
_REMEMBERED = 256
_TELL_EVERY = 0.5


@dataclass(slots=True, eq=False)
class _Asker:
    tell_place: Callable[[int], None] | None
    told: int = 0

    def tell(self, place: int) -> None:
        if self.tell_place and place != self.told:
            self.told = place
            self.tell_place(place)


@dataclass(slots=True)
class _Question:
    job: Job
    askers: dict[_Asker, None] = field(default_factory=dict)


class Analyst:
    def __init__(self, pool: Pool) -> None:
        self._jobs = JobQueue(pool)
        self._open: dict[Hashable, _Question] = {}
        self._answered: dict[Hashable, Any] = {}
        self._telling: asyncio.TimerHandle | None = None

    async def answer(
        self,
        work: Callable[..., _Answer],
        *args: Any,
        address: Hashable = None,
        quick: bool = False,
        tell_place: Callable[[int], None] | None = None,
    ) -> _Answer:
        """`work(*args)`, which those who ask the same share. It is dropped once all have cancelled.

        A `quick` one goes ahead of the rest. `tell_place` hears how it moves up the queue, 1 being
        next and 0 begun. Raises a refusal if there is no room, or the worker fails.
        """
        key = (work, msgspec.msgpack.encode(args))
        if key in self._answered:
            remembered: _Answer = self._answered[key]
            return remembered
        if key not in self._open:
            if len(self._jobs.waiting) >= _LONGEST_QUEUE:
                raise busy()
            self._open[key] = _Question(self._jobs.run(work, *args, address=address, urgent=quick))
        question, asker = self._open[key], _Asker(tell_place)
        question.askers[asker] = None
        if tell_place and question.job in self._jobs.waiting:
            asker.tell(indexOf(iter(self._jobs.waiting), question.job) + 1)
            self._tell_later()
        try:
            answer: _Answer = await asyncio.shield(question.job)
        except WorkerError:
            raise busy() from None
        finally:
            del question.askers[asker]
            if not question.askers:
                self._open.pop(key).job.cancel()
        self._answered[key] = answer
        if len(self._answered) > _REMEMBERED:
            del self._answered[next(iter(self._answered))]
        return answer

    def close(self) -> None:
        if self._telling:
            self._telling.cancel()
        self._jobs.close()

    def _tell_places(self) -> None:
        """A newcomer hears at once. The others hear by a timer, so a long queue costs little."""
        places = {job: place for place, job in enumerate(self._jobs.waiting, 1)}
        for question in list(self._open.values()):
            for asker in list(question.askers):
                asker.tell(places.get(question.job, 0))
        self._telling = None
        self._tell_later()

    def _tell_later(self) -> None:
        if self._jobs.waiting and not self._telling:
            self._telling = asyncio.get_running_loop().call_later(_TELL_EVERY, self._tell_places)


def analysis(deal: FinishedDeal, seat: Seat) -> Analysis:
    from ..study import analysis  # brings in NumPy, which is for the workers

    return analysis.analysis(deal, seat)
