"""Claiming the rest of the tricks. The cards then follow an entry each, as bots' cards do."""

from whist_protocol import events as e
from whist_protocol.cards import Card, Seat

from ...engine import claim as rule
from ...refusal import not_allowed
from ..state import Table
from . import take_back
from .draft import Draft


def claim(draft: Draft, seat: Seat) -> None:
    deal = draft.public.deal
    if deal and deal.turn and deal.claimed:
        raise not_allowed("claimed", "The rest of the tricks have been claimed.")
    if not (deal and deal.turn and deal.turn.seat == seat and len(deal.played) % 4 == 0):
        raise not_allowed("off_lead", "You can claim only when you are on lead.")
    if not rule.stands(draft.table.hands[seat], deal.played, deal.trump):
        raise not_allowed("claim_fails", "Your own cards might not win every trick.")
    if deal.take_back:
        take_back.lapse(draft, deal.take_back.seq)
    draft.emit(lambda seq: e.Claimed(seq, seat))
    draft.emit(lambda seq: e.Turn(seq, seat))


def claimed_card(table: Table, seat: Seat) -> Card | None:
    """The card that a claim binds this seat to lead. Normal plays the other hands."""
    deal = table.public.deal
    return rule.next_card(table.hands[seat], deal.trump) if deal and deal.claimed == seat else None
