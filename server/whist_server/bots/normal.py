"""Normal: the first maxim that applies gives the card."""

from collections.abc import Callable, Container

from . import discards, follows, leads
from .memory import Memory
from .reasons import Choice

Rule = Callable[[Memory], Choice | None]


def by_the_maxims(m: Memory, without: Container[Rule] = ()) -> Choice:
    """For a seat with more than one legal card. Each list of rules ends in one that always fits."""
    rules = leads.RULES if not m.trick else follows.RULES if m.hand[m.led] else discards.RULES
    return next(choice for rule in rules if rule not in without and (choice := rule(m)))
