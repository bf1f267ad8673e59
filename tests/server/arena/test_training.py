from random import Random

import numpy as np
import pytest

from tests.server.bots.positions import south
from whist_server.arena.training import schedule
from whist_server.bots.search import weights
from whist_server.bots.search.history import BITS, seen_in
from whist_server.bots.search.kernel.rollout import BOOK, choose_card
from whist_server.bots.search.loops import fastest
from whist_server.bots.search.network import values
from whist_server.bots.search.trial import Trial

EAST = 1


@pytest.fixture
def untaught(tmp_path, monkeypatch):
    monkeypatch.setattr(weights, "FOLDER", tmp_path)
    yield tmp_path
    weights.forget()


def plays_low(view):
    position, policy, rng = seen_in(fastest(), view)[-1], weights.policy(True), Random(1)
    cards = [choose_card(position, policy, BOOK, rng.getrandbits(32)) for _ in range(50)]
    return np.mean([card == BITS["3H"] for card in cards])


def test_a_short_training_from_nothing_learns_the_first_lessons(untaught):
    schedule.train(True, effort=0.02)
    assert len(list(untaught.glob("*-trumps.npz"))) == 3

    hand = "654 K83 8543 963"
    assert plays_low(south(hand, "E: 5H")) > 0.5 > plays_low(south(hand, "N: 5H 4H"))

    view = south("J84 A72 Q93 T652", "W: 5H 4H KH")
    ace, two = values(fastest(), view, seen_in(fastest(), view), ["AH", "2H"])
    assert ace > two

    hands, _ = Trial(south("654 T83 8543 963", "W: 5H JH 2H"), 1).draw(2000)
    assert (hands[:, EAST] & BITS["AH"] > 0).mean() < 0.28
