"""What the cards are worth as they really lie, to players who each see only their own."""

import numpy as np

from whist_protocol.cards import SEATS, Seat, Trump
from whist_protocol.shapes import Hands, Play

from .history import history_of
from .kernel.rollout import PRACTISED
from .loops import fastest
from .trial import play_on


def expected_tricks(
    hands: Hands, dealer: Seat, trump: Trump, played: list[Play], deals: int, seed: int
) -> float:
    """North-South's mean tricks in the whole deal, over rollouts from the cards `played`."""
    now = history_of(fastest(), {seat: hands[seat] for seat in SEATS}, dealer, trump, played)[-1]
    return float(play_on(now, np.tile(now.hands, (deals, 1)), PRACTISED, seed).mean())
