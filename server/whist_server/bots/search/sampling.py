"""Deals the unseen cards to the three other seats, each way as often as it is likely.

A seat's holding in a suit is numbered by which of the suit's unseen cards it has, a bit for each.
Given a weight for every holding of every seat, the draw is exact: first how long each suit is in
each hand, then which cards. Nothing is rejected, so no freak of a deal can make it slow.
"""

from functools import cache

import numpy as np

from .masks import Floats, Ints

_SHAPES = 256
"""A shape is the first seat's length times 16 plus the second's, so shapes can be added."""


class _Urn:
    """Weighted items in order of shape, from which one of a given shape can be drawn."""

    def __init__(self, shapes: Ints, weights: Floats) -> None:
        self._ends = np.searchsorted(shapes, np.arange(_SHAPES + 1, dtype=shapes.dtype))
        sizes = np.diff(self._ends)
        self.totals = np.zeros(_SHAPES)
        self.totals[sizes > 0] = np.add.reduceat(weights, self._ends[:-1][sizes > 0])
        # Each shape gets a stretch of length 1, so that rare shapes keep their precision.
        self._stretch = np.cumsum(self.totals > 0) - 1
        self._sums = np.cumsum(weights / np.repeat(self.totals + (self.totals == 0), sizes))

    def draw(self, shapes: Ints, rng: np.random.Generator) -> Ints:
        spots = self._stretch[shapes] + rng.uniform(1e-6, 1 - 1e-6, len(shapes))
        return np.searchsorted(self._sums, spots)


class _TwoSuits:
    def __init__(self, first: _Urn, second: _Urn) -> None:
        a, b = np.flatnonzero(first.totals)[:, None], np.flatnonzero(second.totals)
        a, b = (
            shapes[(a // 16 + b // 16 <= 13) & (a % 16 + b % 16 <= 13)]
            for shapes in np.broadcast_arrays(a, b)
        )
        order = np.argsort((a + b).astype(np.uint8), kind="stable")
        self._first, self._second = a[order], b[order]
        self.urn = _Urn((a + b)[order], (first.totals[a] * second.totals[b])[order])

    def split(self, shapes: Ints, rng: np.random.Generator) -> tuple[Ints, Ints]:
        drawn = self.urn.draw(shapes, rng)
        return self._first[drawn], self._second[drawn]


def draw_holdings(
    weights: list[Floats], sizes: tuple[int, int], deals: int, rng: np.random.Generator
) -> Ints:
    """Holdings by seat, suit and deal.

    `weights` has an array for each suit, by seat and holding. `sizes` are the numbers of cards
    that the first two seats hold; the third gets the rest.
    """
    splits = [_splits(suit.shape[1].bit_length() - 1) for suit in weights]
    urns = [
        _Urn(shapes, suit[0].take(ways[0]) * suit[1].take(ways[1]) * suit[2].take(ways[2]))
        for suit, (shapes, ways) in zip(weights, splits, strict=True)
    ]
    front, back = _TwoSuits(*urns[:2]), _TwoSuits(*urns[2:])
    whole = sizes[0] * 16 + sizes[1]
    halves = np.flatnonzero(front.urn.totals)
    halves = halves[(halves // 16 <= sizes[0]) & (halves % 16 <= sizes[1])]
    odds = front.urn.totals[halves] * back.urn.totals[whole - halves]
    half = np.repeat(halves, rng.multinomial(deals, odds / odds.sum()))
    by_suit = (*front.split(half, rng), *back.split(whole - half, rng))
    drawn = [
        ways.take(urn.draw(shapes, rng), axis=1)
        for urn, shapes, (_, ways) in zip(urns, by_suit, splits, strict=True)
    ]
    return np.stack(drawn, axis=1)


@cache
def _splits(cards: int) -> tuple[Ints, Ints]:
    """Every way to share some cards among three seats, in order of shape."""
    ways = np.zeros((3, 1), np.int16)
    for card in range(cards):
        gifts = np.eye(3, dtype=np.int16) << card
        ways = (ways[:, None, :] | gifts[:, :, None]).reshape(3, -1)
    shapes = np.bitwise_count(ways[0]) * np.uint8(16) + np.bitwise_count(ways[1])
    order = np.argsort(shapes, kind="stable")
    return shapes[order].astype(np.int16), ways.take(order, axis=1)
