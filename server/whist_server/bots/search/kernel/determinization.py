"""Deals the unseen cards to the three other seats, each way as often as it is likely.

It is a Metropolis chain. A step proposes that two seats swap a card or that all three pass one on,
which may be the only way round their voids. Voids are never broken.
"""

from typing import Annotated

from .basics import Array, Record, below, next_random
from .cards import ONE_SUIT, count, lowest, suit_of, whole_suit
from .inference import MOST_EVIDENCE, SHAPE, evidence

MEMO_SHAPE = (3, SHAPE + 1, ONE_SUIT + 1)
"""Likelihoods already worked out, or 0: by hidden hand, part, and that part's cards or lengths."""


class Sampler(Record):
    """Each array is by hidden hand."""

    seats: Annotated[Array, 3]
    models: Annotated[Array, 3]
    sizes: Annotated[Array, 3]
    """How many unseen cards it holds."""
    allowed: Annotated[Array, 3]
    """Those that it may hold."""
    hands: Annotated[Array, 3]
    """Those that it holds in the chain's present deal."""
    cards: Annotated[Array, 3, 13]
    """The same, one by one."""
    random: int
    rows: Annotated[Array, MOST_EVIDENCE]
    """Room to work in."""


def first_deal(sampler: Sampler, unseen: int) -> bool:
    """Starts the chain at some deal that the voids allow. Says whether there is one."""
    while unseen:
        card = lowest(unseen)
        unseen ^= card
        sampler.random = next_random(sampler.random)
        start, placed = below(3, sampler.random), False
        for offset in range(3):
            hand = (start + offset) % 3
            held = count(sampler.hands[hand])
            if not placed and card & sampler.allowed[hand] and held < sampler.sizes[hand]:
                sampler.hands[hand] |= card
                sampler.cards[hand, held] = card
                placed = _can_be_finished(sampler, unseen)
                if not placed:
                    sampler.hands[hand] ^= card
        if not placed:
            return False
    return True


def _can_be_finished(sampler: Sampler, unseen: int) -> bool:
    """Hall's condition: every group of hands is allowed as many cards as it still needs."""
    for group in range(1, 8):
        needed, allowed = 0, 0
        for hand in range(3):
            if group >> hand & 1:
                needed += int(sampler.sizes[hand]) - count(sampler.hands[hand])
                allowed |= int(sampler.allowed[hand])
        if count(allowed & unseen) < needed:
            return False
    return True


def draw_deals(
    sampler: Sampler,
    history: Array,
    odds: Array,
    memo: Array,
    steps: int,
    hands: Array,
    seeds: Array,
) -> None:
    """Fills in all four `hands`, by deal and seat, and a seed for each deal."""
    for deal in range(len(hands)):
        for _ in range(steps):
            _step(sampler, history, odds, memo)
        for seat in range(4):
            hands[deal, seat] = history[-1].hands[seat]
        for hand in range(3):
            hands[deal, sampler.seats[hand]] |= sampler.hands[hand]
        seeds[deal] = 1 + _random(sampler) // 3  # far from the chain's own place in the sequence


def _step(sampler: Sampler, history: Array, odds: Array, memo: Array) -> None:
    a = below(3, _random(sampler))
    b = (a + 1 + sampler.random % 2) % 3
    ring = (a, b, 3 - a - b)
    picks = (_pick(sampler, ring[0]), _pick(sampler, ring[1]), _pick(sampler, ring[2]))
    given = (
        int(sampler.cards[a, picks[0]]),
        int(sampler.cards[b, picks[1]]),
        int(sampler.cards[ring[2], picks[2]]),
    )
    movers = 3 if _random(sampler) % 8 == 0 else 2
    taken = (given[movers - 1], given[0], given[1])
    for index in range(movers):
        if not taken[index] & sampler.allowed[ring[index]]:
            return
    gain = 1.0
    for index in range(movers):
        gain *= _gain(sampler, history, odds, memo, ring[index], given[index], taken[index])
    if gain * 2.0**32 >= sampler.random:
        for index in range(movers):
            sampler.cards[ring[index], picks[index]] = taken[index]
            sampler.hands[ring[index]] ^= given[index] | taken[index]


def _pick(sampler: Sampler, hand: int) -> int:
    """A place among its cards. An empty hand has 0 there, which no other is allowed to take."""
    return below(int(sampler.sizes[hand]), _random(sampler))


def _gain(
    sampler: Sampler, history: Array, odds: Array, memo: Array, hand: int, given: int, taken: int
) -> float:
    """How many times likelier a hidden hand's play so far becomes, if it exchanges a card."""
    before = int(sampler.hands[hand])
    after, gain = before ^ given ^ taken, 1.0
    parts = (suit_of(given), suit_of(taken), SHAPE)
    for index in range(1 if parts[0] == parts[1] else 3):
        gain *= _likelihood(sampler, history, odds, memo, hand, after, parts[index])
        gain /= _likelihood(sampler, history, odds, memo, hand, before, parts[index])
    return gain


def _likelihood(
    sampler: Sampler, history: Array, odds: Array, memo: Array, hand: int, cards: int, part: int
) -> float:
    key = cards >> 13 * part & ONE_SUIT
    if part == SHAPE:
        for suit in range(3):  # the fourth suit's length follows
            key = 14 * key + count(cards & whole_suit(suit))
    if memo[hand, part, key] == 0:
        memo[hand, part, key] = _product(sampler, history, odds, hand, cards, part)
    likelihood: float = memo[hand, part, key]
    return likelihood


def _product(
    sampler: Sampler, history: Array, odds: Array, hand: int, cards: int, part: int
) -> float:
    product = 1.0
    for index in range(evidence(history, int(sampler.seats[hand]), cards, part, sampler.rows)):
        product *= float(odds[sampler.models[hand], sampler.rows[index]])
    return product


def _random(sampler: Sampler) -> int:
    sampler.random = next_random(sampler.random)
    return sampler.random
