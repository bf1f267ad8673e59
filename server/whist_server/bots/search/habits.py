"""How likely a player is to pick each option. `whist_server.arena.training` makes the tables."""

from enum import IntEnum
from functools import cache
from importlib.resources import files

import numpy as np

from .masks import Floats, Ints, count, either, highest, lowest
from .options import CELLS, Options, Task, bottom_of_run

_NEVER = np.float32(-60)


class Style(IntEnum):
    BOOK = 0
    """Knows most of the maxims."""
    PRACTISED = 1
    """Began by the book, and kept whatever took more tricks."""


class Habits:
    """Log-odds: four tables for each task, each by style and cell, then option."""

    def __init__(self) -> None:
        self.tables: dict[Task, Floats] = {
            task: np.zeros((4, len(Style) * CELLS, 4 if task == Task.FOLLOW else 2), np.float32)
            for task in Task
        }

    def scores(self, options: Options, style: Ints | Style) -> Floats:
        """By option, suit and deal."""
        first = style * CELLS
        total, *rest = (
            table.take(cell + first, axis=0, mode="wrap")
            for table, cell in zip(self.tables[options.task], options.cells, strict=True)
        )
        for part in rest:
            total = total + part
        scores: Floats = (options.cards == 0) * _NEVER
        scores += total.transpose(2, 0, 1)
        return scores


@cache
def learned() -> Habits:
    """The tables that ship with the package, in sixteenths."""
    habits = Habits()
    with files(__package__).joinpath("habits.npz").open("rb") as file:
        stored = np.load(file)
        for task, tables in habits.tables.items():
            tables += stored[task.name] / 16
    return habits


def shares(options: Options, card: Ints | int) -> Floats:
    """How often a player who takes each option plays this very card of its suit.

    Players differ over spot cards and equals: fourth best or lowest, king or ace from both.
    """
    held, low, high = options.held, options.cards[0], options.cards[-1]
    found: Floats = (options.cards == card).astype(np.float32)
    if options.task == Task.LEAD:
        below = held ^ high
        second = highest(below)
        below ^= second
        fourth = either(count(held) > 4, highest(below ^ highest(below)), low)
        equal = either(second >= bottom_of_run(high, held, options.unseen), second, high)
        found[0] = 0.6 * found[0] + 0.4 * (fourth == card)
        found[1] = 0.7 * found[1] + 0.3 * (either(equal > 0, equal, high) == card)
    elif options.task == Task.FOLLOW:
        signal = either(held == low, low, lowest(held ^ low))
        top = either(high == low, low, highest(held))
        found[0] = 0.98 * found[0] + 0.02 * (signal == card)
        found[-1] = 0.85 * found[-1] + 0.15 * (top == card)
    return found
