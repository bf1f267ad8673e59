"""When to lead trumps. Each rule gives a card and its reason, or nothing if it doesn't apply."""

from . import lead_cards
from .memory import Memory
from .reasons import Choice, Reason

_EARLY = 8
"""Cards in hand."""


def only_trumps(m: Memory) -> Choice | None:
    if m.has_plain_cards:
        return None
    high = m.is_master(m.trumps[0]) or lead_cards.heads_run(m, m.trump)
    return Choice(m.trumps[0] if high else m.trumps[-1], Reason.ONLY_TRUMPS)


def answer_call(m: Memory) -> Choice | None:
    if m.partner in m.callers and _partner_wants_more(m):
        card = m.trumps[0] if len(m.trumps) <= 3 else lead_cards.trump(m)
        return Choice(card, Reason.ANSWER_CALL)
    return None


def return_trumps(m: Memory) -> Choice | None:
    if m.opener.get(m.trump) == m.partner and _partner_wants_more(m):
        return Choice(lead_cards.returning(m, m.trump), Reason.RETURN_TRUMPS)
    return None


def lead_trumps_from_five(m: Memory) -> Choice | None:
    if m.dealt(m.trump) >= 5 and len(m.trumps) >= 3 and _worth_leading(m):
        early = len(m.trumps) >= 5 and m.cards_left >= _EARLY
        return Choice(lead_cards.trump(m), Reason.LEAD_TRUMPS if early else Reason.DRAW_TRUMPS)
    return None


def draw_the_last_trumps(m: Memory) -> Choice | None:
    """With the best trump, once few are out."""
    masters = sum(m.is_master(card) for card in m.trumps)
    if masters and m.opponents_may_have_trumps and len(m.unseen[m.trump]) <= masters + 2:
        return Choice(m.trumps[0], Reason.DRAW_TRUMPS)
    return None


def protect_established_suit(m: Memory) -> Choice | None:
    """With four trumps, once a suit of ours is established, or is about to be ruffed."""
    if len(m.trumps) < 4 or not _worth_leading(m):
        return None
    for suit in m.plain:
        cards = m.hand[suit]
        if m.rounds[suit] and len(cards) >= 3 and m.is_master(cards[1]):
            return Choice(lead_cards.trump(m), Reason.DRAW_TRUMPS)
        ours = m.opener.get(suit) in (m.me, m.partner)
        ruffable = len(m.unseen[suit]) <= 4 and not m.may_ruff(m.partner, suit)
        if ours and cards and ruffable and not m.opponents_showed_trumps:
            return Choice(lead_cards.trump(m), Reason.DRAW_TRUMPS)
    return None


def lead_trumps_from_four(m: Memory) -> Choice | None:
    """For want of a long plain suit: they are the longest."""
    if len(m.trumps) >= 4 and _worth_leading(m) and not m.opponents_showed_trumps:
        return Choice(lead_cards.trump(m), Reason.DRAW_TRUMPS)
    return None


def _worth_leading(m: Memory) -> bool:
    """Once an opponent has none, a losing trump draws two of ours for one of theirs."""
    if not m.trumps or not m.opponents_may_have_trumps:
        return False
    both = all(m.may_hold(seat, m.trump) for seat in m.opponents)
    return both or m.is_master(m.trumps[0]) or lead_cards.heads_run(m, m.trump)


def _partner_wants_more(m: Memory) -> bool:
    """With hardly any out, a last trump does better to ruff."""
    last = len(m.trumps) == 1 and len(m.unseen[m.trump]) <= 2
    return _worth_leading(m) and bool(m.may_hold(m.partner, m.trump)) and not last
