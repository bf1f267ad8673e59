"""Deals that fit what one seat knows."""

import random

import numpy as np
from msgspec.structs import replace

from whist_protocol import View
from whist_protocol.shapes import Hands
from whist_protocol.snapshot import OpenTurn
from whist_server.bots.search.history import as_cards
from whist_server.bots.search.kernel.inference import MODEL_ROWS
from whist_server.bots.search.trial import Trial
from whist_server.engine.playthrough import Playthrough

from .copies import copied
from .game import Game

_EVEN = np.ones((1, MODEL_ROWS), np.float32)
"""A model to which the play says nothing."""
_STEPS_A_DEAL = 200
"""Enough for each deal to owe next to nothing to the one before."""


def sample(view: View, count: int, seed: int | None = None, *, likely: bool = False) -> list[Game]:
    """So many games at the view's position, each with the unseen cards dealt afresh.

    Every deal that the rules allow comes equally often: a seat gets no card of a suit that it has
    failed to follow, and the dealer keeps the turn-up. With `likely`, each comes as often as
    sensible players would have played so with it, as in Expert's own search.
    """
    turn = view.table.deal.turn if view.table.deal else None
    if view.seat is None or turn is None:
        raise ValueError("That needs a seat's view of a deal in play.")
    if count < 0:
        raise ValueError(f"Can't draw {count} deals.")
    public = OpenTurn(turn.seq, turn.seat)
    deal = replace(view.deal, hand=None, turn=public, claimed=None, take_back=None)
    table = copied(replace(view.table, deal=deal))
    trial = Trial(
        view, random.getrandbits(63) if seed is None else seed, odds=None if likely else _EVEN
    )
    games = []
    for drawn in trial.draw(count, _STEPS_A_DEAL)[0].tolist():
        north, east, south, west = map(as_cards, drawn)
        games.append(Game._at(Playthrough.at(table, Hands(N=north, E=east, S=south, W=west))))
    return games
