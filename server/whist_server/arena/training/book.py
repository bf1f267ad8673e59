"""Fits the book style to players who each know most of Normal's rules."""

from random import Random

import numpy as np
from tqdm import trange

from whist_protocol.cards import SEATS

from ...bots.memory import Memory
from ...bots.normal import OPTIONAL, by_the_maxims
from ...bots.search.boards import Boards
from ...bots.search.habits import Habits, Style
from ...bots.search.holdings import FOUR_SUITS, SUIT, Floats, Ints, Pack, without
from ...bots.search.options import Options
from ...bots.search.playout import on_turn, options_on_turn
from ...bots.search.tasks import FOLLOW
from ...engine.dealing import shuffled
from ...engine.playthrough import Playthrough
from .learner import HabitLearner, by_deal, chances

_FORGOTTEN = 0.3
"""How often a book player doesn't know an optional rule."""


def learn_the_book(habits: Habits, has_trumps: bool, deals: int, epochs: int, rng: Random) -> None:
    records = [_book_deal(has_trumps, rng) for _ in trange(deals, desc="deals", disable=None)]
    hands = np.concatenate([hands for hands, _ in records], axis=-1)
    boards, lessons = Boards.start(has_trumps, np.zeros(deals, int)), []
    for codes in np.array([codes for _, codes in records]).T[:48]:
        options, void, instead = options_on_turn(boards, hands.take(on_turn(boards)))
        lessons.append((options, _fits(options, codes)))
        if instead:
            lessons.append((instead, _fits(instead, codes[void])))
        boards, hands = boards.after(codes), without(hands, codes)
    learner = HabitLearner(habits, Style.BOOK)
    for epoch in trange(epochs, desc="book", disable=None):
        for index, (options, fits) in enumerate(lessons):
            odds = chances(habits, options, Style.BOOK)
            explained = by_deal(odds * fits)
            learner.note(options, odds * (fits - explained) / (explained + 0.01))
            if (index + epoch) % 21 == 0:
                learner.step(0.1 * (1 - epoch / epochs), decay=0.5)


def _fits(options: Options, codes: Ints) -> Floats:
    """How often each option would have given the card that was played."""
    shares = options.shares(codes[:, None] & 15)
    return shares if options.task is FOLLOW else shares * (codes & SUIT == FOUR_SUITS)[..., None]


def _book_deal(has_trumps: bool, rng: Random) -> tuple[Ints, list[int]]:
    """The hands from North's, who leads, and the cards in the order played."""
    layout, table, codes = shuffled("W", rng), Playthrough(), []
    forgotten = {seat: [rule for rule in OPTIONAL if rng.random() < _FORGOTTEN] for seat in SEATS}
    table.deal(layout, None if has_trumps else "NT")
    pack = Pack(table.view().trump)
    hands = pack.hands(np.array([pack.ranks(layout.hands[seat]) for seat in SEATS])[..., None])
    while table.turn:
        view = table.view()
        card = view.legal[0]
        if len(view.legal) > 1:
            card = by_the_maxims(Memory(view), without=forgotten[table.turn]).card
        codes.append(pack.play(card))
        table.play(card)
    return hands, codes
