"""A turn, as its player knows it. It shares no code with the bots."""

from copy import copy
from functools import cached_property
from itertools import combinations

from whist_protocol.cards import PACK, clockwise_from
from whist_protocol.cards import rank_of as rank


class Position:
    """A turn, as the player knows it."""

    def __init__(self, view):
        deal = view.deal
        self.me, self.left, self.partner, self.right = clockwise_from(view.seat)
        self.opponents = {self.left, self.right}
        self.hand, self.legal, self.trump = view.hand, view.legal, deal.trump
        self.dealer, self.turn_up, self.played = deal.dealer, deal.turn_up, list(deal.played)
        self.tricks = [self.played[at : at + 4] for at in range(0, len(self.played), 4)]
        self.trick = self.tricks[-1] if len(self.played) % 4 else []
        self.place = len(self.trick) + 1
        self.led = self.trick[0].card[1] if self.trick else None
        self.best = self.head(self.trick) if self.trick else None
        self.out = set(PACK) - {*self.hand, *(play.card for play in self.played)}
        self.plain = [card for card in self.hand if card[1] != self.trump]

    def with_hand(self, hand):
        other = copy(self)
        vars(other).pop("holders", None)
        other.hand, other.out = hand, self.out.union(self.hand) - {*hand}
        other.legal = other.held(self.led) or hand
        other.plain = [card for card in hand if card[1] != self.trump]
        return other

    def head(self, trick):
        led = trick[0].card[1]
        return max(trick, key=lambda p: (p.card[1] == self.trump, p.card[1] == led, rank(p.card)))

    def held(self, suit):
        return sorted((card for card in self.hand if card[1] == suit), key=rank, reverse=True)

    def ranks(self, suit):
        return "".join(card[0] for card in self.held(suit))

    def rounds(self, suit):
        return [trick for trick in self.tricks if trick[0].card[1] == suit]

    def opener(self, suit):
        return next((trick[0].seat for trick in self.rounds(suit)), None)

    def count(self, seat):
        return 13 - sum(play.seat == seat for play in self.played)

    @cached_property
    def holders(self):
        """Who may have each unseen card, for a player who counts the hands."""
        others = {self.left, self.partner, self.right}
        void = {(p.seat, t[0].card[1]) for t in self.tricks for p in t if p.card[1] != t[0].card[1]}
        found = {card: {x for x in others if (x, card[1]) not in void} for card in self.out}
        if self.turn_up in found:
            found[self.turn_up] = {self.dealer}
        for seats in map(set, [*combinations(others, 1), *combinations(others, 2)]):
            theirs = {card for card in found if found[card] <= seats}
            if len(theirs) == sum(map(self.count, seats)):  # which leaves them room for no other
                found = {c: who if c in theirs else who - seats for c, who in found.items()}
        return found

    def possible(self, seat, suit):
        return {card for card, who in self.holders.items() if card[1] == suit and seat in who}

    def may_lack(self, seat, cards):
        """Whether the unseen cards can be dealt so that the seat has none of these."""
        holders = [who - {seat} if card in cards else who for card, who in self.holders.items()]
        others = self.left, self.partner, self.right
        groups = (set(seats) for size in range(3) for seats in combinations(others, size))
        return all(sum(who <= g for who in holders) <= sum(map(self.count, g)) for g in groups)

    def may_survive(self, card):
        """Whether the next player may be unable to beat a card that heads the trick."""
        led, higher = self.led or card[1], self.higher(card)
        follows = self.possible(self.left, led) - higher
        if card[1] != self.trump:
            trumps = self.possible(self.left, self.trump)
            return self.may_lack(self.left, higher if follows else higher | trumps)
        return (led != self.trump and follows) or self.may_lack(self.left, higher)

    def higher(self, card, seat=None):
        cards = self.possible(seat, card[1]) if seat else self.out
        return {other for other in cards if other[1] == card[1] and rank(other) > rank(card)}

    def ruffs(self, seat, suit):
        void = suit != self.trump and not self.possible(seat, suit)
        return void and bool(self.possible(seat, self.trump))

    def ruffed(self, suit):
        return any(self.ruffs(seat, suit) for seat in self.opponents)

    def they_may_have_trumps(self):
        return any(self.possible(seat, self.trump) for seat in self.opponents)

    def wins(self, card):
        best = self.best.card
        return rank(card) > rank(best) if card[1] == best[1] else card[1] == self.trump

    def safe(self, card):
        """From every opponent to come, unless by a void that hasn't been shown."""
        if self.place == 4:
            return True
        ruffed = card[1] != self.trump and self.ruffs(self.left, self.led)
        return not ruffed and not self.higher(card, self.left)

    def is_certain(self, card):
        """From every opponent to come, however the unseen cards lie."""
        ruffable = card[1] != self.trump and self.possible(self.left, self.trump)
        return self.safe(card) and (self.place == 4 or not ruffable)

    def equal(self, card, other):
        return card != other and card[1] == other[1] and self.higher(card) == self.higher(other)

    def high_low(self, seat, suit):
        cards = [p.card for t in self.rounds(suit) for p in t if p.seat == seat]
        first, second, *_ = [*(card for card in cards if card[1] == suit), None, None]
        return suit != self.trump and second and rank(second) < rank(first)

    def denied(self, seat, card):
        """Whether anything in the play speaks against a seat's holding a card."""
        if card not in self.possible(seat, card[1]):
            return True
        done = [trick for trick in self.rounds(card[1]) if len(trick) == 4]
        heads = [self.head(trick) for trick in done]
        let_win = any(
            h.seat in clockwise_from(seat)[1::2]
            and h.card[1] == card[1]
            and rank(h.card) < rank(card)
            for h in heads
        )
        passed_court = card[0] == "A" and any(
            t[1].seat == seat and t[0].card[0] in "JQK" for t in done
        )
        leads = [trick[0] for trick in self.rounds(card[1])[:2]]
        by_another = len(leads) == 2 and leads[0].seat == leads[1].seat != seat
        return let_win or passed_court or (by_another and all(rank(p.card) >= 10 for p in leads))
