"""What a card gave away, set beside a better one."""

from enum import StrEnum, auto

from whist_protocol.cards import Card
from whist_protocol.coaching import Facts

from ..bots.memory import RANK, TEN, Memory
from ..bots.sense import Silly, silliness


class Slip(StrEnum):
    """With `Silly`, these go on the wire."""

    LED_INTO_RUFF = auto()
    MISSED_PARTNERS_RUFF = auto()
    LEFT_TRUMPS_OUT = auto()
    LED_TRUMPS = auto()
    KEPT_WINNER = auto()
    TOO_HIGH = auto()
    TOO_LOW = auto()
    DID_NOT_WIN = auto()
    SPENT_TRUMP = auto()
    BARED_HIGH_CARD = auto()


def slip(m: Memory, card: Card, better: Card) -> tuple[Slip | Silly, Facts] | None:
    """Nothing where the better card's merit is too subtle for our words."""
    on_table = Facts(m.best.seat, m.best.card) if m.trick else Facts()
    silly = silliness(m, card)
    if silly == Silly.THREW_WINNER and better[1] == m.trump:
        silly = None  # the fault was not to ruff, whatever was thrown
    if silly == Silly.RUFFED_PARTNER and not m.has_plain_cards:
        silly = None  # there was no leaving the trick, only a lower trump
    if silly and not silliness(m, better):
        partners = silly in (Silly.RUFFED_PARTNER, Silly.DREW_PARTNERS_TRUMPS)
        return silly, Facts(m.partner) if partners else on_table
    if m.trick and not m.trick_is_partners and m.beats(better) and not m.beats(card):
        return Slip.DID_NOT_WIN, on_table
    if card[1] == better[1]:
        found = _of_same_suit(m, card, better)
        return (found, Facts()) if found else None
    return _of_renounce(m, card, better) if m.trick else _of_lead(m, card, better)


def _of_same_suit(m: Memory, card: Card, better: Card) -> Slip | None:
    if m.above(card) < m.above(better):
        return Slip.TOO_HIGH if RANK[card] >= TEN or m.above(card) <= 1 else None
    if not m.to_play or (m.trick and not m.beats(better)):
        return None
    if m.is_master(better):
        return None if m.trick or m.ruffers(better[1]) else Slip.KEPT_WINNER
    suit, to_come = card[1], [m.left] if m.trick else m.opponents
    if m.trick and suit != m.led and not m.left_may_overruff:
        return None
    floor = RANK[card] if not m.trick or m.beats(card) else RANK[m.best.card]
    theirs = [RANK[other] for seat in to_come for other in m.may_hold(seat, suit)]
    cheaper = any(floor < rank < RANK[better] for rank in theirs)
    return Slip.TOO_LOW if cheaper and max(theirs) > RANK[better] else None


def _of_lead(m: Memory, card: Card, better: Card) -> tuple[Slip, Facts] | None:
    if (ruffers := m.ruffers(card[1])) and not m.ruffers(better[1]):
        return Slip.LED_INTO_RUFF, Facts(ruffers[0])
    if better[1] == m.trump and m.opponents_may_have_trumps:
        return Slip.LEFT_TRUMPS_OUT, Facts(count=len(m.unseen[m.trump]))
    if m.is_master(better) and not m.is_master(card) and not m.ruffers(better[1]):
        return Slip.KEPT_WINNER, Facts()
    # Partner has no cause to ruff a winner, and no sure gain where an opponent may ruff too.
    for_ruff = m.may_ruff(m.partner, better[1]) and not m.is_master(better)
    if for_ruff and not m.ruffers(better[1]) and not m.may_ruff(m.partner, card[1]):
        return Slip.MISSED_PARTNERS_RUFF, Facts(m.partner)
    return (Slip.LED_TRUMPS, Facts()) if card[1] == m.trump else None


def _of_renounce(m: Memory, card: Card, better: Card) -> tuple[Slip, Facts] | None:
    if card[1] == m.trump:
        return Slip.SPENT_TRUMP, Facts()
    top, *rest = m.hand[card[1]]
    guards = card not in m.equals(top) and 0 < m.above(top) == len(rest) <= 3
    if guards and RANK[top] >= TEN and better[1] != m.trump:
        return Slip.BARED_HIGH_CARD, Facts(card=top)
    return None
