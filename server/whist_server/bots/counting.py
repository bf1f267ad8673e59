"""Who can have none of a suit: those who have shown out, and those whom a count rules out."""

from collections.abc import Iterable, Set
from itertools import combinations

from whist_protocol.cards import SUITS, Card, Seat, clockwise_from
from whist_protocol.view import View


def known_voids(
    view: View, unseen: Iterable[Card], shown: Set[tuple[Seat, str]]
) -> set[tuple[Seat, str]]:
    """Seats that are filled by the suits which only they can hold have no other suit.

    The turn-up is left out of it, since its place is known.
    """
    found, deal = set(shown), view.deal
    if not shown:
        return found
    assert view.seat
    room = dict.fromkeys(clockwise_from(view.seat)[1:], 13 - len(view.played) // 4)
    for play in view.trick:
        if play.seat in room:
            room[play.seat] -= 1
    lengths = dict.fromkeys(SUITS, 0)
    for card in unseen:
        if card == deal.turn_up:
            room[deal.dealer] -= 1
        else:
            lengths[card[1]] += 1  # type: ignore[index]
    holders = {suit: {seat for seat in room if (seat, suit) not in shown} for suit in SUITS}
    for seats in (*combinations(room, 1), *combinations(room, 2)):
        theirs = [suit for suit in SUITS if holders[suit].issubset(seats)]
        if sum(map(lengths.__getitem__, theirs)) == sum(map(room.__getitem__, seats)):
            found.update((seat, suit) for seat in seats for suit in SUITS if suit not in theirs)
    return found
