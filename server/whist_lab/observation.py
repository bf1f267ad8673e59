"""A seat's view as zeros and ones. It is made from the view alone, so it holds nothing hidden.

Cards are numbered as actions are. Seats are counted clockwise from the observer's own.
"""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from whist_protocol import Card, Seat, View
from whist_protocol.cards import PACK, SEATS, SUITS, clockwise_from, other_side, side_of
from whist_protocol.snapshot import Deal

Observation = dict[str, NDArray[np.int8]]

ACTIONS = {card: action for action, card in enumerate(PACK)}
PARTS = {
    "hand": 52,
    "played": 4 * 52,
    "trick": 52,
    "turn_up": 52,
    "trump": 5,
    "dealer": 4,
    "turn": 4,
    "voids": 4 * 4,
    "tricks": 2 * 14,
}
_HAND, _PLAYED, _TRICK, _TURN_UP, _TRUMP, _DEALER, _TURN, _VOIDS, _TRICKS, SIZE = accumulate(
    PARTS.values(), initial=0
)
_SUITS = {suit: number for number, suit in enumerate((*SUITS, "NT"))}
_PLACES = {me: {seat: place for place, seat in enumerate(clockwise_from(me))} for me in SEATS}
_SIDES = {seat: (side_of(seat), other_side(side_of(seat))) for seat in SEATS}
_BIT = np.dtype(np.int8)


def observe(view: View) -> Observation:
    """What the environments would give this seat: an `observation` and an `action_mask`."""
    if view.seat is None or view.table.deal is None:
        raise ValueError("That needs a seat's view of a deal.")
    return Observer(view.seat, view.hand, view.deal).observe(view.deal, view.legal)


class Observer:
    """Follows one deal from one seat, and looks at each card played only once."""

    def __init__(self, seat: Seat, hand: list[Card], deal: Deal) -> None:
        self._places, self._sides, self._noted = _PLACES[seat], _SIDES[seat], 0
        self._bits = bits = bytearray(SIZE)
        for card in hand:
            bits[_HAND + ACTIONS[card]] = 1
        if deal.turn_up:
            bits[_TURN_UP + ACTIONS[deal.turn_up]] = 1
        bits[_TRUMP + _SUITS[deal.trump]] = bits[_DEALER + self._places[deal.dealer]] = 1

    def observe(self, deal: Deal, legal: Sequence[Card]) -> Observation:
        bits, places, played = self._bits, self._places, deal.played
        count = len(played)
        for index in range(self._noted, count):
            play, led = played[index], played[index - index % 4].card[1]
            action, place = ACTIONS[play.card], places[play.seat]
            bits[_HAND + action], bits[_PLAYED + 52 * place + action] = 0, 1
            if play.card[1] != led:
                bits[_VOIDS + 4 * place + _SUITS[led]] = 1
        self._noted = count

        bits, mask, (ours, theirs) = bits[:], bytearray(52), self._sides
        for play in played[count - count % 4 :]:
            bits[_TRICK + ACTIONS[play.card]] = 1
        bits[_TRICKS + deal.tricks[ours]] = bits[_TRICKS + 14 + deal.tricks[theirs]] = 1
        if deal.turn:
            bits[_TURN + places[deal.turn.seat]] = 1
        for card in legal:
            mask[ACTIONS[card]] = 1
        return {"observation": np.frombuffer(bits, _BIT), "action_mask": np.frombuffer(mask, _BIT)}
