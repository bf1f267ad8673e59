"""What a player knows of the hand from which partner played a card."""

from collections.abc import Collection

from whist_protocol.cards import PACK, SUITS, Card, Seat, clockwise_from, rank_of
from whist_protocol.shapes import Play
from whist_protocol.view import View

from ..bots.counting import known_voids


class Onlooker:
    """The asker looks back at `played[index]`, with their own cards and all the play since."""

    def __init__(self, view: View, index: int) -> None:
        played, deal = view.played, view.deal
        self.play, self.trump = played[index], view.trump
        self.partner, self.next, self.me, self.previous = clockwise_from(self.play.seat)
        *self.before, self.trick = _tricks(played[: index + 1])
        self.cards_left = 13 - len(self.before)
        """In partner's hand at the time."""
        self._since = played[index:]
        self._mine = [*view.hand, *self._played_since(self.me)]
        seen = {*view.hand, *(play.card for play in played)}
        unseen, others = [c for c in PACK if c not in seen], clockwise_from(self.me)[1:]
        shown = {(seat, suit) for suit in SUITS for seat in _void(suit, _tricks(played))}
        voids = known_voids(view, {s: [c for c in unseen if c[1] == s] for s in SUITS}, shown)
        self._holders = {c: [s for s in others if (s, c[1]) not in voids] for c in unseen}
        if deal.turn_up in self._holders:
            self._holders[deal.turn_up] = [deal.dealer]

    def i_held(self, suit: str) -> list[Card]:
        return [card for card in self._mine if card[1] == suit]

    def surely_held(self, seat: Seat, suit: str) -> list[Card]:
        """At the time, by all that is known now. The card in question is among partner's."""
        placed = [card for card, who in self._holders.items() if who == [seat]]
        return [card for card in self._played_since(seat) + placed if card[1] == suit]

    def may_have_held(self, seat: Seat, suit: str) -> list[Card]:
        unseen = [card for card, who in self._holders.items() if seat in who]
        return [card for card in self._played_since(seat) + unseen if card[1] == suit]

    def may_have_topped(self, card: Card) -> list[Card]:
        """Partner's possible cards that are higher than this one, in its suit."""
        cards = self.may_have_held(self.partner, card[1])
        return [other for other in cards if rank_of(other) > rank_of(card)]

    def fewest(self, cards: Collection[Card]) -> int:
        """How many of these cards partner must have had, to fill the hand."""
        sure = sum(c in cards for suit in SUITS for c in self.surely_held(self.partner, suit))
        rest = sum(c not in cards for s in SUITS for c in self.may_have_held(self.partner, s))
        return max(sure, self.cards_left - rest)

    def most(self, suit: str) -> int:
        """The greatest length that partner can have had in a suit."""
        room = self.cards_left - self.fewest([card for card in PACK if card[1] != suit])
        return min(room, len(self.may_have_held(self.partner, suit)))

    def may_have_lacked(self, suit: str, above: int = 1, below: int = 15) -> bool:
        """Whether partner can have had no card of the suit between these ranks."""
        return not self.fewest([c for c in PACK if c[1] == suit and above < rank_of(c) < below])

    def had_shown_out(self, seat: Seat, suit: str) -> bool:
        return seat in _void(suit, self.before)

    def leaders(self, suit: str) -> list[Seat]:
        """Of the earlier tricks in a suit."""
        return [trick[0].seat for trick in self.before if trick[0].card[1] == suit]

    def was_master(self, card: Card) -> bool:
        """Whether every higher card of its suit had gone in earlier tricks."""
        gone = {play.card for trick in self.before for play in trick}
        return all(c in gone for c in PACK if c[1] == card[1] and rank_of(c) > rank_of(card))

    def _played_since(self, seat: Seat) -> list[Card]:
        return [play.card for play in self._since if play.seat == seat]


def _tricks(played: list[Play]) -> list[list[Play]]:
    return [played[start : start + 4] for start in range(0, len(played), 4)]


def _void(suit: str, tricks: list[list[Play]]) -> list[Seat]:
    rounds = (trick for trick in tricks if trick[0].card[1] == suit)
    return [play.seat for trick in rounds for play in trick if play.card[1] != suit]
