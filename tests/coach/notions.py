"""The notions that the coach's clauses use, as a player understands them."""

from whist_protocol.cards import rank_of as rank

HONOUR = 10


def real(s, seat, suit):
    """The seat's cards of a suit as they really lay, or else all that it may have had."""
    cards = s.hands[seat] if s.hands else s.at.possible(seat, suit)
    return [card for card in cards if card[1] == suit]


def plain_suits(p):
    return [p.held(suit) for suit in "SHDC" if suit != p.trump and p.held(suit)]


def lowest(p, c):
    return c == p.held(c[1])[-1]


def dealt(p, suit):
    return len(p.held(suit)) + sum(x.seat == p.me and x.card[1] == suit for x in p.played)


def is_good(p, card):
    return rank(card) >= HONOUR or len(p.higher(card)) <= 1


def discards(p, c):
    return p.place > 1 and c[1] not in (p.led, p.trump)


def ruffs(p, c):
    return p.place > 1 and c[1] == p.trump != p.led


def winning(p):
    return [card for card in p.legal if p.wins(card)]


def is_ahead(p, seat, card):
    return (p.best.seat, p.best.card) == (seat, card)


def shown_out(p, seat, suit):
    return any(x.seat == seat and x.card[1] != suit for t in p.rounds(suit) for x in t)


def showed_trumps(p, seat):
    return p.opener(p.trump) == seat or any(p.high_low(seat, suit) for suit in "SHDC")


def seems_not_to_top(p, seat, card):
    """A guess: the seat could have a higher card, but its play speaks against each."""
    return p.higher(card, seat) and all(p.denied(seat, higher) for higher in p.higher(card))


def seems_to_have_best(p, seat):
    """The seat could have the suit's best card, and the play speaks against either opponent."""
    best = max(p.higher(p.best.card), key=rank)
    return best in p.possible(seat, p.led) and all(p.denied(x, best) for x in p.opponents)


def is_weakest(p, cards):
    """Nobody would dispute it: no queen or better, not long, and no suit has a poorer head."""
    others = [other for other in plain_suits(p) if other != cards]
    poorest = all(rank(other[0]) > rank(cards[0]) for other in others)
    return others and poorest and rank(cards[0]) < 12 and len(cards) < 5 and p.higher(cards[0])


def is_first_lead(p):
    return p.place == 1 and all(trick[0].seat != p.me for trick in p.tricks)


def mates(p, c):
    return [other for other in p.held(c[1]) if p.equal(c, other)]


def may_win(p, seat):
    return p.higher(p.best.card, seat) or p.ruffs(seat, p.led)


def no_claim(s, p, c, f):
    """For advice, and for what only the bot can know of itself."""
    return len(p.legal) > 1
