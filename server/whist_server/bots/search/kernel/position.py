"""A deal in play. Seats are numbered clockwise from North's 0, and a side is `seat % 2`."""

from typing import Annotated

from .basics import Array, Record
from .cards import above, count, has, suit_of, whole_suit

NOBODY = 4
LEFT, PARTNER, RIGHT = 1, 2, 4
"""Bits of a set of seats, as the seat on turn sees them."""


class Position(Record):
    hands: Annotated[Array, 4]
    """The cards that each seat is known, or supposed, to hold."""
    unplayed: int
    trumps: int
    """All 13 of them, or at no trumps none."""
    turn: int
    played: int
    """How many cards have been played."""
    led: int
    """The suit of the trick on the table."""
    winner: int
    """The seat that is winning it."""
    beaters: int
    """The cards that would beat that seat's."""
    tricks: int
    """North-South's."""
    voids: Annotated[Array, 4]
    """For each suit, a bit for each seat that has failed to follow it."""
    out_of_trumps: int
    """The same for trumps."""
    openers: Annotated[Array, 4]
    """For each suit, the first seat to lead it, or `NOBODY`."""
    card: int
    """In a history of positions, the card that was played from this one."""


def play_card(position: Position, card: int) -> None:
    seat, suit, place = position.turn, suit_of(card), position.played % 4
    position.hands[seat] &= ~card
    position.unplayed &= ~card
    position.played += 1
    if place == 0:
        position.led, position.beaters = suit, card
        if position.openers[suit] == NOBODY:
            position.openers[suit] = seat
    elif suit != position.led:
        position.voids[position.led] |= 1 << seat
        position.out_of_trumps |= has(whole_suit(position.led) & position.trumps) << seat
    if card & position.beaters:
        ruffs = 0 if card & position.trumps else position.trumps
        position.winner, position.beaters = seat, above(card, whole_suit(suit)) | ruffs
    if place == 3:
        position.turn = position.winner
        position.tricks += 1 - position.winner % 2
    else:
        position.turn = (seat + 1) % 4


def replay(history: Array, cards: Array) -> None:
    """From the opening position in `history[0]`, fills in the one after each card."""
    for index in range(len(cards)):
        history[index].card = cards[index]
        history[index + 1] = history[index]
        play_card(history[index + 1], int(cards[index]))


def others(position: Position, seats: int) -> int:
    """Turns a bit for each seat into `LEFT`, `PARTNER` and `RIGHT`."""
    twice_round = seats | seats << 4
    return twice_round >> position.turn + 1 & (LEFT | PARTNER | RIGHT)


def opener(position: Position, suit: int) -> int:
    """Who first led a suit: 0 for the seat on turn, 1 to 3 clockwise from it, or `NOBODY`."""
    seat = int(position.openers[suit])
    return NOBODY if seat == NOBODY else (seat - position.turn) % 4


def known_void(position: Position, suit: int) -> int:
    return others(position, int(position.voids[suit]))


def cannot_ruff(position: Position, hand: int) -> int:
    """The others that the seat on turn, with this hand, knows to have no trump."""
    if position.unplayed & position.trumps & ~hand:
        return others(position, position.out_of_trumps)
    return LEFT | PARTNER | RIGHT


def place_in_trick(position: Position) -> int:
    """From 0 to 5: second, third or fourth hand, each with an opponent and then partner winning."""
    return 2 * (position.played % 4 - 1) + int(position.winner == position.turn ^ 2)


def rounds_gone(position: Position, suit: int) -> int:
    return (13 - count(position.unplayed & whole_suit(suit))) // 4


def playable(position: Position, hand: int) -> int:
    following = hand & whole_suit(position.led) if position.played % 4 else 0
    return following if following else hand
