"""Who can have none of a suit: those who have shown out, and those whom a count rules out."""

from collections.abc import Mapping, Sequence, Set
from itertools import combinations

from whist_protocol.cards import SUITS, Card, Seat, clockwise_from
from whist_protocol.view import View


def known_voids(
    view: View, unseen: Mapping[str, Sequence[Card]], shown: Set[tuple[Seat, str]]
) -> Set[tuple[Seat, str]]:
    """Seats that are filled by the suits which only they can hold have no other suit.

    The turn-up is left out of it, since its place is known.
    """
    deal = view.deal
    dealt = 13 - len(deal.played) // 4
    # Most counts can fill no hand, even one that has played to this trick and holds the turn-up.
    if sum(len(unseen[suit]) for suit in {suit for _, suit in shown}) < dealt - 2:
        return shown
    assert view.seat
    room = dict.fromkeys(clockwise_from(view.seat)[1:], dealt)
    for play in view.trick:
        if play.seat in room:
            room[play.seat] -= 1
    lengths: dict[str, int] = {suit: len(unseen[suit]) for suit in SUITS}
    if deal.turn_up and deal.turn_up in unseen[deal.trump]:
        room[deal.dealer] -= 1
        lengths[deal.trump] -= 1
    found = set(shown)
    holders = {suit: {seat for seat in room if (seat, suit) not in shown} for suit in SUITS}
    for seats in (*combinations(room, 1), *combinations(room, 2)):
        theirs = [suit for suit in SUITS if holders[suit].issubset(seats)]
        if sum(map(lengths.__getitem__, theirs)) == sum(map(room.__getitem__, seats)):
            found.update((seat, suit) for seat in seats for suit in SUITS if suit not in theirs)
    return found


def can_be_dealt(room: Mapping[Seat, int], holders: Sequence[Set[Seat]]) -> bool:
    """Whether each unseen card can go to one of its possible holders, with no hand overfilled."""
    groups = (set(seats) for size in range(len(room)) for seats in combinations(room, size))
    return all(
        sum(who <= seats for who in holders) <= sum(room[seat] for seat in seats)
        for seats in groups
    )
