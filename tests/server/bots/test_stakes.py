from random import Random

import pytest
from msgspec.structs import replace

from whist_protocol.shapes import Pair, Rules
from whist_server.bots.stakes import chances_of, near_game
from whist_server.engine.dealing import shuffled
from whist_server.engine.playthrough import Playthrough


def north(points, game="short", length=None, honours=None, trump=None):
    table = Playthrough(honours=honours, rules=Rules(game, length))
    table.deal(shuffled("W", Random(1)), trump)
    table.table.points = Pair(NS=points[0], EW=points[1])
    return table.view()


@pytest.mark.parametrize("view", [north((4, 4)), north((8, 8), "classic", 9, honours=True)])
def test_the_odd_trick_decides_when_both_are_one_short(view):
    assert [chances_of(view)[tricks][4] for tricks in (0, 6, 7, 13)] == [0, 0, 1, 1]


@pytest.mark.parametrize(
    ("view", "counted"),
    [
        (north((3, 0)), True),
        (north((3, 0), honours=False), False),
        (north((3, 0), trump="NT"), False),
        (north((5, 0), "classic"), False),
        (north((5, 0), "classic", honours=True), True),
    ],
)
def test_honours_win_from_two_short_only_where_they_count(view, counted):
    chance = chances_of(view)[6][3]
    assert chance == 1 if counted else 0.5 < chance < 0.95


@pytest.mark.parametrize("view", [north((1, 2)), north((1, 2), "classic", 21)])
def test_a_level_score_is_an_even_chance(view):
    assert chances_of(view)[7][2] == pytest.approx(0.5)


def test_in_the_last_deal_of_tricks_the_lead_says_how_many_are_needed():
    chances = chances_of(north((8, 5), "tricks", 1))
    assert [chances[tricks][0] for tricks in (4, 5, 6)] == [0, 0.5, 1]
    assert 0.5 < chances_of(north((8, 5), "tricks", 3))[6][0] < 0.7


@pytest.mark.parametrize(
    ("view", "near"),
    [
        (north((2, 2)), False),
        (north((0, 3)), True),
        (north((4, 4), "classic"), False),
        (north((5, 0), "classic"), True),
        (north((20, 19), "tricks", 2), False),
        (north((20, 19), "tricks", 1), True),
    ],
)
def test_the_score_counts_only_near_the_end_of_the_game(view, near):
    assert near_game(view) == near


def test_in_a_tournament_every_trick_counts_to_the_end():
    view = north((20, 19), "tricks", 1)
    view.table.settings = replace(view.table.settings, tournament="drive")
    assert not near_game(view)
