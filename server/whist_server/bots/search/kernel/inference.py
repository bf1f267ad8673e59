"""Who holds what: how likely a seat was to play as it did, had it held certain cards.

The likelihood is a product of learned odds, each from a table of features. Every card that the seat
played says something of that suit. A lead, ruff or discard also speaks of the suits passed over,
and of the shape of the hand. No odds are zero, since anybody may play any card.
"""

from .basics import Array, row_of
from .cards import above, beaten_by, count, has, highest, lowest, suit_of, under, whole_suit
from .position import (
    LEFT,
    NOBODY,
    PARTNER,
    Position,
    known_void,
    opener,
    others,
    place_in_trick,
    rounds_gone,
)
from .rollout import top_three

STRANGER, EXPERT_PARTNER = range(2)
"""There is a model for each: for anybody at all, and for whoever Expert may have as a partner."""

SHAPE = 4
"""A hand's five *parts* are its four suits, and then its shape."""
TABLES, ROWS = 8, 1 << 14
MODEL_ROWS = TABLES * ROWS
"""A model's tables lie end to end."""
MOST_EVIDENCE = 13 * 5
"""How many rows a part can have."""

_LEADS, _DISCARD, _RUFF, _FOLLOW = 0, 5, 6, 7
"""Kinds of play. Leads go by who opened the suit, and following by the place in the trick."""
_KINDS = _FOLLOW + 6


def evidence(history: Array, seat: int, change: int, part: int, rows: Array) -> int:
    """Lists the model's rows for a part of a seat's hand, and says how many they are.

    The hand is the one in the history, with the cards of `change` put in or taken out.
    """
    found = 0
    for start in range(0, len(history) - 1, 4):
        index = start + (seat - history[start].turn) % 4
        if index >= len(history) - 1:
            break
        position = history[index]
        hand = int(position.hands[seat]) ^ change
        chose_suit = index == start or suit_of(position.card) != position.led
        if part == suit_of(position.card):
            for row in _card_played(position, hand, part):
                rows[found] = row
                found += 1
        elif chose_suit and part == SHAPE:
            rows[found] = _shape(position, hand)
            found += 1
        elif chose_suit and (index == start or part != position.led):
            for row in _suit_passed_over(position, hand, part):
                rows[found] = row
                found += 1
    return found


def _kind(position: Position) -> int:
    suit = suit_of(position.card)
    if position.played % 4 == 0:
        return _LEADS + opener(position, suit)
    if suit == position.led:
        return _FOLLOW + place_in_trick(position)
    return _RUFF if position.card & position.trumps else _DISCARD


def _card_played(position: Position, hand: int, suit: int) -> tuple[int, int, int, int, int]:
    card, unplayed = position.card, position.unplayed & whole_suit(suit)
    held, unseen = hand & unplayed, unplayed & ~hand
    kind, trump = (_kind(position), _KINDS), (has(card & position.trumps), 2)
    higher, lower, length = count(above(card, held)), count(under(card, held)), count(held) - 1
    equal_above = has(lowest(above(card, unplayed)) & held)
    equal_below = has(highest(under(card, unplayed)) & held)
    winners = held & position.beaters if position.played % 4 else 0
    # Whether it couldn't win, wouldn't, won as cheaply as it could, or paid more.
    effort = has(winners) + has(winners & card) * (1 + has(under(card, winners)))
    first, second, third = top_three(held, unseen)
    # Whether the card was its lowest, one in between, or as good as its best.
    height = has(lower) * (1 + int(beaten_by(card, unseen) == first))
    threats = count(unseen & position.beaters) if position.played % 4 else 0
    rank, gone = count(above(card, unplayed)), rounds_gone(position, suit)
    left_void = known_void(position, suit) & LEFT
    rows = (
        row_of((kind, (effort, 4), (lower, 4), (higher, 5), (equal_above, 2), (equal_below, 2))),
        row_of((kind, trump, (height, 3), (first, 4), (second, 4), (third, 2), (length, 6))),
        row_of(
            (kind, (effort, 4), (height, 3), (threats, 4), (first, 4), (gone, 3), (left_void, 2))
        ),
        row_of(
            (
                kind,
                (rank, 7),
                (higher, 4),
                (first, 3),
                (equal_above, 2),
                (equal_below, 2),
                (gone, 2),
            )
        ),
        row_of((kind, trump, (gone, 3), (height, 3), (length, 7), (first, 3), (higher, 3))),
    )
    return (
        rows[0],
        ROWS + rows[1],
        2 * ROWS + rows[2],
        3 * ROWS + rows[3],
        4 * ROWS + rows[4],
    )


def _suit_passed_over(position: Position, hand: int, suit: int) -> tuple[int, int]:
    held, unseen = hand & whole_suit(suit), position.unplayed & whole_suit(suit) & ~hand
    first, second, _ = top_three(held, unseen)
    kind, trump = (_kind(position), _FOLLOW), (has(whole_suit(suit) & position.trumps), 2)
    length, opened = (count(held), 7), (opener(position, suit), NOBODY + 1)
    if position.played % 4 == 0:
        void, trumpless = known_void(position, suit), others(position, position.out_of_trumps)
        ruffers = void & ~trumpless
        situation = 2 * has(ruffers & PARTNER) + has(ruffers & ~PARTNER)
        situation = 2 * situation + has(position.card & position.trumps)
        strength = first
    else:
        threats = count(position.unplayed & whole_suit(position.led) & position.beaters)
        situation = 2 * place_in_trick(position) + has(threats)
        strength = has(held & position.beaters)
    return (
        5 * ROWS + row_of((kind, trump, opened, (first, 4), (second, 4), length)),
        6 * ROWS
        + row_of(
            (kind, trump, (situation, 12), (strength, 2), length, (rounds_gone(position, suit), 3))
        ),
    )


def _shape(position: Position, hand: int) -> int:
    """How the length of the suit chosen compares with those of the other plain suits."""
    chosen, longest, shortest = suit_of(position.card), 0, 13
    for suit in range(4):
        length = count(hand & whole_suit(suit) & ~position.trumps)
        if suit != chosen and length:
            longest, shortest = max(longest, length), min(shortest, length)
    length = count(hand & whole_suit(chosen))
    over_longest, over_shortest = max(0, length - longest + 3), max(0, length - shortest + 3)
    kind, trump = (_kind(position), _FOLLOW), (has(position.card & position.trumps), 2)
    stage = (position.played // 12, 3)
    return 7 * ROWS + row_of(
        (kind, trump, stage, (over_longest, 6), (over_shortest, 6), (has(longest), 2))
    )
