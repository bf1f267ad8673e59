"""Fits the book style to players who each know most of Normal's rules."""

from random import Random

import numpy as np
from tqdm import trange

from whist_protocol.cards import SEATS

from ...bots import discards, follows, leads
from ...bots.memory import Memory
from ...bots.normal import by_the_maxims
from ...bots.rehearsal import Rehearsal
from ...bots.search.boards import Boards
from ...bots.search.habits import Habits, Style, shares
from ...bots.search.masks import WHOLE_SUIT, Ints, code_of, masks_of, row
from ...bots.search.options import Task
from ...bots.search.playout import options_on_turn
from ...engine.dealing import shuffled
from .learner import Learner, chances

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


def learn_the_book(habits: Habits, deals: int, seed: int) -> None:
    rng = Random(seed)
    learners = [Learner(habits.tables[task], Style.BOOK) for task in Task]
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
            odds = chances(habits.scores(options, Style.BOOK))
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
