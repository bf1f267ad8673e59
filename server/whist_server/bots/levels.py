"""The four levels, each in terms of the maxims and the search."""

from collections.abc import Callable
from random import Random

from whist_protocol.cards import Card, suit_of
from whist_protocol.view import View

from ..engine.trick import beats
from .memory import ACE, JACK, RANK, Memory
from .normal import by_the_maxims
from .reasons import Choice, Reason
from .sense import sensible

_SEARCH_FROM = {"hard": 6, "expert": 13}
"""With how many cards in hand a level starts to search."""


def choose(
    level: str, view: View, seed: int, *, out_of_time: Callable[[], bool] | None = None
) -> Choice:
    """The card of a level whose turn it is. The same arguments always give the same card.

    A level that we don't know plays as Normal. A search stops early if it runs `out_of_time`.
    """
    legal = view.legal
    if len(legal) == 1:
        return Choice(legal[0], Reason.ONLY_CARD)
    if level == "easy" and len(view.hand) % 2 == 0:
        return Choice(Random(seed).choice(sorted(legal)), Reason.RANDOM)
    maxim, cards = _weigh_up(level, view)
    if len(cards) < 2:
        return maxim
    from .search.choice import as_expert, as_hard  # NumPy would slow the server's start

    return (as_hard if level == "hard" else as_expert)(view, maxim, cards, seed, out_of_time)


def in_a_hurry(level: str, view: View) -> Choice:
    """For a move that `searches`, when there is no time to: the network's card."""
    from .search.network import favourite

    maxim, cards = _weigh_up(level, view)
    return Choice(favourite(view, cards, maxim.card), Reason.HURRIED)


def searches(level: str, view: View) -> bool:
    """Whether this move is too slow for an event loop."""
    return _in_search(level, view) and len(view.legal) > 1 and len(_weigh_up(level, view)[1]) > 1


def runs_of(m: Memory, cards: list[Card], first: Card) -> list[list[Card]]:
    """The real choices among some cards: runs that nothing unseen or on the table divides.

    Each starts with the card that convention plays from it, and the very first with `first`.
    """
    runs: dict[tuple[str, int, bool], list[Card]] = {}
    for card in sorted(cards, key=lambda c: (c != first, c[1], RANK[c] if m.trick else -RANK[c])):
        wins = bool(m.trick) and beats(card, m.best.card, m.trump)
        runs.setdefault((card[1], m.above(card), wins), []).append(card)
    return list(runs.values())


def _in_search(level: str, view: View) -> bool:
    return len(view.hand) <= _SEARCH_FROM.get(level, 0)


def _weigh_up(level: str, view: View) -> tuple[Choice, list[Card]]:
    """The card that needs no search, and a card of each run to search among, if any."""
    m, cards = Memory(view), view.legal
    maxim = by_the_maxims(m)
    if level == "hard" and (covers := _covers(m, cards)):
        cards = covers
        if maxim.card not in covers:
            maxim = Choice(min(covers, key=RANK.__getitem__), Reason.COVER_COURT_CARD)
    if not _in_search(level, view):
        return maxim, []
    return maxim, [run[0] for run in runs_of(m, sensible(m, cards), maxim.card)]


def _covers(m: Memory, legal: list[Card]) -> list[Card]:
    """The higher cards of its suit, if an opponent's court card is winning the trick."""
    if not m.trick or m.best.seat == m.partner or not JACK <= RANK[m.best.card] < ACE:
        return []
    court = m.best.card
    return [card for card in m.hand[suit_of(court)] if card in legal and RANK[card] > RANK[court]]
