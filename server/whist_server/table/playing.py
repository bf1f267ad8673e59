"""Playing a card, and asking for a deal."""

from whist_protocol import events as e
from whist_protocol.cards import SEATS, Card, Seat, side_of
from whist_protocol.snapshot import Deal

from ..engine.play import card_events
from ..engine.trick import legal_cards, may_play
from .draft import Draft, awaited
from .refusal import Refusal, not_allowed
from .state import Entry, Table

_SUIT_NAMES = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}


def play(
    table: Table, seat: Seat, card: Card, turn: int | None, reason: str | None = None
) -> Entry:
    """It needs no draft, which keeps the commonest move cheap."""
    deal = require_turn(table, seat, turn)
    hand = table.hands[seat]
    if card not in hand:
        raise Refusal("not_in_hand", "You don't hold that card.")
    if not may_play(card, hand, deal.played):
        suit = _SUIT_NAMES[legal_cards(hand, deal.played)[0][1]]
        raise Refusal("must_follow_suit", f"You must follow suit: {suit} were led.")
    events = card_events(table.public, deal, seat, card)
    if type(events[-1]) is e.RubberWon:
        events.append(_totals_after(table, events[-1]))
    return Entry(events, reason=reason)


def require_turn(table: Table, seat: Seat, turn: int | None = None) -> Deal:
    deal = table.public.deal
    if deal is None or deal.turn is None or deal.turn.seat != seat:
        raise Refusal("not_your_turn", "It isn't your turn.")
    if turn is not None and turn != deal.turn.seq:
        raise Refusal("stale_turn", "That card was meant for another turn.")
    return deal


def start(draft: Draft, seat: Seat) -> None:
    draft.require_host(seat)
    if draft.public.phase != "waiting":
        raise not_allowed("already_started", "This table has already started.")
    draft.deal()


def ready(draft: Draft, seat: Seat) -> None:
    if draft.public.phase == "between_deals" and seat not in draft.public.ready:
        draft.set_ready([*draft.public.ready, seat])


def ready_first(table: Table, seat: Seat) -> Entry | None:
    """While others are still awaited nothing follows from `ready`, so it needs no draft either."""
    public = table.public
    if public.phase == "between_deals" and seat in (waiting := awaited(table)) and waiting[1:]:
        return Entry([e.ReadyChanged(public.seq + 1, [*public.ready, seat])])
    return None


def _totals_after(table: Table, rubber: e.RubberWon) -> e.TotalsChanged:
    totals = {
        seat: table.public.totals[seat] + rubber.value * (1 if side_of(seat) == rubber.side else -1)
        for seat in SEATS
    }
    return e.TotalsChanged(rubber.seq + 1, totals)
