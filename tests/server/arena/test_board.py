from statistics import mean

import pytest

from whist_server.arena.board import play_board
from whist_server.arena.players import at_random, of_level
from whist_server.engine.playthrough import Playthrough


def play(first, second, boards, seed=1):
    rooms, pairs = (Playthrough(), Playthrough()), ((first, first), (second, second))
    return [play_board(pairs, rooms, seed, number) for number in range(boards)]


def test_equal_pairs_tie_every_board_and_share_the_rubbers():
    results = play(at_random, at_random, 20)
    assert {result.edge for result in results} == {0}
    assert {tuple(sorted(result.rubbers)) for result in results} == {(), (False, True)}


def test_changing_sides_changes_the_sign_and_another_seed_deals_other_cards():
    normal = of_level("normal")
    edges = [result.edge for result in play(normal, at_random, 6)]
    assert [-result.edge for result in play(at_random, normal, 6)] == edges
    assert [result.edge for result in play(normal, at_random, 6, seed=2)] != edges


def test_each_pair_is_timed_for_its_own_52_moves():
    (result,) = play(at_random, at_random, 1)
    assert [len(seconds) for seconds in result.seconds] == [52, 52]


@pytest.mark.parametrize(
    ("level", "below", "boards"), [("normal", "easy", 30), ("hard", "normal", 20)]
)
def test_a_level_takes_more_tricks_than_the_one_below(level, below, boards):
    assert mean(result.edge for result in play(of_level(level), of_level(below), boards)) > 0
