"""Taking a card back: asking, agreeing, refusing and lapsing.

These steps only move the request along. `move` returns the card once nobody is awaited,
since that can also follow from a stand-in's arrival.
"""

from msgspec.structs import replace

from whist_protocol import events as e
from whist_protocol.cards import Seat
from whist_protocol.shapes import TakeBackRequest

from ...engine.take_back import taken_back
from ...refusal import not_allowed
from ..state import Entry, Table
from .draft import Draft

LAPSES_AFTER = 30.0
"""Seconds."""


def ask(draft: Draft, seat: Seat) -> None:
    deal = draft.public.deal
    if not (deal and deal.turn and any(play.seat == seat for play in deal.played)):
        raise not_allowed("nothing_to_take_back", "You have played no card in this deal.")
    if deal.claimed:
        raise not_allowed("claimed", "The rest of the tricks have been claimed.")
    if deal.take_back:
        if deal.take_back.seat == seat:
            return
        raise not_allowed("take_back_open", "Somebody else has asked to take a card back.")
    if others := draft.table.must_agree(seat):
        draft.emit(lambda seq: e.TakeBackAsked(seq, TakeBackRequest(seq, seat, [], others)))
    else:
        _return_card(draft, seat)


def answer(draft: Draft, seat: Seat, *, agree: bool, request: int | None) -> None:
    asked = open_request(draft.table)
    if asked is None or request not in (None, asked.seq):
        raise not_allowed("no_request", "That request to take a card back is over.")
    if not agree:
        reason = "withdrawn" if seat == asked.seat else "refused"
        draft.emit(lambda seq: e.TakeBackDropped(seq, reason, seat))
    elif seat != asked.seat and seat not in asked.agreed:
        await_agreement(draft, replace(asked, agreed=[*asked.agreed, seat]))


def await_agreement(draft: Draft, request: TakeBackRequest) -> None:
    """Returns the card if all have agreed who must, and else says who has not."""
    left = [seat for seat in draft.table.must_agree(request.seat) if seat not in request.agreed]
    now = replace(request, awaited=left)
    if not left:
        _return_card(draft, request.seat)
    elif now != open_request(draft.table):
        draft.emit(lambda seq: e.TakeBackAsked(seq, now))


def lapse(draft: Draft, request: int) -> None:
    """Its time is up. A request that has ended since is left alone."""
    asked = open_request(draft.table)
    if asked and asked.seq == request:
        draft.emit(lambda seq: e.TakeBackDropped(seq, "lapsed", asked.seat))


def running(table: Table) -> list[int]:
    """The `seq` of the open request, if there is one."""
    request = open_request(table)
    return [request.seq] if request else []


def open_request(table: Table) -> TakeBackRequest | None:
    deal = table.public.deal
    return deal.take_back if deal else None


def _return_card(draft: Draft, seat: Seat) -> None:
    assert draft.public.deal is not None
    event, hands = taken_back(draft.public.seq + 1, draft.public.deal, draft.table.hands, seat)
    draft.add(Entry([event], hands=hands))
