"""The computer players: what a seat knows, to a card and its reason."""

from random import Random

from whist_protocol.view import View

from .memory import Memory
from .normal import by_the_maxims
from .reasons import Choice, Reason

__all__ = ["Choice", "Reason", "choose", "searches"]


def choose(level: str, view: View, seed: int, effort: float = 1.0) -> Choice:
    """The card of a level whose turn it is. The same arguments always give the same card."""
    legal = view.legal
    if len(legal) == 1:
        return Choice(legal[0], Reason.ONLY_CARD)
    if level == "easy" and len(view.hand) % 2 == 0:
        return Choice(Random(seed).choice(sorted(legal)), Reason.RANDOM)
    return by_the_maxims(Memory(view))


def searches(level: str, view: View) -> bool:
    """Whether this move is too slow for an event loop."""
    return False
