"""The Short Whist wire: cards, commands, events, answers and a seat's view."""

from . import answers, commands, events
from .cards import Card, Seat, Side, Suit, left_of, partner_of, rank_of, side_of, suit_of
from .shapes import Bot, Human, Layout, Play
from .snapshot import Snapshot
from .view import View

__all__ = [
    "Bot",
    "Card",
    "Human",
    "Layout",
    "Play",
    "Seat",
    "Side",
    "Snapshot",
    "Suit",
    "View",
    "answers",
    "commands",
    "events",
    "left_of",
    "partner_of",
    "rank_of",
    "side_of",
    "suit_of",
]
