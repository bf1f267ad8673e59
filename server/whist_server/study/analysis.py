"""Expert's second look at a finished deal: what a side could expect, and where it went wrong.

It needs NumPy and a few tenths of a second: run it in a worker.
"""

import numpy as np
from msgspec.structs import replace

from whist_protocol.answers import Analysis, Verdict
from whist_protocol.cards import Card, Seat, side_of
from whist_protocol.shapes import Bot
from whist_protocol.view import View

from ..bots import Choice, Reason, choose
from ..bots.facts import facts_of
from ..bots.levels import runs_of
from ..bots.memory import Memory
from ..bots.normal import by_the_maxims
from ..bots.search.trial import Trial
from ..bots.sense import silliness
from ..bots.stakes import near_game
from . import positions
from .finished_deal import FinishedDeal
from .par import worth_after
from .reasons import turns
from .slips import slip

MISTAKE = 0.2
"""In tricks."""
_MISTAKE_NEAR_GAME = 0.08
"""Of the chance of the game. A trick is seldom worth more than a third of it."""
_CLEAR_CHANCE = 0.01
_WORTH_EXPLAINING = 0.1
_DEALS = (600, 2400)
"""The second lot is played only if the first leaves the cost within the noise of a mistake."""


def analysis(deal: FinishedDeal, seat: Seat) -> Analysis:
    verdicts = [
        verdict(view, card, by_expert=_by_expert(deal, index))
        for index, (view, card) in enumerate(turns(deal))
        if view.seat == seat
    ]
    expected = [worth_after(deal, tricks)[side_of(seat)] for tricks in range(14)]
    judged = [
        replace(each, position=positions.encode(deal, each.index)) if each.mistake else each
        for each in verdicts
        if each
    ]
    return Analysis(deal.score.number, seat, expected, judged)


def verdict(view: View, card: Card, *, by_expert: bool = False) -> Verdict | None:
    """On a real choice. It is given the seat's view alone, so that hindsight can't get in."""
    if len(view.legal) == 1:
        return None
    m, index = Memory(view), len(view.deal.played)
    equals, *others = runs_of(m, view.legal, card)
    if not others:
        return None
    maxim = by_the_maxims(m)
    best = Choice(card, Reason.SEARCH) if by_expert else choose("expert", view, index)
    cost, chance = (0.0, None) if best.card in equals else _loss(view, card, best)
    by_the_book = maxim.card in equals
    too_dear = cost >= MISTAKE if chance is None else chance >= _MISTAKE_NEAR_GAME
    worse = too_dear or cost >= _WORTH_EXPLAINING or (cost > 0 and silliness(m, card))
    gave, gave_facts = (worse and slip(m, card, best.card)) or (None, None)
    of_maxim = best.card == maxim.card
    return Verdict(
        index,
        card,
        best.card,
        cost,
        mistake=too_dear and not by_the_book,
        reason=maxim.reason.value if of_maxim else None,
        facts=facts_of(m, maxim) if of_maxim else None,
        by_the_book=by_the_book,
        chance=chance,
        slip=gave and gave.value,
        slip_facts=gave_facts,
    )


def _by_expert(deal: FinishedDeal, index: int) -> bool:
    """Then the card is Expert's real choice, whatever other trials might have found."""
    player = deal.player_of(index)
    in_earnest = deal.reasons[index] != Reason.HURRIED
    return isinstance(player, Bot) and player.level == "expert" and in_earnest


def _loss(view: View, card: Card, best: Choice) -> tuple[float, float | None]:
    """The tricks that a card loses; and the chance of the game, if that tells another story."""
    trial = Trial(view, seed=len(view.deal.played))
    tricks, chances = np.zeros(0), np.zeros(0)
    for deals in _DEALS:
        results = trial.try_cards([card, best.card], deals)
        tricks = np.append(tricks, np.diff(results.tricks, axis=0))
        chances = np.append(chances, np.diff(results.chances(view), axis=0))
        if abs(tricks.mean() - MISTAKE) > 2.5 * tricks.std() / np.sqrt(len(tricks)):
            break
    # Rounded as it is shown, so that two cards of one cost get one verdict.
    cost, chance = max(0.0, round(float(tricks.mean()), 1)), round(float(chances.mean()), 2)
    if not near_game(view):
        return cost, None
    if cost >= MISTAKE:
        return cost, chance if chance <= -_CLEAR_CHANCE else None
    for_game = best.reason == Reason.PLAY_FOR_GAME and chance >= _CLEAR_CHANCE
    return cost, chance if for_game or chance >= _MISTAKE_NEAR_GAME else None
