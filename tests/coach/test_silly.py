"""No level above Easy looks silly, in any game."""

import pytest

from tests.coach.sayings import turns
from tests.coach.silly import looks_silly
from tests.server.bots.positions import south
from whist_server.bots import choose
from whist_server.bots.memory import Memory
from whist_server.bots.sense import sensible


@pytest.mark.parametrize(("level", "deals"), [("normal", 300), ("hard", 20), ("expert", 8)])
def test_no_card_of_theirs_looks_silly(level, deals, pytestconfig):
    for seed in range(deals * pytestconfig.getoption("longer")):
        for view in turns(seed):
            assert not looks_silly(view, choose(level, view, seed).card), (seed, len(view.played))


@pytest.mark.parametrize(
    ("hand", "play", "card"),
    [
        ("J93 - KJ8543 9643", "N: AH 6H", "3S"),
        ("J93 - KJ8543 9643", "N: 5H QS", "3S"),
        ("654 K83 8543 963", "E: AH", "KH"),
        ("654 A83 8543 963", "W: 2H KH 4H", "AH"),
        ("- - AKQJT98 976543", "E: AH", "8D"),
        ("- - KQJ JT98765432", "E: AH", "JD"),
    ],
)
def test_a_silly_play_is_seen_by_the_count_and_by_the_bots_filter(hand, play, card):
    view = south(hand, play)
    assert looks_silly(view, card)
    assert card not in sensible(Memory(view), view.legal)
