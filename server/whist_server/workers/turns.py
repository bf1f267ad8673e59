"""Whose job goes next: each address in turn, so that one with many waits only for its own."""

from collections import OrderedDict
from collections.abc import Hashable, Iterator
from functools import partial
from itertools import chain, zip_longest
from operator import is_not
from typing import Generic, TypeVar

_Job = TypeVar("_Job")

_URGENT_IN_A_ROW = 7
"""Then one of the others has a turn, or they might wait for ever."""


class Turns(Generic[_Job]):
    def __init__(self) -> None:
        self._lines: dict[bool, OrderedDict[Hashable, dict[_Job, None]]] = {
            urgent: OrderedDict() for urgent in (True, False)
        }
        self._places: dict[_Job, tuple[bool, Hashable]] = {}
        self._passed_over = 0

    def __len__(self) -> int:
        return len(self._places)

    def __contains__(self, job: _Job) -> bool:
        return job in self._places

    def __iter__(self) -> Iterator[_Job]:
        """In about the order in which they will go."""
        rounds = chain.from_iterable(zip_longest(*line.values()) for line in self._lines.values())
        return filter(partial(is_not, None), chain.from_iterable(rounds))

    def add(self, job: _Job, address: Hashable, *, urgent: bool) -> None:
        self._lines[urgent].setdefault(address, {})[job] = None
        self._places[job] = urgent, address

    def discard(self, job: _Job) -> None:
        if job in self._places:
            urgent, address = self._places.pop(job)
            line = self._lines[urgent]
            del line[address][job]
            if not line[address]:
                del line[address]

    def pop(self) -> _Job:
        urgent, others = self._lines[True], self._lines[False]
        line = (
            others if not urgent or (others and self._passed_over >= _URGENT_IN_A_ROW) else urgent
        )
        self._passed_over = self._passed_over + 1 if others and line is urgent else 0
        address, jobs = next(iter(line.items()))
        line.move_to_end(address)
        self.discard(job := next(iter(jobs)))
        return job
