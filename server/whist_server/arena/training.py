"""Makes the habits that the search reads and plays by, from our own bots' play alone.

    python -m whist_server.arena.training server/whist_server/bots/search/habits.npz

The book style is fitted to players who each know most of Normal's rules. The practised style
starts from it, and moves towards whichever option takes more tricks in playouts.
"""

import sys
from collections.abc import Iterator
from random import Random
from typing import Any

import numpy as np
from tqdm import trange

from whist_protocol.cards import SEATS

from ..bots import discards, follows, leads
from ..bots.memory import Memory
from ..bots.normal import by_the_maxims
from ..bots.rehearsal import Rehearsal
from ..bots.search.boards import Boards
from ..bots.search.habits import Habits, Style, shares
from ..bots.search.masks import WHOLE_SUIT, Floats, Ints, code_of, masks_of, row
from ..bots.search.options import CELLS, Options, Task
from ..bots.search.playout import Worlds, next_cards, options_on_turn, play_out, whims
from ..engine.dealing import shuffled

_OPTIONAL = (
    *leads.RULES[:-3],
    follows.finesse_queen,
    follows.cover_with_ace,
    follows.split_sequence,
    follows.take_with_master,
    discards.keep_strong_trumps,
    discards.discard_from_best_guarded,
)
_FORGOTTEN = 0.3
"""How often a book player doesn't know an optional rule."""
_LOYALTY = 0.03
"""In tricks for each unit of log-odds: what it takes to leave the book."""


class _Learner:
    """Adam, over one style's cells for one task."""

    def __init__(self, tables: Floats, style: Style) -> None:
        self._weights = tables[:, style * CELLS : (style + 1) * CELLS]
        self._slope, self._mean, self._square = np.zeros((3, *self._weights.shape))

    def note(self, options: Options, slopes: Floats) -> None:
        for table, cell in zip(self._slope, options.cells, strict=True):
            cells = np.broadcast_to(cell, slopes.shape[1:]).ravel()
            for option, slope in enumerate(slopes):
                table[:, option] += np.bincount(cells, slope.ravel(), CELLS)

    def step(self, rate: float, decay: float) -> None:
        self._slope -= decay * self._weights
        self._mean += 0.1 * (self._slope - self._mean)
        self._square += 0.01 * (self._slope**2 - self._square)
        self._weights += rate * self._mean / (np.sqrt(self._square) + 0.1)
        self._slope[:] = 0


def train(book_deals: int, rounds: int, batch: int, seed: int) -> Habits:
    habits = Habits()
    _learn_the_book(habits, book_deals, seed)
    for tables in habits.tables.values():
        tables[:, CELLS:] = tables[:, :CELLS] / 2
    _practise(habits, rounds, batch, np.random.default_rng(seed))
    return habits


def save(habits: Habits, path: str) -> None:
    stored: dict[str, Any] = {
        task.name: np.round(tables * 16).clip(-127, 127).astype(np.int8)
        for task, tables in habits.tables.items()
    }
    np.savez_compressed(path, **stored)


def _learn_the_book(habits: Habits, deals: int, seed: int) -> None:
    rng = Random(seed)
    learners = [_Learner(habits.tables[task], Style.BOOK) for task in Task]
    records = [_book_deal(rng) for _ in trange(deals, desc="deals", disable=None)]
    hands = np.concatenate([hands for hands, _ in records], axis=-1)
    boards, lessons = Boards.start(np.zeros(deals)), []
    for codes in np.array([codes for _, codes in records], np.int16).T[:48]:
        for where, options in options_on_turn(boards, row(hands, boards.seat) & boards.live):
            played = codes[where]
            fits = shares(options, played & WHOLE_SUIT) * (options.suits == played >> 13)
            lessons.append((options, fits))
        boards = boards.after(codes)
    for epoch in trange(60, desc="book", disable=None):
        for index, (options, fits) in enumerate(lessons):
            odds = _chances(habits.scores(options, Style.BOOK))
            explained = (odds * fits).sum(axis=(0, 1))
            learners[options.task].note(options, odds * (fits - explained) / (explained + 0.01))
            if (index + epoch) % 21 == 0:
                for learner in learners:
                    learner.step(0.1 * (1 - epoch / 60), decay=0.5)


def _book_deal(rng: Random) -> tuple[Ints, list[int]]:
    """The hands from North's, who leads, and the cards in the order played."""
    layout, table, codes = shuffled("W", rng), Rehearsal(), []
    forgotten = {seat: [rule for rule in _OPTIONAL if rng.random() < _FORGOTTEN] for seat in SEATS}
    table.deal(layout)
    while table.turn:
        view = table.view()
        card = view.legal[0]
        if len(view.legal) > 1:
            card = by_the_maxims(Memory(view), without=forgotten[table.turn]).card
        codes.append(code_of(card, view.trump))
        table.play(card)
    return np.stack([masks_of(layout.hands[seat], view.trump) for seat in SEATS]), codes


def _practise(habits: Habits, rounds: int, batch: int, rng: np.random.Generator) -> None:
    learners = [_Learner(habits.tables[task], Style.PRACTISED) for task in Task]
    for done in trange(rounds, desc="practice", disable=None):
        for boards, worlds in _positions(habits, batch, rng):
            for where, options in options_on_turn(
                boards, row(worlds.hands, 0 * boards.seat) & boards.live
            ):
                tricks = _try_options(boards.take(where), worlds.take(where), options, habits)
                scores = habits.scores(options, Style.PRACTISED)
                worth = tricks - _LOYALTY * (scores - habits.scores(options, Style.BOOK) / 2) * (
                    options.cards > 0
                )
                odds = _chances(scores)
                slopes = odds * (worth - (odds * worth).sum(axis=(0, 1)))
                learners[options.task].note(options, slopes * (options.cards > 0))
            if boards.place == 3:
                for learner in learners:
                    learner.step(0.06 * (1 - done / rounds), decay=0.002)


def _positions(
    habits: Habits, batch: int, rng: np.random.Generator
) -> Iterator[tuple[Boards, Worlds]]:
    """At each card of some random deals, those in which seat 0 is to play."""
    owners = rng.permuted(np.tile(np.arange(52) % 4, (batch, 1)), axis=1).T.reshape(4, 13, -1)
    bits = (1 << np.arange(13))[:, None]
    hands = np.stack([((owners == seat) * bits).sum(axis=1) for seat in range(4)])
    styles = np.stack([np.full(batch, Style.PRACTISED), rng.integers(len(Style), size=batch)])
    worlds = Worlds(hands.astype(np.int16), styles.astype(np.int16), whims(batch, rng), 0.3)
    boards = Boards.start(rng.integers(4, size=batch))
    while boards.played < 48:
        ours = np.flatnonzero(boards.seat == 0)
        yield boards.take(ours), worlds.take(ours)
        boards = boards.after(next_cards(boards, worlds, habits))


def _try_options(boards: Boards, worlds: Worlds, options: Options, habits: Habits) -> Floats:
    """The tricks that follow each option. A card that several options name is played once."""
    real = (options.cards > 0) & (options.cards != options.cards[:1, :1]).any(axis=(0, 1))
    tricks = np.zeros(options.cards.shape, np.float32)
    keys = (np.arange(len(boards.seat)) << 15 | options.codes)[real]
    keys, places = np.unique(keys, return_inverse=True)
    deals, codes = keys >> 15, (keys & 0x7FFF).astype(np.int16)
    if len(keys):
        tricks[real] = play_out(boards.take(deals).after(codes), worlds.take(deals), habits)[places]
    return tricks


def _chances(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=(0, 1)))
    chances: Floats = odds / odds.sum(axis=(0, 1))
    return chances


if __name__ == "__main__":
    save(train(book_deals=5000, rounds=70, batch=6000, seed=1), sys.argv[1])
