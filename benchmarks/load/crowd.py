"""Many tables, played flat out or at a person's pace."""

import asyncio
import itertools
import math
from collections.abc import Iterable
from random import Random
from time import perf_counter

from .dialects import Dialect
from .table import Table, Tally

PATIENCE = 60.0
"""Seconds after which a silent server ends the run."""
_BATCH = 100
_CARDS_A_DEAL = 52
_tables_seated = itertools.count()


def next_source() -> str:
    """Each table has a loopback address of its own, so that the limits per address can stay on."""
    number = next(_tables_seated)
    return f"127.1.{number // 250 % 250}.{number % 250 + 1}"


class Crowd:
    def __init__(self, dialect: Dialect, port: int, *, pages: bool = False) -> None:
        self._dialect, self._port = dialect, port
        self._habits = Random(0) if pages else None
        self.tables: list[Table] = []
        self.tally = Tally()
        self.lateness: list[float] = []
        """Seconds by which the generator missed each paced move's moment."""

    async def seat(
        self, count: int, *, people: int = 4, cards: int | None = None, **options: object
    ) -> None:
        """Adds tables, and plays `cards` at each.

        By default each stops at another point of the deal, so that even a short measurement holds
        its due share of scoring and dealing.
        """

        async def seat_one(table: Table, number: int) -> None:
            await table.seat(next_source(), self._port, people, options)
            table.allow(4 + number % _CARDS_A_DEAL if cards is None else cards)
            await table.rest()

        for first in range(0, count, _BATCH):
            size = min(_BATCH, count - first)
            batch = [Table(self._dialect, self.tally, self._habits) for _ in range(size)]
            self.tables += batch
            async with asyncio.timeout(PATIENCE):
                await asyncio.gather(*map(seat_one, batch, itertools.count(first)))

    async def flat_out(self, seconds: float) -> None:
        for table in self.tables:
            table.allow(math.inf)
        await asyncio.sleep(seconds)
        for table in self.tables:
            table.stop()
        await rest(self.tables)

    async def paced(self, seconds: float, period: float) -> None:
        """A move at each table every `period`, by the clock, however the server is doing."""
        rng = Random(0)
        phases = sorted(rng.uniform(0, period) for _ in self.tables)
        start = perf_counter()
        for lap in range(math.ceil(seconds / period)):
            for phase, table in zip(phases, self.tables, strict=True):
                due = start + lap * period + phase
                if due > start + seconds:
                    break
                while (early := due - perf_counter()) > 0:
                    await asyncio.sleep(max(early, 0.001))  # a shorter sleep would spin
                self.lateness.append(-early)
                table.allow(1)
        await rest(self.tables)

    def close(self) -> None:
        tables, self.tables = self.tables, []
        for table in tables:
            table.close()


async def rest(tables: Iterable[Table]) -> None:
    async with asyncio.timeout(PATIENCE):
        for table in tables:
            await table.rest()
