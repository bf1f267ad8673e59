"""Deals that fit one seat's view, and what each of some cards takes on them."""

from dataclasses import dataclass
from random import Random

import numpy as np

from whist_protocol.cards import Card
from whist_protocol.view import View

from ..stakes import chances_of
from . import weights
from .history import BITS, SEAT_NUMBERS, as_array, as_set, seen_in
from .kernel.basics import Array
from .kernel.cards import WHOLE_PACK, count, whole_suit
from .kernel.determinization import MEMO_SHAPE, Sampler
from .kernel.inference import STRANGER
from .kernel.position import Position
from .kernel.rollout import BOOK, PRACTISED, STEADY
from .loops import fastest

BURN_IN, STEPS_A_DEAL = 200, 24
"""Steps of the sampler's chain."""
_PRACTISED_OPPONENTS = 4
"""In one deal in so many. In the others they go by the book."""
_HONOURS = as_set([card for card in BITS if card[0] in "AKQJ"])


@dataclass(frozen=True, slots=True)
class Results:
    tricks: Array
    """The side's tricks in the whole deal, by card tried and deal."""
    honours: Array
    """How many of the four it was dealt, by deal."""

    def chances(self, view: View) -> Array:
        """Of the game, by card tried and deal."""
        return np.array(chances_of(view))[self.tricks, self.honours]


class Trial:
    """The same view and seed give the same deals, however many are asked for at a time."""

    def __init__(
        self,
        view: View,
        seed: int,
        partner: int = STRANGER,
        history: Array = None,
        odds: Array = None,
    ) -> None:
        """`partner` is the model by which partner's play is read. `odds` replace the learned."""
        assert view.seat
        self._loops, deal = fastest(), view.deal
        self._seat, self._has_trumps = SEAT_NUMBERS[view.seat], deal.trump != "NT"
        self._history = seen_in(self._loops, view) if history is None else history
        self._odds = weights.inference(self._has_trumps) if odds is None else odds
        self._memo, self._drawn = np.zeros(MEMO_SHAPE), 0

        now, seats = self._history[-1], [(self._seat + step) % 4 for step in (1, 2, 3)]
        voids, known = now.voids.tolist(), self._history[0].hands.tolist()
        self._sampler = sampler = Sampler.zeros(1)[0]
        sampler.seats[:], sampler.models[:] = seats, (STRANGER, partner, STRANGER)
        sampler.random = 1 + (seed * 0x9E3779B97F4A7C15 >> 32) % 0xFFFFFFFF
        sampler.sizes[:] = [13 - count(known[seat]) for seat in seats]
        for hand, seat in enumerate(seats):
            lacks = sum(whole_suit(suit) for suit in range(4) if voids[suit] >> seat & 1)
            if deal.turn_up and SEAT_NUMBERS[deal.dealer] not in (seat, self._seat):
                lacks |= BITS[deal.turn_up]
            sampler.allowed[hand] = WHOLE_PACK & ~lacks
        if not self._loops.first_deal(sampler, WHOLE_PACK - sum(known)):
            raise ValueError("No deal fits that view.")
        self._our_honours = count((known[self._seat] | known[seats[1]]) & _HONOURS & now.trumps)
        self.draw(1, BURN_IN)

    def draw(self, deals: int, steps: int = 0) -> tuple[Array, Array]:
        """The cards now held, by deal and seat, and a seed for each deal."""
        hands, seeds = np.empty((deals, 4), np.int64), np.empty(deals, np.int64)
        self._loops.draw_deals(
            self._sampler,
            self._history,
            self._odds,
            self._memo,
            steps or STEPS_A_DEAL,
            hands,
            seeds,
        )
        return hands, seeds

    def try_cards(self, cards: list[Card], deals: int) -> Results:
        """Plays each card on the next so many deals, and rolls them out."""
        (hands, seeds), now, side = self.draw(deals), self._history[-1], self._seat % 2
        styles = np.full((deals, 2), BOOK, np.int64)
        styles[-self._drawn % _PRACTISED_OPPONENTS :: _PRACTISED_OPPONENTS] = PRACTISED
        styles[:, side] = STEADY
        self._drawn += deals
        tricks = roll_out(now, as_array(cards), hands, styles, seeds)
        honours = np.bitwise_count(hands[:, self._seat ^ 2] & (_HONOURS & now.trumps))
        return Results(13 - tricks if side else tricks, self._our_honours + honours)


def roll_out(now: Position, cards: Array, hands: Array, styles: Array, seeds: Array) -> Array:
    """North-South's tricks, by first card and deal, as `kernel.rollout.roll_out` finds them."""
    tricks, policy = np.empty((len(cards), len(hands)), np.int64), weights.policy(now.trumps != 0)
    fastest().roll_out(now, cards, hands, styles, seeds, policy, Position.zeros(len(cards)), tricks)
    return tricks


def play_on(now: Position, hands: Array, style: int, seed: int) -> Array:
    """North-South's tricks with each row of `hands`, if all four play on in one style."""
    draw, deals = Random(seed).getrandbits, len(hands)
    seeds = np.array([draw(32) or 1 for _ in range(deals)], np.int64)
    return roll_out(now, np.zeros(1, np.int64), hands, np.full((deals, 2), style, np.int64), seeds)[
        0
    ]
