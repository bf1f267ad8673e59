"""Moves the practised style towards whichever option takes more tricks in playouts."""

from collections.abc import Iterator

import numpy as np
from tqdm import trange

from ...bots.search.boards import Boards
from ...bots.search.habits import Habits, Style
from ...bots.search.masks import Floats
from ...bots.search.options import Options, Task
from ...bots.search.playout import Worlds, next_cards, options_on_turn, play_out, whims
from .learner import Learner, chances

_LOYALTY = 0.03
"""In tricks for each unit of log-odds: what it takes to leave the book."""


def practise(habits: Habits, rounds: int, batch: int, rng: np.random.Generator) -> None:
    learners = [Learner(habits.tables[task], Style.PRACTISED) for task in Task]
    for done in trange(rounds, desc="practice", disable=None):
        for boards, worlds in _positions(habits, batch, rng):
            for where, options in options_on_turn(boards, worlds.hands[0] & boards.live):
                tricks = _try_options(boards.take(where), worlds.take(where), options, habits)
                learners[options.task].note(options, _slopes(options, tricks, habits))
            if boards.place == 3:
                for learner in learners:
                    learner.step(0.06 * (1 - done / rounds), decay=0.002)


def _slopes(options: Options, tricks: Floats, habits: Habits) -> Floats:
    """How the expected worth changes with each option's log-odds."""
    scores, held = habits.scores(options, Style.PRACTISED), options.cards > 0
    strayed = scores - habits.scores(options, Style.BOOK) / 2
    worth, odds = tricks - _LOYALTY * strayed * held, chances(scores)
    slopes: Floats = odds * (worth - (odds * worth).sum(axis=(0, 1))) * held
    return slopes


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
