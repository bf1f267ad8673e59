"""Makes the habits that the search reads and plays by, from our own bots' play alone.

    python -m whist_server.arena.training server/whist_server/bots/search/habits.npz

The book style is fitted to players who each know most of Normal's rules. The practised style
starts from it, and moves towards whichever option takes more tricks in playouts.
"""

from typing import Any

import numpy as np

from ...bots.search.habits import Habits
from ...bots.search.options import CELLS
from .book import learn_the_book
from .practice import practise


def train(book_deals: int, rounds: int, batch: int, seed: int) -> Habits:
    habits = Habits()
    learn_the_book(habits, book_deals, seed)
    for tables in habits.tables.values():
        tables[:, CELLS:] = tables[:, :CELLS] / 2
    practise(habits, rounds, batch, np.random.default_rng(seed))
    return habits


def save(habits: Habits, path: str) -> None:
    stored: dict[str, Any] = {
        task.name: np.round(tables * 16).clip(-127, 127).astype(np.int8)
        for task, tables in habits.tables.items()
    }
    np.savez_compressed(path, **stored)
