"""Shuffling, and the events that open a deal."""

from collections.abc import Iterable
from random import Random

from whist_protocol import events as e
from whist_protocol.cards import PACK, SEATS, Card, Seat, clockwise_from, left_of, suit_of
from whist_protocol.shapes import Games, Hands, Layout, Pair
from whist_protocol.snapshot import Snapshot

from .scoring import game_winner

_PLACE = {card: place for place, card in enumerate(PACK)}


def in_order(cards: Iterable[Card]) -> list[Card]:
    """By suit and rank, so that the order of a hand tells nothing of the shuffle."""
    return sorted(cards, key=_PLACE.__getitem__)


def shuffled(dealer: Seat, rng: Random) -> Layout:
    pack = rng.sample(PACK, len(PACK))
    hands = Hands(N=[], E=[], S=[], W=[])
    for first, seat in enumerate(clockwise_from(left_of(dealer))):
        hands[seat] = in_order(pack[first::4])
    return Layout(dealer, pack[-1], hands)


def flaw(layout: Layout) -> str | None:
    """Why this could not have been dealt, if it couldn't."""
    for seat in SEATS:
        if len(layout.hands[seat]) != 13:
            return f"{seat} has {len(layout.hands[seat])} cards, not 13"
    if len({card for seat in SEATS for card in layout.hands[seat]}) != len(PACK):
        return "a card is dealt twice"
    if layout.turn_up not in layout.hands[layout.dealer]:
        return "the turn-up is not in the dealer's hand"
    return None


def next_dealer(table: Snapshot, rng: Random) -> Seat:
    if table.deal is None or table.rubber:
        return rng.choice(SEATS)
    return left_of(table.deal.dealer)


def opening_events(table: Snapshot, layout: Layout, *, preset: bool) -> list[e.Event]:
    """The deal, the turn-up and the first turn, as a watcher sees them."""
    number = table.deal.number + 1 if table.deal else 1
    points = Pair(NS=0, EW=0) if game_winner(table.points) else table.points
    games = Games(NS=[], EW=[]) if table.rubber else table.games
    return [
        e.Dealt(table.seq + 1, number, layout.dealer, preset, points, games),
        e.TurnUp(table.seq + 2, layout.turn_up, suit_of(layout.turn_up)),
        e.Turn(table.seq + 3, left_of(layout.dealer)),
    ]
