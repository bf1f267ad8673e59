"""What the network is told about a card that the seat on turn might play.

There are four blocks: the card's suit, the card and the trick, trumps, and the plain suits summed.
A number is given as so many ones, so that near numbers look alike.
"""

from typing import Annotated

from .basics import Array, Features, Record
from .cards import (
    above,
    beaten_by,
    count,
    has,
    highest,
    lowest,
    lowest_equal,
    suit_of,
    under,
    whole_suit,
)
from .position import LEFT, PARTNER, RIGHT, Position, known_void, opener, others, rounds_gone

BLOCK = 64
INPUTS = 4 * BLOCK


class Clues(Record):
    """What an attentive player notices beyond voids."""

    denied: Annotated[Array, 4]
    """For each seat, the cards that it seems not to hold."""
    thrown: Annotated[Array, 4]
    """For each suit, a bit for each seat that has played it to a trick of another."""


def note_clues(clues: Clues, history: Array) -> None:
    """Adds those from the card that was played in each of these positions."""
    for index in range(len(history)):
        position = history[index]
        card, seat, place = position.card, position.turn, position.played % 4
        suit = suit_of(card)
        if place and suit != position.led:
            clues.thrown[suit] |= 1 << seat
        elif place >= 2:
            winners = position.beaters & whole_suit(suit)
            if place == 2:  # third hand plays high
                clues.denied[seat] |= above(card, winners)
            elif position.winner != seat ^ 2 and not card & winners:  # last hand wins if it can
                clues.denied[seat] |= winners


def describe(position: Position, clues: Clues, cards: Array, inputs: Array) -> None:
    """Fills in a row of `inputs`, which come as zeros, for each card. Equal cards look alike."""
    for suit in range(4):
        block = 2 if whole_suit(suit) & position.trumps else 3
        _describe_suit(position, clues, suit, inputs[0], block * BLOCK)
    for index in range(len(cards)):
        for shared in range(2 * BLOCK, INPUTS):
            inputs[index, shared] = inputs[0, shared]
        _describe_suit(position, clues, suit_of(cards[index]), inputs[index], 0)
        _describe_card(position, clues, int(cards[index]), inputs[index], BLOCK)


def distinct_card(position: Position, card: int) -> int:
    """The lowest card on turn that is as good as this one, now and later."""
    hand, suit = int(position.hands[position.turn]), whole_suit(suit_of(card))
    held = hand & suit
    if position.played % 4 and card & position.beaters:
        held &= position.beaters
    return lowest_equal(card, held, position.unplayed & suit & ~hand)


def _describe_suit(position: Position, clues: Clues, suit: int, row: Array, at: int) -> None:
    hand = int(position.hands[position.turn])
    held, unseen = hand & whole_suit(suit), position.unplayed & whole_suit(suit) & ~hand
    length, opened = count(held), opener(position, suit)
    at = _numbers(row, at, ((length, 7), (count(unseen), 11), (rounds_gone(position, suit), 3)))
    for depth in (6, 5, 4, 3):
        at = _numbers(row, at, ((depth - beaten_by(highest(held), unseen), depth),))
        held ^= highest(held)
    for exactly in range(3):
        at = _numbers(row, at, ((int(length == exactly), 1),))
    for seat in range(4):
        at = _numbers(row, at, ((int(opened == seat), 1),))
    thrown = int(clues.thrown[suit])
    at = _numbers(row, at, ((thrown >> position.turn & 1, 1),))
    at = _seats(row, at, others(position, thrown))
    at = _seats(row, at, known_void(position, suit))
    at = _seats(row, at, _lacking(position, clues, highest(unseen)))
    _seats(row, at, _lacking(position, clues, highest(unseen ^ highest(unseen))))


def _describe_card(position: Position, clues: Clues, card: int, row: Array, at: int) -> None:
    card, hand = distinct_card(position, card), int(position.hands[position.turn])
    suit = whole_suit(suit_of(card))
    held, unseen = hand & suit, position.unplayed & suit & ~hand
    better = above(lowest(above(card, unseen)), held)
    of_card = (
        (count(hand), 12),
        (beaten_by(card, unseen), 9),
        (count(under(card, unseen)), 4),
        (count(better), 4),
        (count(under(card, held)), 4),
        (count(above(card, held) & ~better), 2),
        (has(card & position.trumps), 1),
    )
    at = _numbers(row, at, of_card)
    at = _seats(row, at, _lacking(position, clues, above(card, unseen)))
    if position.played % 4 == 0:
        return
    led = whole_suit(position.led)
    ruffed = int(position.trumps & ~led & ~position.beaters != 0)
    threats = position.unplayed & position.beaters & (position.trumps if ruffed else led) & ~hand
    of_trick = (
        (position.played % 4, 3),
        (int(position.winner == position.turn ^ 2), 1),
        (has(card & position.beaters), 1),
        (ruffed, 1),
        (count(threats), 4),
        (count(position.unplayed & led & ~hand), 7),
    )
    at = _numbers(row, at, of_trick)
    at = _seats(row, at, _lacking(position, clues, threats))
    _seats(row, at, known_void(position, position.led))


def _lacking(position: Position, clues: Clues, cards: int) -> int:
    """The others that seem to have none of these cards."""
    seats = 0
    for seat in range(4):
        seats |= int(cards & ~clues.denied[seat] == 0) << seat
    return others(position, seats)


def _numbers(row: Array, at: int, features: Features) -> int:
    for value, most in features:
        for offset in range(min(value, most)):
            row[at + offset] += 1
        at += most
    return at


def _seats(row: Array, at: int, seats: int) -> int:
    return _numbers(row, at, ((seats & LEFT, 1), (seats & PARTNER, 1), (seats & RIGHT, 1)))
