"""What a careful player remembers of a deal, arranged for the maxims to ask."""

from whist_protocol.cards import PACK, SUITS, Card, Seat, Suit, clockwise_from, rank_of, suit_of
from whist_protocol.shapes import Play
from whist_protocol.view import View

from ..engine.trick import beats
from .counting import can_be_dealt, known_voids

TEN, JACK, QUEEN, KING, ACE = range(10, 15)
RANK = {card: rank_of(card) for card in PACK}
_DOWNWARDS = {suit: [c for c in reversed(PACK) if c[1] == suit] for suit in (*SUITS, "NT")}
"""At no trumps the trumps are a suit with no cards, so that no maxim needs to ask."""


class Memory:
    """A seat's knowledge at its turn. Every list of a suit's cards runs from high to low.

    What a seat `may` hold is certain knowledge. What it `seems` to hold trusts it to play sensibly.
    """

    def __init__(self, view: View) -> None:
        if view.seat is None or not view.legal:
            raise ValueError("It is not this seat's turn.")
        deal = view.deal
        self.me, self.left, self.partner, self.right = clockwise_from(view.seat)
        self.opponents = (self.left, self.right)
        self.trump, self.dealer = deal.trump, deal.dealer
        self.plain = [suit for suit in SUITS if suit != deal.trump]

        held, gone = set(view.hand), {play.card for play in deal.played}
        self.cards_left = len(held)
        self.hand: dict[str, list[Card]] = {}
        self.unseen: dict[str, list[Card]] = {}
        self._above: dict[Card, int] = {}
        for suit, cards in _DOWNWARDS.items():
            mine, unseen = self.hand.setdefault(suit, []), self.unseen.setdefault(suit, [])
            for card in cards:
                self._above[card] = len(unseen)
                if card in held:
                    mine.append(card)
                elif card not in gone:
                    unseen.append(card)
        self.trumps = self.hand[deal.trump]
        self.turn_up = None if deal.turn_up in held or deal.turn_up in gone else deal.turn_up
        """The turn-up, while another seat still holds it."""

        self.voids: set[tuple[Seat, str]] = set()
        """Who has shown out of which suit."""
        self.rounds = dict.fromkeys(_DOWNWARDS, 0)
        """How many finished tricks were led in each suit."""
        self.opener: dict[str, Seat] = {}
        """Who first led each suit, in the order in which they were opened."""
        self.callers: dict[Seat, Suit] = {}
        """Who has called for trumps, and in which suit."""
        self.shown: dict[str, list[Card]] = {suit: [] for suit in _DOWNWARDS}
        """This seat's own cards so far, in the order played."""
        self.have_ruffed: set[Seat] = set()
        self.weak_suit: dict[Seat, Suit] = {}
        """Each seat's first discard, unless it was made against an opponent's strong trumps."""
        self.won_cheaply: set[str] = set()
        """The suits whose first round third hand took with the jack or less."""
        self._first_cards: dict[tuple[Seat, str], int] = {}
        self._ceilings: dict[tuple[Seat, str], int] = {}
        self._first_leads: dict[str, Play] = {}
        self._sequences: dict[str, Seat] = {}
        for start in range(0, len(deal.played), 4):
            self._note(deal.played[start : start + 4])
        self._lacking = known_voids(view, self.unseen, self.voids)

        self.trick = view.trick
        self.to_play = (self.left, self.partner, self.right)[: 3 - len(self.trick)]

    def _note(self, trick: list[Play]) -> None:
        best, led = trick[0], trick[0].card[1]
        self.opener.setdefault(led, best.seat)
        first = self._first_leads.setdefault(led, best)
        again = self.rounds[led] == 1 and first.seat == best.seat
        if again and first.card[0] in "KJT" and RANK[best.card] >= TEN:
            self._sequences[led] = best.seat  # two honours running show the head of the suit
        self.rounds[led] += len(trick) == 4
        for play in trick:
            card, suit = play.card, play.card[1]
            if suit != led:
                self._note_void(play, led)
            if RANK[card] > RANK[best.card] if suit == best.card[1] else suit == self.trump:
                best = play
            if play.seat == self.me:
                self.shown[suit].append(card)
            if suit == led and self.trump not in (suit, "NT"):
                self._listen_for_call(play, idle=play is not best, leads=play is trick[0])
        self.best = best
        """The card that is winning the trick on the table."""
        if len(trick) == 4 and best.card[1] == led:
            self._note_losers(trick, best)

    def _note_void(self, play: Play, led: str) -> None:
        self.voids.add((play.seat, led))
        if play.card[1] == self.trump:
            self.have_ruffed.add(play.seat)
        elif not any(map(self.showed_trumps, clockwise_from(play.seat)[1::2])):
            self.weak_suit.setdefault(play.seat, suit_of(play.card))

    def _listen_for_call(self, play: Play, *, idle: bool, leads: bool) -> None:
        key, rank = (play.seat, play.card[1]), RANK[play.card]
        first = self._first_cards.get(key)
        # Only a seat's first two cards of a suit count, and only if the first had no other use.
        self._first_cards[key] = rank if first is None and idle else 0
        if first and rank < first and not leads:
            self.callers.setdefault(play.seat, suit_of(play.card))

    def _note_losers(self, trick: list[Play], best: Play) -> None:
        """Third and fourth hand win a trick if they can, and second hand aces a court card."""
        suit, rank = best.card[1], RANK[best.card]
        if self.rounds[suit] == 1 and best is trick[2] and rank <= JACK:
            self.won_cheaply.add(suit)
        if trick.index(best) % 2 == 0:
            self._deny(trick[3].seat, suit, rank)
            if RANK[trick[0].card] >= JACK:
                self._deny(trick[1].seat, suit, KING)
        elif RANK[trick[0].card] < JACK and trick[2].card != "Q" + suit:
            self._deny(trick[2].seat, suit, rank)

    def _deny(self, seat: Seat, suit: str, above: int) -> None:
        self._ceilings[seat, suit] = min(above, self._ceilings.get((seat, suit), ACE))

    @property
    def led(self) -> Suit:
        return suit_of(self.trick[0].card)

    @property
    def has_plain_cards(self) -> bool:
        return len(self.trumps) < self.cards_left

    @property
    def trick_is_partners(self) -> bool:
        """So far."""
        return self.best.seat == self.partner

    @property
    def partner_has_it(self) -> bool:
        """Partner has ruffed, or is winning with a card that the last player seems not to top."""
        if not self.trick_is_partners:
            return False
        ruffed = self.best.card[1] == self.trump
        return not self.to_play or ruffed or not self.seems_to_top(self.left, self.best.card)

    @property
    def partner_is_marked(self) -> bool:
        """At second hand: partner seems to hold the best card of the suit led, and to be safe."""
        if len(self.trick) != 1 or self.is_master(self.best.card):
            return False
        master = self.unseen[self.led][0]
        return self.holders(master) == [self.partner] and not self.left_may_overruff

    @property
    def left_may_overruff(self) -> bool:
        return bool(self.to_play) and self.may_ruff(self.left, self.led)

    def beats(self, card: Card) -> bool:
        """Whether a card beats the trick so far."""
        return beats(card, self.best.card, self.trump)

    def is_safe(self, card: Card) -> bool:
        """Whether a card that heads the trick can lose it only to a void that nobody has shown."""
        if not self.to_play:
            return True
        may_be_ruffed = card[1] != self.trump and self.left_may_overruff
        return not self.may_top(self.left, card) and not may_be_ruffed

    def is_certain(self, card: Card) -> bool:
        """Whether a card that heads the trick is safe from any ruff too."""
        unruffable = card[1] == self.trump or not self.may_hold(self.left, self.trump)
        return self.is_safe(card) and (not self.to_play or unruffable)

    def may_survive(self, card: Card) -> bool:
        """Whether the next player can be without anything to beat this card."""
        following = self.may_hold(self.left, self.led)
        beating = [other for other in following if beats(other, card, self.trump)]
        if beating == following:  # so either they win in the suit, or they are free to ruff
            beating += [c for c in self.unseen[self.trump] if beats(c, card, self.trump)]
        return self._may_lack(self.left, beating)

    def _may_lack(self, seat: Seat, cards: list[Card]) -> bool:
        """Whether the unseen cards can lie so that a seat has none of these."""
        room = dict.fromkeys((self.left, self.partner, self.right), self.cards_left - 1)
        room |= dict.fromkeys(self.to_play, self.cards_left)
        holders = [
            {other for other in room if card in self.may_hold(other, suit)}
            - ({seat} if card in cards else set())
            for suit, unseen in self.unseen.items()
            for card in unseen
        ]
        return can_be_dealt(room, holders)

    def may_hold(self, seat: Seat, suit: str) -> list[Card]:
        """The cards of a suit that another seat could have."""
        turn_up = self.turn_up if suit == self.trump else None
        if (seat, suit) in self._lacking:
            return [turn_up] if turn_up and seat == self.dealer else []
        if turn_up and seat != self.dealer:
            return [card for card in self.unseen[suit] if card != self.turn_up]
        return self.unseen[suit]

    def holders(self, card: Card) -> list[Seat]:
        """Who seems to hold an unseen card."""
        others = (self.left, self.partner, self.right)
        may = [seat for seat in others if card in self.may_hold(seat, card[1])]
        likely = [seat for seat in may if RANK[card] <= self._ceilings.get((seat, card[1]), ACE)]
        if (leader := self._sequences.get(card[1])) in likely and JACK <= RANK[card] <= KING:
            return [leader]
        return likely or may

    def may_ruff(self, seat: Seat, suit: str) -> bool:
        """Whether a seat is known to lack a plain suit, and could still have a trump."""
        return (
            suit != self.trump
            and not self.may_hold(seat, suit)
            and bool(self.may_hold(seat, self.trump))
        )

    def ruffers(self, suit: str) -> list[Seat]:
        """The opponents who may ruff a suit."""
        return [seat for seat in self.opponents if self.may_ruff(seat, suit)]

    @property
    def opponents_may_have_trumps(self) -> bool:
        return bool(self.may_hold(self.left, self.trump) or self.may_hold(self.right, self.trump))

    def above(self, card: Card) -> int:
        """How many unseen cards of its suit outrank a card."""
        return self._above[card]

    def is_master(self, card: Card) -> bool:
        return not self._above[card]

    def may_top(self, seat: Seat, card: Card) -> bool:
        """Whether a seat could have a higher card of the same suit."""
        cards = self.may_hold(seat, card[1])
        return bool(cards) and RANK[cards[0]] > RANK[card]

    def seems_to_top(self, seat: Seat, card: Card) -> bool:
        """The same, leaving out the cards that its play has denied, unless it is sure to win."""
        higher = self.unseen[card[1]][: self._above[card]]
        if any(seat in self.holders(other) for other in higher):
            return True
        plays_next = seat == self.left and 0 < len(self.trick) < 3
        return plays_next and self.may_top(seat, card) and not self.may_survive(card)

    def equals(self, card: Card) -> list[Card]:
        """The cards in hand that no unseen card separates from this one."""
        above = self._above
        return [other for other in self.hand[card[1]] if above[other] == above[card]]

    def dealt(self, suit: str) -> int:
        """How many of a suit this seat began with."""
        return len(self.hand[suit]) + len(self.shown[suit])

    def first_suit(self, seat: Seat) -> str | None:
        """The first plain suit that a seat opened, which is taken for its strongest."""
        return next((s for s, by in self.opener.items() if by == seat and s != self.trump), None)

    def showed_trumps(self, seat: Seat) -> bool:
        """Whether a seat has claimed strength in trumps, by opening them or calling for them."""
        return self.opener.get(self.trump) == seat or seat in self.callers

    @property
    def opponents_showed_trumps(self) -> bool:
        return self.showed_trumps(self.left) or self.showed_trumps(self.right)
