"""A suit's cards as 13 bits, the two lowest. Suits are numbered from trumps, which are 0."""

from collections.abc import Iterable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from whist_protocol.cards import RANKS, SUITS, Card, Suit

Ints = NDArray[Any]
Floats = NDArray[np.floating[Any]]

WHOLE_SUIT = (1 << 13) - 1
FOUR = np.arange(4, dtype=np.int16)[:, None]
"""The suits, or the seats, as a column."""


def count(cards: Ints, least: int = 0, most: int = 13) -> Ints:
    """How many cards there are above `least`, and no further than `most`."""
    return _counts(least, most).take(cards, mode="wrap")


@cache
def _counts(least: int, most: int) -> Ints:
    counts: Ints = np.bitwise_count(np.arange(WHOLE_SUIT + 1)).astype(np.int16)
    counted: Ints = counts.clip(least, most) - least
    return counted


def lowest(cards: Ints) -> Ints:
    return cards & -cards


def highest(cards: Ints) -> Ints:
    # A float without its fraction is the highest bit, and this is faster than a table.
    exponent = cards.astype(np.float32).view(np.int32) & 0x7F800000
    return exponent.view(np.float32).astype(np.int16)


def either(condition: Ints, yes: Ints, no: Ints) -> Ints:
    """`np.where` without its branches, which cost several times as much on mixed data."""
    chosen: Ints = no ^ ((yes ^ no) * condition)
    return chosen


def row(rows: Ints, which: Ints) -> Ints:
    """For each deal, one of four rows."""
    marks = (which == FOUR).astype(np.int16)
    picked: Ints = np.maximum.reduce(rows * (marks if rows.ndim == 2 else marks[:, None]))
    return picked


def code_of(card: Card, trump: Suit) -> int:
    """A card as one number: its suit above its bit."""
    suit = (SUITS.index(card[1]) - SUITS.index(trump)) % 4
    return suit << 13 | 1 << RANKS.index(card[0])


def masks_of(cards: Iterable[Card], trump: Suit) -> Ints:
    """A hand, a row a suit."""
    masks = [0, 0, 0, 0]
    for card in cards:
        code = code_of(card, trump)
        masks[code >> 13] |= code & WHOLE_SUIT
    return np.array(masks, np.int16)[:, None]
