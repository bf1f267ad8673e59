"""From the network's guess and a trial to a card. Deals go only to cards that may be the best."""

from collections import Counter
from collections.abc import Callable
from itertools import compress

import numpy as np

from whist_protocol.cards import Card
from whist_protocol.view import View

from ..reasons import Choice, Reason
from ..stakes import near_game
from .history import seen_in
from .kernel.basics import Array
from .kernel.inference import EXPERT_PARTNER, STRANGER
from .loops import fastest
from .network import MAXIM_BONUS, values
from .trial import Results, Trial

_TRICKS_PER_GAME = 5
_TRICKS_NEAR_GAME = 0.4
"""With these two, an ordinary trick near game is still worth about 1."""
_DOUBT, _DOUBT_A_TRICK = 0.08, 0.05
"""In tricks: a card that seems this much worse than another is not tried. As the deal goes on,
there is more that the play has shown and the network misses."""
_MOST_CARDS = 6
_NETWORK_IN_DEALS = 20
"""The network's guess counts for as much as a trial on this many deals."""
_HARD_DEALS = 150
_EXPERT_DEALS = (40, 80, 160, 320)
"""In each round of a trial."""
_STANDARD_ERRORS, _NOT_WORTH_FINDING = 2, 0.02
"""A card stays for the next round if, with so much luck against it, it gains so many tricks."""
_DEALS_BY_THE_CLOCK = 4
"""How many are played between two looks at the time."""

OutOfTime = Callable[[], bool]
_Rounds = list[tuple[list[Card], Results]]


def as_expert(
    view: View, maxim: Choice, cards: list[Card], seed: int, out_of_time: OutOfTime | None
) -> Choice:
    """The best of some cards, with a reason that is true of how it was found."""
    history = seen_in(fastest(), view)
    guesses = _in_doubt(view, history, maxim, cards)
    best, reason = next(iter(guesses)), None
    if len(guesses) > 1:
        trial = Trial(view, seed, EXPERT_PARTNER, history)
        best, rounds = _in_rounds(view, trial, guesses, out_of_time)
        reason = None if best == maxim.card else _shown_by(view, rounds, best)
    return maxim if best == maxim.card else Choice(best, reason or Reason.EXPERIENCE)


def as_hard(
    view: View, maxim: Choice, cards: list[Card], seed: int, out_of_time: OutOfTime | None
) -> Choice:
    """The maxim's card, unless another does better in a short trial."""
    history = seen_in(fastest(), view)
    rivals = [card for card in _in_doubt(view, history, maxim, cards) if card != maxim.card]
    if not rivals:
        return maxim
    cards = [maxim.card, *rivals]
    results = _try(Trial(view, seed, STRANGER, history), cards, _HARD_DEALS, out_of_time)
    means = _worth(view, results).mean(axis=1)
    if means.max() <= means[0] + MAXIM_BONUS:
        return maxim
    best = cards[int(np.argmax(means))]
    for_game = _shown_by(view, [(cards, results)], best) == Reason.PLAY_FOR_GAME
    return Choice(best, Reason.PLAY_FOR_GAME if for_game else Reason.ENDGAME)


def _worth(view: View, results: Results) -> Array:
    """In tricks, by card and deal. Near the end of a game it is the game that counts."""
    if near_game(view):
        return _TRICKS_PER_GAME * results.chances(view) + _TRICKS_NEAR_GAME * results.tricks
    return results.tricks.astype(float)


def _in_doubt(view: View, history: Array, maxim: Choice, cards: list[Card]) -> dict[Card, float]:
    """The cards worth trying and the network's guess at each, the best first."""
    guesses = dict(zip(cards, values(fastest(), view, history, cards, maxim.card), strict=True))
    least = max(guesses.values()) - _DOUBT - _DOUBT_A_TRICK * len(view.deal.played) / 4
    ranked = sorted(cards, key=guesses.__getitem__, reverse=True)[:_MOST_CARDS]
    return {card: guesses[card] for card in ranked if guesses[card] >= least}


def _in_rounds(
    view: View, trial: Trial, guesses: dict[Card, float], out_of_time: OutOfTime | None
) -> tuple[Card, _Rounds]:
    """The best card. Each round tries only those that might yet beat it."""
    cards, worth = list(guesses), np.zeros((len(guesses), 0))
    rounds: _Rounds = []
    for more in _EXPERT_DEALS:
        rounds.append((cards, _try(trial, cards, more, out_of_time)))
        worth = np.concatenate([worth, _worth(view, rounds[-1][1])], axis=1)
        deals, prior = worth.shape[1], np.array([guesses[card] for card in cards])
        means = (worth.sum(axis=1) + _NETWORK_IN_DEALS * prior) / (deals + _NETWORK_IN_DEALS)
        top = int(means.argmax())
        best, gaps = cards[top], worth - worth[top]
        errors = np.sqrt((gaps * gaps).sum(axis=1) / deals / (deals + _NETWORK_IN_DEALS))
        stays = means + _STANDARD_ERRORS * errors > means[top] + _NOT_WORTH_FINDING
        if not stays.any() or (out_of_time and out_of_time()):
            break
        stays[top] = True
        cards, worth = list(compress(cards, stays)), worth[stays]
    return best, rounds


def _try(trial: Trial, cards: list[Card], deals: int, out_of_time: OutOfTime | None) -> Results:
    """On so many deals, or on as many of them as there is time for."""
    if out_of_time is None:
        return trial.try_cards(cards, deals)
    lots = []
    for done in range(0, deals, _DEALS_BY_THE_CLOCK):
        lots.append(trial.try_cards(cards, min(_DEALS_BY_THE_CLOCK, deals - done)))
        if out_of_time():
            break
    return Results(
        np.hstack([lot.tricks for lot in lots]), np.hstack([lot.honours for lot in lots])
    )


def _shown_by(view: View, rounds: _Rounds, best: Card) -> Reason | None:
    if not _outdone(best, [(cards, results.tricks) for cards, results in rounds]):
        return Reason.SEARCH
    if near_game(view) and not _outdone(
        best, [(cards, each.chances(view)) for cards, each in rounds]
    ):
        return Reason.PLAY_FOR_GAME
    return None


def _outdone(best: Card, rounds: list[tuple[list[Card], Array]]) -> bool:
    """Whether any card did better, over the deals on which both were tried."""
    gains: Counter[Card] = Counter()
    for cards, results in rounds:
        sums = results.sum(axis=1).tolist()
        gains.update(
            {card: each - sums[cards.index(best)] for card, each in zip(cards, sums, strict=True)}
        )
    return max(gains.values()) > 0
