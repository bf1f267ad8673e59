"""A turn, as its player knows it. It shares no code with the bots."""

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

    def possible(self, seat, suit):
        if any(p.seat == seat and p.card[1] != suit for t in self.rounds(suit) for p in t):
            return set()
        elsewhere = {self.turn_up} if seat != self.dealer else set()
        return {card for card in self.out if card[1] == suit} - elsewhere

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
