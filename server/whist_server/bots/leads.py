"""What to lead, by Cavendish's principles. Each rule gives a card and its reason, or nothing."""

from whist_protocol.cards import Card, Suit

from . import lead_cards, trump_leads
from .memory import JACK, RANK, TEN, Memory
from .reasons import Choice, Reason

_ENDING = 5
"""With so few cards in hand, a trick now counts for more than a plan."""


def cash_winner(m: Memory) -> Choice | None:
    """Once its suit has been opened, or nobody can ruff it. A run of winners goes first."""
    for suit in sorted(_by_strength(m), key=lambda suit: not lead_cards.heads_run(m, suit)):
        top = m.hand[suit][0]
        opened = m.rounds[suit] or not m.opponents_may_have_trumps
        if opened and m.is_master(top) and not m.ruffers(suit) and not _better_kept(m, suit):
            if m.opener.get(suit) == m.partner and m.rounds[suit] == 1:
                return Choice(top, Reason.RETURN_SUIT)
            return _winner(m, lead_cards.from_the_top(m, suit))
    return None


def give_ruff(m: Memory) -> Choice | None:
    if not m.trumps and len(m.unseen[m.trump]) <= 1:
        return None  # the last trump wins a trick whenever it is played
    if m.cards_left > _ENDING and not _may_force_partner(m):
        return None
    for suit in _by_strength(m):
        if m.may_ruff(m.partner, suit) and not m.ruffers(suit):
            return Choice(m.hand[suit][-1], Reason.GIVE_RUFF)
    return None


def force_the_strong_hand(m: Memory) -> Choice | None:
    """An opponent who has led or called for trumps wants them for drawing, not for ruffing."""
    for suit in _by_strength(m):
        ruffers, cards = m.ruffers(suit), m.hand[suit]
        if len(ruffers) == 1 and m.showed_trumps(ruffers[0]):
            if m.is_master(cards[0]):
                return Choice(cards[0], Reason.FORCE_TRUMP)
            return Choice(cards[-1], Reason.WEAKEN_TRUMPS)
    return None


def lead_high_sequence(m: Memory) -> Choice | None:
    """A long suit headed by touching honours comes before partner's."""
    for suit in _by_strength(m):
        cards = m.hand[suit]
        run = len(m.equals(cards[0]))
        strong = run >= 2 + m.above(cards[0]) or (run >= 3 and m.above(cards[0]) <= 2)
        long = len(cards) >= (3 if m.rounds[suit] or run >= 3 else 4)
        if strong and long and not m.ruffers(suit) and m.opener.get(suit, m.me) == m.me:
            return _from_long_suit(m, suit)
    return None


def show_own_suit(m: Memory) -> Choice | None:
    """Five cards with two honours are opened before partner's suit is returned."""
    suit = _by_strength(m)[0]
    cards = m.hand[suit]
    strong = len(cards) >= 5 and RANK[cards[1]] >= TEN and m.trump != "NT"
    if strong and not (m.rounds[suit] or m.ruffers(suit) or m.first_suit(m.me)):
        return lead_cards.opening(m, suit)
    return None


def return_partners_suit(m: Memory) -> Choice | None:
    suit = m.first_suit(m.partner)
    if not suit or not m.hand[suit] or _leads_up_to_strength(m, suit):
        return None
    if m.may_hold(m.partner, suit) and not m.ruffers(suit):
        return Choice(lead_cards.returning(m, suit), Reason.RETURN_SUIT)
    return None


def force_a_trump(m: Memory) -> Choice | None:
    """Force the strong hand: with good trumps of our own it only lets a weak one make a ruff."""
    if len(m.trumps) > 2 and not m.opponents_showed_trumps:
        return None
    if m.trumps and m.is_master(m.trumps[0]):
        return None
    for suit in _by_strength(m):
        if len(m.ruffers(suit)) == 1 and m.is_master(m.hand[suit][0]):
            return Choice(m.hand[suit][0], Reason.FORCE_TRUMP)
    return None


def go_on_with_own_suit(m: Memory) -> Choice | None:
    """Opening a new suit gives more away, and partner may have the last high card of this one."""
    for suit in _by_strength(m):
        cards = m.hand[suit]
        long = m.opener.get(suit) == m.me and len(cards) >= max(2, 4 - len(m.shown[suit]))
        if long and not m.ruffers(suit) and m.may_hold(m.partner, suit):
            return _from_long_suit(m, suit)
    return None


def lead_long_suit(m: Memory) -> Choice | None:
    for suit in _by_strength(m):
        if not m.ruffers(suit) and len(m.hand[suit]) >= (3 if m.opener.get(suit) == m.me else 4):
            return _from_long_suit(m, suit)
    return None


def lead_through_the_ruffer(m: Memory) -> Choice | None:
    """Late in the deal: the next player must choose whether to ruff before partner plays."""
    if len(m.unseen[m.trump]) > 6:
        return None
    for suit in _by_strength(m):
        if m.left in m.ruffers(suit) and (len(m.ruffers(suit)) == 1 or len(m.trumps) <= 1):
            return Choice(m.hand[suit][-1], Reason.THROUGH_RUFFER)
    return None


def lead_safely(m: Memory) -> Choice:
    def risk(suit: Suit) -> tuple[int, bool, bool, bool, int]:
        cards = m.hand[suit]
        guarded = len(cards) > 1 and m.above(cards[0]) in (1, 2)
        helped = m.may_hold(m.partner, suit) or m.may_ruff(m.partner, suit)
        hopeless = not helped and not m.is_master(cards[0])
        weak_up_to_strong = m.opener.get(suit) == m.right or m.weak_suit.get(m.partner) == suit
        exposed = guarded and not lead_cards.heads_run(m, suit)
        return len(m.ruffers(suit)), hopeless, weak_up_to_strong, exposed, len(cards)

    suit = min(_by_strength(m), key=risk)
    card = lead_cards.from_short_suit(m, suit)
    if m.ruffers(suit):
        return Choice(card, Reason.NO_SAFE_LEAD)
    if m.is_master(card):
        return _winner(m, card)
    if ruffed_long_suit(m):
        return Choice(card, Reason.AVOID_RUFF)
    if len(_by_strength(m)) == 1:
        return Choice(card, Reason.ONLY_SUIT)
    if m.dealt(suit) >= 4:
        return Choice(card, Reason.REST_OF_LONG_SUIT)
    cards = m.hand[suit]
    weak = len(cards) > 1 and card == cards[0] and RANK[card] <= JACK and m.above(card) > 2
    return Choice(card, Reason.TOP_OF_WEAK_SUIT if weak else Reason.SAFE_LEAD)


RULES = (
    trump_leads.only_trumps,
    trump_leads.answer_call,
    trump_leads.return_trumps,
    trump_leads.lead_trumps_from_five,
    trump_leads.draw_the_last_trumps,
    trump_leads.protect_established_suit,
    lead_high_sequence,
    cash_winner,
    give_ruff,
    force_the_strong_hand,
    show_own_suit,
    go_on_with_own_suit,
    return_partners_suit,
    force_a_trump,
    lead_long_suit,
    trump_leads.lead_trumps_from_four,
    lead_through_the_ruffer,
    lead_safely,
)


def ruffed_long_suit(m: Memory) -> Suit | None:
    return next((s for s in _by_strength(m) if len(m.hand[s]) >= 4 and m.ruffers(s)), None)


def _by_strength(m: Memory) -> list[Suit]:
    """The plain suits in hand, the longest and strongest first, the opponents' own held back."""

    def strength(suit: Suit) -> float:
        cards = m.hand[suit]
        theirs = m.opener.get(suit) in m.opponents
        return len(cards) + sum(max(0, 4 - m.above(card)) for card in cards) / 8 - 1.5 * theirs

    return sorted((suit for suit in m.plain if m.hand[suit]), key=strength, reverse=True)


def _better_kept(m: Memory, suit: Suit) -> bool:
    """A winner that is held back keeps command of its suit, and wins the lead later."""
    if m.opener.get(suit) in m.opponents and m.cards_left > 7 and len(m.unseen[suit]) >= 5:
        return True  # playing it would establish their suit for them
    if _leads_up_to_strength(m, suit):
        return True
    run = len(m.equals(m.hand[suit][0]))
    if m.opener.get(suit) == m.partner or run == len(m.hand[suit]) > 1 or m.cards_left <= 3:
        return False
    if m.opponents_may_have_trumps and len(m.unseen[m.trump]) > 1:
        return False
    return len(m.unseen[suit]) > 2 * run + 1


def _leads_up_to_strength(m: Memory, suit: str) -> bool:
    """Partner's lead was won cheaply, so the opponents' high cards lie on the right."""
    return suit in m.won_cheaply and m.rounds[suit] == 1 and m.opener[suit] == m.partner


def _may_force_partner(m: Memory) -> bool:
    """Not one who is strong in trumps; nor from weak trumps, unless they are lost anyway."""
    if m.showed_trumps(m.partner):
        return False
    return m.dealt(m.trump) >= 4 or m.opponents_showed_trumps or m.partner in m.have_ruffed


def _winner(m: Memory, card: Card) -> Choice:
    return Choice(card, Reason.CASH_WINNER if m.opponents_may_have_trumps else Reason.SURE_WINNER)


def _from_long_suit(m: Memory, suit: Suit) -> Choice:
    cards = m.hand[suit]
    if not m.rounds[suit] and len(cards) >= 4:
        return lead_cards.opening(m, suit)
    if lead_cards.heads_run(m, suit):
        card = lead_cards.from_the_top(m, suit)
        if m.is_master(card):
            return _winner(m, card)
        top = card == cards[0]
        return Choice(card, Reason.TOP_OF_SEQUENCE if top else Reason.LEAD_LOWER_EQUAL)
    # After the ace comes the card that was fourth best.
    card = cards[2] if m.shown[suit] == ["A" + suit] and len(cards) >= 4 else cards[-1]
    outlasts = 3 * len(cards) > len(m.unseen[suit]) + 2 and len(cards) >= 3
    if m.opener.get(suit) == m.me and not (outlasts and m.dealt(suit) >= 4):
        return Choice(card, Reason.KEEP_TO_SUIT)
    longest = all(len(m.hand[other]) <= len(cards) for other in m.plain)
    return Choice(card, Reason.LONGEST_SUIT if longest else Reason.LONG_SUIT)
