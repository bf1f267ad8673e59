import pytest

from whist_server.bots.stakes import chance_after


def test_the_odd_trick_decides_at_four_all():
    assert [chance_after(4, 4, tricks, 4, True) for tricks in (0, 6, 7, 13)] == [0, 0, 1, 1]


def test_honours_win_from_three_only_where_they_count():
    assert chance_after(3, 0, 6, 3, True) == 1
    assert 0.5 < chance_after(3, 0, 6, 3, False) < 0.9


def test_a_level_score_is_an_even_chance():
    assert chance_after(1, 2, 7, 2, True) == pytest.approx(0.5)
