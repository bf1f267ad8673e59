"""Normal: the first maxim that applies gives the card."""

from . import discards, follows, leads
from .memory import Memory
from .reasons import Choice


def by_the_maxims(m: Memory) -> Choice:
    """For a seat with more than one legal card. Each list of rules ends in one that always fits."""
    rules = leads.RULES if not m.trick else follows.RULES if m.hand[m.led] else discards.RULES
    return next(choice for rule in rules if (choice := rule(m)))
