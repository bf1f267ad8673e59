"""Help during a deal. It depends on nothing but what the seat knows."""

from whist_protocol.answers import Hint
from whist_protocol.cards import partner_of
from whist_protocol.coaching import Why
from whist_protocol.view import View

from .. import bots
from ..bots.facts import facts_of
from ..bots.memory import Memory
from ..refusal import not_allowed
from .meanings import meaning


def hint(view: View) -> Hint:
    """Normal's card, for a seat that is on turn."""
    turn = view.deal.turn
    assert turn is not None
    choice = bots.choose("normal", view, 0)
    return Hint(choice.card, choice.reason, turn.seq, facts_of(Memory(view), choice))


def why(view: View, index: int | None) -> Why:
    """What a card of partner's says. Partner's real reason could give a hidden card away."""
    deal = view.table.deal
    played = deal.played if deal and view.table.phase == "playing" else []
    partners = [at for at, play in enumerate(played) if partner_of(play.seat) == view.seat]
    if index is None and partners:
        index = partners[-1]
    if deal is None or index is None or index not in partners:
        raise not_allowed("not_partners_card", "Partner has played no such card in this deal.")
    told, facts = meaning(view, index)
    return Why(index, played[index].card, told, facts)
