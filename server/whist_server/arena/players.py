"""Who can play in the arena."""

from collections.abc import Callable
from functools import partial
from random import Random

from whist_protocol.cards import Card
from whist_protocol.view import View

from ..bots import choose

Player = Callable[[View, int], Card]
"""From a view and a seed to a card. It must pickle, to reach the arena's processes."""


def of_level(level: str) -> Player:
    return partial(_by_level, level)


def at_random(view: View, seed: int) -> Card:
    return Random(seed).choice(view.legal)


def _by_level(level: str, view: View, seed: int) -> Card:
    return choose(level, view, seed).card
