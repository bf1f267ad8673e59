"""A set of cards is an integer with a bit for each, in the order of `PACK`. A card is a set of one.

Suits are numbered from 0 to 3. Within a suit, the higher card is the larger number.
"""

WHOLE_PACK = (1 << 52) - 1
ONE_SUIT = (1 << 13) - 1


def count(cards: int) -> int:
    return int(cards).bit_count()


def lowest(cards: int) -> int:
    """0 if there are none."""
    return cards & -cards


def highest(cards: int) -> int:
    """0 if there are none."""
    return 1 << int(cards).bit_length() >> 1


def whole_suit(suit: int) -> int:
    return ONE_SUIT << 13 * suit


def suit_of(card: int) -> int:
    return count(card - 1) // 13


def above(card: int, cards: int) -> int:
    """Those of some cards of its suit that are higher."""
    return cards & -card & ~card


def under(card: int, cards: int) -> int:
    """Those of some cards of its suit that are lower."""
    return cards & card - 1


def beaten_by(card: int, unseen: int) -> int:
    """How many of its suit's unseen cards are higher. Where there is no card, all 13 are."""
    return count(above(card, unseen)) if card else 13


def lowest_equal(card: int, held: int, unseen: int) -> int:
    """The lowest card held of its suit that no unseen card separates from it."""
    return lowest(held & -highest(under(card, unseen) | 1))


def has(cards: int) -> int:
    """1 if there are any, and else 0."""
    return int(cards != 0)
