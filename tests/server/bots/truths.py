"""What must be so for each reason to be true. It shares no code with the bots."""

from whist_protocol.cards import PACK, RANKS, clockwise_from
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


def is_true(view, card, reason, facts):
    p = Position(view)
    known = {*p.hand, *(play.card for play in p.played), p.turn_up, None}
    return bool(card in p.legal and facts.card in known and CHECKS[reason](p, card, facts))


def leads(p, c, trump):
    return p.place == 1 and (c[1] == p.trump) == trump


def lowest(p, c):
    return c == p.held(c[1])[-1]


def follows(p, c):
    return c[1] == p.led


def discards(p, c):
    return p.place > 1 and c[1] not in (p.led, p.trump)


def ruffs(p, c):
    return p.place > 1 and c[1] == p.trump != p.led and p.wins(c)


def could_ruff(p):
    return any(map(p.wins, p.held(p.trump)))


def names_best(p, f, *, partners):
    whose = f.seat == p.partner if partners else f.seat in p.opponents
    return whose and (f.seat, f.card, f.suit) == (p.best.seat, p.best.card, p.led)


def low_to_partner(p, c, f):
    return follows(p, c) and lowest(p, c) and names_best(p, f, partners=True)


def cheapest_winner(p, c):
    return follows(p, c) and c == [each for each in p.held(p.led) if p.wins(each)][-1]


def before_left(p, f):
    return f.seat == p.left and p.place in (2, 3)


def holds_turn_up(p, f):
    return before_left(p, f) and f.seat == p.dealer and f.card == p.turn_up in p.out


def lengths(p):
    return [len(p.held(suit)) for suit in "SHDC" if suit != p.trump]


def dealt(p, suit):
    return len(p.held(suit)) + sum(x.seat == p.me and x.card[1] == suit for x in p.played)


def weakest(p, suit):
    others = {card[1] for card in p.plain} - {suit}
    over = len(p.higher(p.held(suit)[0]))
    return over and others and all(len(p.higher(p.held(s)[0])) <= over for s in others)


def marked(p):
    master = max(p.higher(p.best.card), key=rank)
    return master in p.possible(p.partner, p.led) and all(p.denied(s, master) for s in p.opponents)


def had_a_choice(p, c, f):
    return len(p.legal) > 1


CHECKS = {
    "only_card": lambda p, c, f: p.legal == [c],
    **dict.fromkeys(("random", "earlier_maxim", "search", "experience", "hurried"), had_a_choice),
    "play_for_game": had_a_choice,
    "endgame": lambda p, c, f: len(p.hand) <= 6,
    "cover_court_card": lambda p, c, f: (
        names_best(p, f, partners=False) and f.card[0] in "JQK" and c[1] == f.card[1] and p.wins(c)
    ),
    "lead_trumps": lambda p, c, f: (
        leads(p, c, True)
        and f.count == len(p.held(p.trump)) >= 5
        and len(p.tricks) < 6
        and p.plain
        and p.they_may_have_trumps()
    ),
    "answer_call": lambda p, c, f: (
        leads(p, c, True) and f.seat == p.partner and p.high_low(f.seat, f.suit)
    ),
    "return_trumps": lambda p, c, f: leads(p, c, True) and f.seat == p.partner == p.opener(c[1]),
    "draw_trumps": lambda p, c, f: (
        leads(p, c, True)
        and p.plain
        and p.they_may_have_trumps()
        and f.count == sum(card[1] == p.trump for card in p.out)
    ),
    "only_trumps": lambda p, c, f: not p.plain,
    "longest_suit": lambda p, c, f: (
        leads(p, c, False)
        and f.count == len(p.held(c[1])) == max(lengths(p))
        and dealt(p, c[1]) > 3
    ),
    "long_suit": lambda p, c, f: leads(p, c, False) and f.count == dealt(p, c[1]) >= 4,
    "fourth_best": lambda p, c, f: (
        leads(p, c, False)
        and not p.rounds(c[1])
        and p.held(c[1]).index(c) == 3
        and f.count == len(p.held(c[1]))
    ),
    "lead_king": lambda p, c, f: (
        leads(p, c, False) and c[0] == "K" and f.card in p.held(c[1]) and f.card[0] in "AQ"
    ),
    "lead_ace": lambda p, c, f: (
        leads(p, c, False)
        and c[0] == "A"
        and (p.ranks(c[1]).startswith("AQJ") or (len(p.held(c[1])) >= 5 and p.trump != "NT"))
    ),
    "top_of_sequence": lambda p, c, f: (
        leads(p, c, False)
        and [c, f.card] == p.held(c[1])[:2]
        and p.equal(c, f.card)
        and p.higher(c)
    ),
    "lowest_of_sequence": lambda p, c, f: (
        f.card in p.hand and p.equal(c, f.card) and rank(f.card) > rank(c)
    ),
    "return_suit": lambda p, c, f: leads(p, c, False) and f.seat == p.partner == p.opener(c[1]),
    "cash_winner": lambda p, c, f: leads(p, c, False) and not p.higher(c) and not p.ruffed(c[1]),
    "sure_winner": lambda p, c, f: not p.higher(c) and not p.they_may_have_trumps(),
    "keep_to_suit": lambda p, c, f: leads(p, c, False) and p.opener(c[1]) == p.me,
    "weaken_trumps": lambda p, c, f: f.seat in p.opponents and p.ruffs(f.seat, c[1]),
    "top_of_weak_suit": lambda p, c, f: c == p.held(c[1])[0] and len(p.higher(c)) > 2,
    "all_equal": lambda p, c, f: lowest(p, c) and p.equal(c, p.held(c[1])[0]),
    "cannot_be_topped": lambda p, c, f: cheapest_winner(p, c) and p.safe(c),
    "no_better": lambda p, c, f: p.equal(f.card, p.held(c[1])[0]),
    "partner_high_enough": lambda p, c, f: all(p.denied(f.seat, x) for x in p.higher(f.card)),
    "discard_only_suit": lambda p, c, f: {card[1] for card in p.plain} == {c[1]},
    "give_ruff": lambda p, c, f: (
        leads(p, c, False) and f.seat == p.partner and p.ruffs(f.seat, c[1])
    ),
    "force_trump": lambda p, c, f: (
        leads(p, c, False) and f.seat in p.opponents and p.ruffs(f.seat, c[1]) and not p.higher(c)
    ),
    "through_ruffer": lambda p, c, f: (
        leads(p, c, False) and f.seat == p.left and p.ruffs(f.seat, c[1])
    ),
    "avoid_ruff": lambda p, c, f: (
        leads(p, c, False)
        and len(p.held(f.suit)) >= 4
        and f.seat in p.opponents
        and p.ruffs(f.seat, f.suit)
        and not p.ruffed(c[1])
    ),
    "safe_lead": lambda p, c, f: leads(p, c, False) and max(lengths(p)) < 4 and not p.ruffed(c[1]),
    "no_safe_lead": lambda p, c, f: leads(p, c, False) and all(p.ruffed(x[1]) for x in p.plain),
    "second_hand_low": lambda p, c, f: (
        p.place == 2
        and follows(p, c)
        and lowest(p, c)
        and f.seat == p.partner
        and (p.higher(p.best.card, f.seat) or p.ruffs(f.seat, p.led))
    ),
    "keep_high_cards": lambda p, c, f: p.place == 2 and follows(p, c) and lowest(p, c),
    "cover_with_ace": lambda p, c, f: (
        follows(p, c) and c[0] == "A" and names_best(p, f, partners=False) and f.card[0] in "JQK"
    ),
    "free_cover": lambda p, c, f: (
        names_best(p, f, partners=False) and p.wins(c) and p.equal(c, p.held(p.led)[-1])
    ),
    "take_with_master": lambda p, c, f: (
        follows(p, c) and p.wins(c) and p.safe(c) and not p.higher(c)
    ),
    "third_hand_high": lambda p, c, f: (
        p.place == 3 and f.seat == p.left and c == p.held(p.led)[0] and p.wins(c)
    ),
    "high_enough": lambda p, c, f: (
        before_left(p, f)
        and p.wins(c)
        and c in p.held(p.led)[1:]
        and all(p.denied(f.seat, card) for card in p.higher(c))
    ),
    "finesse": lambda p, c, f: (
        before_left(p, f) and p.wins(c) and "A" + c[1] in p.hand and p.higher(c) == {"K" + c[1]}
    ),
    "win_cheaply": lambda p, c, f: cheapest_winner(p, c) and f.card == p.best.card and p.safe(c),
    "force_the_ruff": lambda p, c, f: (
        before_left(p, f) and cheapest_winner(p, c) and p.ruffs(f.seat, p.led)
    ),
    "partner_winning": lambda p, c, f: low_to_partner(p, c, f) and not p.wins(c) and p.safe(f.card),
    "let_partner_try": lambda p, c, f: (
        low_to_partner(p, c, f) and not p.wins(c) and not p.safe(f.card)
    ),
    "cannot_help": lambda p, c, f: low_to_partner(p, c, f) and not any(map(p.wins, p.legal)),
    "must_overtake": lambda p, c, f: low_to_partner(p, c, f) and p.wins(c),
    "cannot_win": lambda p, c, f: (
        lowest(p, c) and names_best(p, f, partners=False) and not any(map(p.wins, p.legal))
    ),
    "turn_up": lambda p, c, f: (
        holds_turn_up(p, f)
        and p.led == p.trump
        and lowest(p, c)
        and f.card in p.higher(p.held(p.led)[0])
    ),
    "above_turn_up": lambda p, c, f: (
        holds_turn_up(p, f) and c[1] == p.trump and rank(c) > rank(f.card)
    ),
    "call_for_trumps": lambda p, c, f: (
        follows(p, c)
        and c[1] != p.trump
        and not lowest(p, c)
        and not p.wins(c)
        and dealt(p, c[1]) == len(p.held(c[1]))
        and f.count == len(p.held(p.trump)) >= 4
    ),
    "ruff": lambda p, c, f: ruffs(p, c) and names_best(p, f, partners=False) and f.card[1] == p.led,
    "overruff": lambda p, c, f: (
        ruffs(p, c) and names_best(p, f, partners=False) and f.card[1] == c[1]
    ),
    "ruff_high": lambda p, c, f: (
        ruffs(p, c) and before_left(p, f) and p.ruffs(f.seat, f.suit) and not p.higher(c)
    ),
    "ruff_to_be_sure": lambda p, c, f: (
        ruffs(p, c) and before_left(p, f) and p.best.seat == p.partner and p.higher(f.card, f.seat)
    ),
    "dont_ruff_partner": lambda p, c, f: (
        discards(p, c) and could_ruff(p) and names_best(p, f, partners=True) and p.safe(f.card)
    ),
    "trust_partner": lambda p, c, f: (
        discards(p, c) and could_ruff(p) and names_best(p, f, partners=True) and not p.safe(f.card)
    ),
    "partner_marked": lambda p, c, f: (
        discards(p, c) and could_ruff(p) and p.place == 2 and f.seat == p.partner and marked(p)
    ),
    "partner_ruffs": lambda p, c, f: (
        discards(p, c) and p.place == 2 and f.seat == p.partner and p.ruffs(f.seat, f.suit)
    ),
    "avoid_overruff": lambda p, c, f: (
        discards(p, c)
        and before_left(p, f)
        and p.ruffs(f.seat, f.suit)
        and p.higher(p.held(p.trump)[-1], f.seat)
    ),
    "keep_trumps": lambda p, c, f: (
        discards(p, c)
        and p.place == 2
        and len(p.held(p.trump)) == 4
        and p.higher(p.best.card, f.seat)
    ),
    "discard_weakest": lambda p, c, f: discards(p, c) and lowest(p, c) and weakest(p, c[1]),
    "discard_spare": lambda p, c, f: discards(p, c) and lowest(p, c) and p.higher(c),
    "discard_winner": lambda p, c, f: discards(p, c) and not any(map(p.higher, p.plain)),
    "discard_guarded": lambda p, c, f: (
        discards(p, c)
        and f.seat in p.opponents
        and p.possible(f.seat, p.trump)
        and (p.opener(p.trump) == f.seat or any(p.high_low(f.seat, suit) for suit in "SHDC"))
        and len(p.held(c[1])) - 2 > len(p.higher(p.held(c[1])[0]))
    ),
}


def let_go(p, seat, card):
    """It has shown out, or as last hand left the opponents a trick that the card would have won."""
    lasts = [t for t in p.rounds(card[1]) if len(t) == 4 and t[3].seat == seat]
    lost = [p.head(t).card for t in lasts if p.head(t) in t[::2]]
    return not p.possible(seat, card[1]) or any(
        c[1] == card[1] and rank(c) < rank(card) for c in lost
    )


def is_rubbish(p, card):
    """Two cards beat it, and it is not the last guard of a second best."""
    top, *rest = p.held(card[1])
    return len(p.higher(card)) > 1 and not (len(rest) == 1 == len(p.higher(top)))


def looks_silly(view, card):
    """The plays that people leave a table over."""
    p = Position(view)
    if len(p.legal) == 1:
        return None
    worse = p.higher(p.held(card[1])[-1]) > p.higher(card)
    if p.place == 1:
        only_partner = p.possible(p.partner, p.trump) and not p.they_may_have_trumps()
        return "drew partner's trumps" if card[1] == p.trump and only_partner and p.plain else None
    partners = p.best.seat == p.partner and p.safe(p.best.card)
    if card[1] == p.trump != p.led and p.plain and (partners or not p.wins(card)):
        return "ruffed partner's winner" if p.wins(card) else "undertrumped"
    if ruffs(p, card) and p.plain and p.place == 2 and not p.ruffs(p.left, p.led):
        master = max(p.higher(p.best.card), key=rank, default=None)
        if (
            master
            and all(let_go(p, seat, master) for seat in p.opponents)
            and not p.denied(p.partner, master)
        ):
            return "ruffed a trick marked as partner's"
    if worse and partners and p.wins(card):
        return "overtook partner's winner"
    if worse and not p.wins(card) and (card[0] in RANKS[-4:] or not p.higher(card)):
        return "threw an honour away"
    if discards(p, card) and not p.higher(card) and any(map(p.higher, p.plain)):
        return "threw a winner, holding rubbish"
    if discards(p, card) and len(p.higher(card)) == 1 and any(is_rubbish(p, c) for c in p.plain):
        return "threw a likely winner, holding rubbish"
    return None
