"""The few cards of a suit that a sensible player weighs, and what such a player looks at.

Each thing looked at is a cell in a table of `habits`. A suit's options depend on that suit's
holding and on what is public, which is what lets `reading` take the suits one at a time.
"""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from .boards import UNOPENED, Boards
from .masks import FOUR, Ints, count, either, highest, lowest, row

CELLS = 1024
"""The most that one table has."""
_BASES = [np.array(base, np.int16) for base in range(12)]
"""NumPy multiplies by these faster than by plain numbers."""


class Task(IntEnum):
    LEAD = 0
    FOLLOW = 1
    RENOUNCE = 2


@dataclass(frozen=True, slots=True)
class Options:
    task: Task
    suits: Ints
    held: Ints
    unseen: Ints
    cards: Ints
    """By option, suit and deal; 0 where the suit isn't held. Options may name the same card."""
    cells: tuple[Ints, ...]

    @property
    def codes(self) -> Ints:
        codes: Ints = self.cards | self.suits << 13
        return codes


def leads(boards: Boards, hand: Ints, trumps: Ints) -> Options:
    """Low or high, in each suit."""
    unseen, trump = boards.live & ~hand, FOUR == 0
    first = highest(hand)
    second = highest(hand ^ first)
    third = highest(hand ^ first ^ second)
    over_first, length = _over(first, unseen, 3), count(hand, 1, 6)
    master, rounds = over_first == 0, _rounds(boards.live)
    over_second, over_third = _over(second, unseen, 3), _over(third, unseen, 3)
    voids, trumpless = _others(boards, boards.voids), _trumpless(boards, trumps)
    cells = (
        _cell(trump, (over_first, 4), (over_second, 4), (over_third, 4), (length, 6)),
        _cell(trump, (over_first, 4), (length, 6), (count(unseen, most=10), 11)),
        _cell(trump, (_opener(boards), 5), (rounds, 3), (master, 2), (length, 6)),
        _cell(trump, (trumpless, 8), (voids, 8), (master, 2), (unseen == 0, 2)),
    )
    return Options(Task.LEAD, FOUR, hand, unseen, np.stack([lowest(hand), first]), cells)


def follows(boards: Boards, held: Ints, trumps: Ints) -> Options:
    """Low, the cheapest winner, a finesse, or high. `held` is the suit led, as a single row."""
    live = row(boards.live, boards.led)
    unseen, low = live & ~held, lowest(held)
    winners = held & -boards.best * (boards.ruffed == 0)
    cheap, first = lowest(winners), highest(winners)
    high = bottom_of_run(first, winners, unseen)
    second = highest(winners & (high - 1))
    finesse = either(second > 0, bottom_of_run(second, winners, unseen), high)
    cards = either(winners > 0, np.stack([low, cheap, finesse, high]), low)

    place, over_best = _place(boards), _over(boards.best, unseen, 3)
    over_first, over_finesse = _over(first, unseen, 2), _over(finesse, unseen, 4)
    touching, length = first != high, count(held, 2, 5)
    # Only the left-hand opponent and partner can have still to play.
    voids = _others(boards, row(boards.voids, boards.led)) & 3
    trumpless, trump = _trumpless(boards, trumps) & 3, boards.led == 0
    cells = (
        _cell(place, (over_best, 4), (over_first, 3), (over_finesse, 5), (touching, 2)),
        _cell(place, (trump, 2), (_rounds(live), 3), (over_first, 3), (length, 4), (touching, 2)),
        _cell(place, (voids, 4), (trumpless, 4), (_over(cheap, unseen, 4), 5), (cheap == low, 2)),
        _cell(place, (trump, 2), (over_best, 4), (over_first, 3), (count(unseen, most=6), 7)),
    )
    return Options(Task.FOLLOW, boards.led[None], held, unseen, cards, cells)


def renounces(boards: Boards, hand: Ints, trumps: Ints) -> Options:
    """With none of the suit led: low or high in each suit, a low trump being one that wins."""
    unseen, trump = boards.live & ~hand, FOUR == 0
    ruffs = hand * trump & -either(boards.ruffed > 0, boards.best, np.ones_like(boards.best))
    low, first = lowest(either(ruffs > 0, ruffs, hand)), highest(hand)
    over_first, length = _over(first, unseen, 3), count(hand, 1, 5)
    over_second = _over(highest(hand ^ first), unseen, 3)

    led = row(boards.live, boards.led)
    threats = _over(boards.best, led, 2) * (boards.ruffed == 0)
    voids = _others(boards, row(boards.voids, boards.led)) & 3 | 3 * (led == 0).astype(np.int16)
    trumpless = _trumpless(boards, trumps) & 1
    # The trick on the table bears only on whether to ruff.
    ruff = ruffs > 0
    cells = (
        _cell(trump, (over_first, 4), (over_second, 4), (length, 5), (_rounds(boards.live), 3)),
        _cell(trump, (_opener(boards), 5), (_over(low, unseen, 9), 10), (length, 5)),
        _cell(_place(boards) + 1, (threats, 3), (voids, 4), (trumpless, 2), (length, 5)) * ruff,
        _cell(trump, (ruff, 2), (over_first, 4), (length, 5), (count(unseen, most=7), 8)),
    )
    return Options(Task.RENOUNCE, FOUR, hand, unseen, np.stack([low, first]), cells)


def bottom_of_run(card: Ints, held: Ints, unseen: Ints) -> Ints:
    """The lowest card held that is as good as this one."""
    return lowest(held & -highest(unseen & (card - 1) | 1))


def _cell(first: Ints, *digits: tuple[Ints, int]) -> Ints:
    cell = first.astype(np.int16, copy=False)
    for digit, base in digits:
        cell = cell * _BASES[base] + digit
    return cell


def _over(card: Ints, unseen: Ints, most: int) -> Ints:
    return count(unseen & -card, most=most)


def _rounds(live: Ints) -> Ints:
    rounds: Ints = (8 - count(live, 5)) >> 2
    return rounds


def _place(boards: Boards) -> Ints:
    """Second, third or fourth hand, and whether partner is winning."""
    partners: Ints = (boards.winner ^ boards.seat) == 2
    return partners.astype(np.int16) + 2 * (boards.place - 1)


def _opener(boards: Boards) -> Ints:
    return either(boards.opener == UNOPENED, boards.opener, (boards.opener - boards.seat) & 3)


def _others(boards: Boards, seats: Ints) -> Ints:
    """A bit for each seat becomes three: the left-hand opponent's, partner's and the right's."""
    others: Ints = (seats * 0b10001) >> (boards.seat + 1) & 7
    return others


def _trumpless(boards: Boards, trumps: Ints) -> Ints:
    none_out: Ints = boards.live[0] == trumps
    return _others(boards, boards.voids[0]) | 7 * none_out.astype(np.int16)
