"""From the wire's cards and seats to the kernel's."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from whist_protocol.cards import PACK, SEATS, SUITS, Card, Seat, Trump, left_of
from whist_protocol.shapes import Play
from whist_protocol.view import View

from .kernel.basics import Array
from .kernel.cards import WHOLE_PACK, whole_suit
from .kernel.position import NOBODY, Position
from .loops import Loops

BITS = {card: 1 << place for place, card in enumerate(PACK)}
SEAT_NUMBERS = {seat: number for number, seat in enumerate(SEATS)}


def as_set(cards: Iterable[Card]) -> int:
    return sum(map(BITS.__getitem__, cards))


def as_cards(cards: int) -> list[Card]:
    return [card for card, bit in BITS.items() if cards & bit]


def as_array(cards: Iterable[Card]) -> Array:
    return np.fromiter(map(BITS.__getitem__, cards), np.int64)


def history_of(
    loops: Loops,
    held: Mapping[Seat, list[Card]],
    dealer: Seat,
    trump: Trump,
    played: Sequence[Play],
) -> Array:
    """The position before each card played, and last the present one.

    A seat is known to hold its cards in `held`, and until it plays them those in `played`.
    """
    hands, history = [as_set(held.get(seat, ())) for seat in SEATS], Position.zeros(len(played) + 1)
    for play in played:
        hands[SEAT_NUMBERS[play.seat]] |= BITS[play.card]
    opening = history[0]
    opening.hands[:], opening.openers[:] = hands, NOBODY
    opening.unplayed, opening.turn = WHOLE_PACK, SEAT_NUMBERS[left_of(dealer)]
    opening.trumps = 0 if trump == "NT" else whole_suit(SUITS.index(trump))
    loops.replay(history, as_array([play.card for play in played]))
    return history


def seen_in(loops: Loops, view: View) -> Array:
    """The history as one seat knows it."""
    assert view.seat
    deal = view.deal
    return history_of(loops, {view.seat: view.hand}, deal.dealer, deal.trump, deal.played)
