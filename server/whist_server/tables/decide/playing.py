"""Playing a card, and asking for a deal."""

from msgspec.structs import replace

from whist_protocol import events as e
from whist_protocol.cards import SEATS, Card, Seat, side_of
from whist_protocol.snapshot import Deal

from ...engine.games import game_of
from ...engine.play import card_events
from ...engine.trick import legal_cards, may_play
from ...refusal import Refusal
from ..state import Entry, Table
from .draft import Context
from .move import move

_SUIT_NAMES = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}


def card_move(
    table: Table, context: Context, seat: Seat, card: Card, turn: int | None, why: str | None = None
) -> Entry | None:
    """A card as a whole move. Only a deal's last needs a draft, which keeps the others cheap."""
    entry = play(table, seat, card, turn, why)
    if type(entry.events[-1]) is e.Turn:
        return entry
    return move(table, context, lambda draft: draft.add(entry))


def play(
    table: Table, seat: Seat, card: Card, turn: int | None, reason: str | None = None
) -> Entry:
    """A card and what it causes, as one step."""
    deal = require_turn(table, seat, turn)
    hand = table.hands[seat]
    if card not in hand:
        raise Refusal("not_in_hand", "You don't hold that card.")
    if not may_play(card, hand, deal.played):
        suit = _SUIT_NAMES[legal_cards(hand, deal.played)[0][1]]
        raise Refusal("must_follow_suit", f"You must follow suit: {suit} were led.")
    if table.helped:
        deal = replace(deal, assisted=True)
    events = card_events(table.public, deal, seat, card)
    if type(events[-1]) is not e.Turn:
        events += _totals_after(table, events[-1])
    return Entry(events, reason=reason)


def require_choice(table: Table, seat: Seat) -> None:
    """After a claim the server plays every card, so no turn is a person's."""
    deal = table.public.deal
    if deal and deal.claimed:
        raise Refusal("not_your_turn", "It isn't your turn.")


def require_turn(table: Table, seat: Seat, turn: int | None = None) -> Deal:
    deal = table.public.deal
    if deal is None or deal.turn is None or deal.turn.seat != seat:
        raise Refusal("not_your_turn", "It isn't your turn.")
    if turn is not None and turn != deal.turn.seq:
        raise Refusal("stale_turn", "That card was meant for another turn.")
    return deal


def ready(table: Table, seat: Seat) -> Entry | None:
    public = table.public
    if public.phase == "between_deals" and seat not in public.ready:
        return Entry([e.ReadyChanged(public.seq + 1, [*public.ready, seat])])
    return None


def ready_deals(table: Table, seat: Seat) -> bool:
    """Whether this seat's `ready` is the last. Nothing follows from the others'."""
    return table.public.phase == "between_deals" and table.awaited in ([], [seat])


def help_given(table: Table) -> Entry | None:
    """Marks the deal in play as assisted, for a hint or the like."""
    return Entry([], helped=True) if table.public.phase == "playing" and not table.helped else None


def _totals_after(table: Table, last: e.Event) -> list[e.Event]:
    """A rubber counts towards each player's total or, where there are none, a game."""
    counted = e.RubberWon if game_of(table.public.settings).rubbers else e.GameWon
    if not isinstance(last, e.RubberWon | e.GameWon) or type(last) is not counted or not last.side:
        return []
    totals = {
        seat: table.public.totals[seat] + last.value * (1 if side_of(seat) == last.side else -1)
        for seat in SEATS
    }
    return [e.TotalsChanged(last.seq + 1, totals)]
