import pytest

from whist_protocol.cards import other_side
from whist_server.engine.scoring import game_value, game_winner, rubber_value, score_deal


def pair(text, us):
    ours, theirs = map(int, text.split("-"))
    return {us: ours, other_side(us): theirs}


@pytest.mark.parametrize("us", ["NS", "EW"])
@pytest.mark.parametrize(
    ("before", "tricks", "held", "after", "game", "void"),
    [
        ("0-0", "9-4", "2-2", "3-0", None, None),
        ("0-0", "7-6", "0-4", "1-4", None, None),
        ("0-0", "9-4", "3-1", "5-0", ("we", 3), None),
        ("3-0", "8-5", "0-4", "5-0", ("we", 3), "out_by_tricks"),
        ("3-0", "8-5", "4-0", "5-0", ("we", 3), "out_by_tricks"),
        ("3-0", "5-8", "3-1", "5-2", ("we", 2), None),
        ("4-0", "6-7", "4-0", "4-1", None, "at_four"),
        ("3-2", "7-6", "3-1", "6-2", ("we", 2), None),
        ("3-4", "6-7", "4-0", "3-5", ("they", 1), "out_by_tricks"),
        ("3-3", "7-6", "1-3", "4-5", ("they", 1), None),
        ("0-0", "13-0", "4-0", "7-0", ("we", 3), "out_by_tricks"),
    ],
)
def test_a_deal_is_scored(us, before, tricks, held, after, game, void):
    score = score_deal(pair(before, us), pair(tricks, us), pair(held, us), honours=True)
    assert (score.points, score.honours_void) == (pair(after, us), void)
    side = game_winner(score.points)
    result = side and ("we" if side == us else "they", game_value(score.points[other_side(side)]))
    assert result == game


def test_a_table_may_play_without_honours():
    score = score_deal(pair("0-0", "NS"), pair("7-6", "NS"), pair("0-4", "NS"), honours=False)
    assert (score.points, score.honours_void) == (pair("1-0", "NS"), "not_played")


def test_a_games_value_depends_on_the_losers_points():
    assert [game_value(points) for points in range(5)] == [3, 2, 2, 1, 1]


@pytest.mark.parametrize(
    ("winners", "losers", "value"), [([3, 3], [], 8), ([2, 1], [2], 3), ([1, 1], [3], 1)]
)
def test_a_rubbers_value(winners, losers, value):
    assert rubber_value(winners, losers) == value
