"""The bots' reasons in a finished deal, with their facts.

A deal stores only each reason's code, and the maxims may have changed since. So every maxim is
asked again, and a reason is given only where it is true of the position.
"""

from collections.abc import Iterator

from whist_protocol.cards import Card
from whist_protocol.coaching import Facts
from whist_protocol.view import View

from ..bots.facts import facts_of
from ..bots.memory import Memory
from ..bots.normal import by_the_maxims
from ..bots.reasons import Choice, Reason
from ..engine.playthrough import Playthrough
from .finished_deal import FinishedDeal

_NOT_MAXIMS = {
    Reason.ONLY_CARD,
    Reason.RANDOM,
    Reason.ENDGAME,
    Reason.SEARCH,
    Reason.EXPERIENCE,
    Reason.HURRIED,
    Reason.PLAY_FOR_GAME,
}


def turns(deal: FinishedDeal) -> Iterator[tuple[View, Card]]:
    """What each player knew, and the card played. A view is good until the next."""
    table = Playthrough(deal.points_before, honours=deal.settings.honours, rules=deal.rules)
    table.deal(deal.layout)
    for card in deal.cards:
        yield table.view(), card
        table.play(card)


def reasons_of(deal: FinishedDeal) -> tuple[list[str | None], list[Facts | None]]:
    given = zip(turns(deal), deal.reasons, strict=True)
    found = [_true_reason(view, card, stored) for (view, card), stored in given]
    return [reason for reason, _ in found], [facts for _, facts in found]


def _true_reason(view: View, card: Card, stored: str | None) -> tuple[str | None, Facts | None]:
    if stored is None or stored in _NOT_MAXIMS:
        return stored, None
    if len(view.legal) == 1:
        return Reason.ONLY_CARD.value, None
    m = Memory(view)
    covers = stored == Reason.COVER_COURT_CARD
    choice = Choice(card, Reason.COVER_COURT_CARD) if covers else by_the_maxims(m)
    if choice.card != card:
        return Reason.EARLIER_MAXIM.value, None
    return choice.reason.value, facts_of(m, choice)
