"""From trials to a card: the maxim's, unless another does clearly better."""

from dataclasses import dataclass

import numpy as np

from whist_protocol.cards import Card
from whist_protocol.view import View

from ..reasons import Choice, Reason
from .habits import Style, learned
from .masks import Floats, code_of, masks_of
from .playout import options_on_turn
from .reading import Reading
from .trial import Trial, try_cards

_NEAR_GAME = 3
_TRICKS_PER_GAME = 7
"""About one trick in seven swings a close game, so this keeps both aims on one scale."""
_MAXIM_BONUS = 0.01
_HABIT_BONUS = 0.012
"""In tricks for each unit of log-odds. It damps the noise, and lets partner read the card."""
_MOST_CARDS = 5
_DEALS = (40, 1500)


@dataclass(frozen=True, slots=True)
class Method:
    partner: Style
    """How partner is taken to have played so far."""
    work: int
    """About how many cards are played in the trials for one move."""
    reason: Reason


HARD = Method(Style.BOOK, 25_000, Reason.ENDGAME)
EXPERT = Method(Style.PRACTISED, 200_000, Reason.SEARCH)


def judge(
    view: View, maxim: Choice, runs: list[list[Card]], method: Method, seed: int, effort: float
) -> Choice:
    """The best card from `runs` of equal cards, the first of which is the maxim's."""
    reading = Reading(view, method.partner, learned())
    bonus = _HABIT_BONUS * np.log(_habit(view, runs, reading) + 0.002)
    bonus[0] += _MAXIM_BONUS
    kept = [0, *(1 + np.argsort(-bonus[1:], kind="stable"))[: _MOST_CARDS - 1]]
    cards, bonus = [runs[index][0] for index in kept], bonus[kept]

    affordable = method.work / len(cards) / (52 - len(view.played))
    deals = max(_DEALS[0], int(effort * min(affordable, _DEALS[1])))
    trial = try_cards(view, cards, reading, deals, np.random.default_rng(seed % 2**64))
    # Fewer deals are noisier, so habit then counts for more.
    best = int(np.argmax(worth(view, trial).mean(axis=1) + bonus / np.sqrt(effort)))
    if best == 0:
        return maxim
    tricks, chances = trial.tricks.mean(axis=1), trial.chances.mean(axis=1)
    greediest = np.argmax(tricks)
    for_game = tricks[best] < tricks[greediest] and chances[best] > chances[greediest]
    return Choice(
        cards[best], Reason.PLAY_FOR_GAME if for_game and _near_game(view) else method.reason
    )


def _near_game(view: View) -> bool:
    return max(view.table.points["NS"], view.table.points["EW"]) >= _NEAR_GAME


def worth(view: View, trial: Trial) -> Floats:
    """What each result is worth, in tricks. Near the end of a game it is the game that counts."""
    if _near_game(view):
        return _TRICKS_PER_GAME * trial.chances + 0.1 * trial.tricks
    return trial.tricks.astype(float)


def _habit(view: View, runs: list[list[Card]], reading: Reading) -> Floats:
    """How often a practised player would play from each run."""
    _, options = options_on_turn(reading.boards, masks_of(view.hand, view.trump))[-1]
    odds = np.exp(learned().scores(options, Style.PRACTISED)).ravel()
    named = options.codes.ravel().tolist()
    codes = [{code_of(card, view.trump) for card in run} for run in runs]
    found: Floats = (
        np.array([odds[[code in run for code in named]].sum() for run in codes]) / odds.sum()
    )
    return found
