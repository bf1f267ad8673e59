from random import Random

import pytest

from whist_server.engine.dealing import shuffled
from whist_server.players.state.luck import Sample, samples


@pytest.mark.parametrize(
    ("seat", "turn_up", "expected"),
    [
        ("S", "7H", {"trumps": 1 + 12 * 12 / 51, "honours": 12 * 4 / 51, "aces": 12 * 4 / 51}),
        ("S", "AH", {"trumps": 1 + 12 * 12 / 51, "honours": 1 + 36 / 51, "aces": 1 + 36 / 51}),
        ("N", "AH", {"trumps": 13 * 12 / 51, "honours": 13 * 3 / 51, "aces": 13 * 3 / 51}),
        ("N", None, {"trumps": 3.25, "honours": 1, "aces": 1}),
    ],
)
def test_chance_allows_for_the_turn_up(seat, turn_up, expected):
    found = samples([], seat, "S", "H", turn_up)
    assert {kind: sample.mean for kind, sample in found.items()} == pytest.approx(expected)


def test_no_trumps_count_only_aces():
    assert list(samples(["AS", "AH", "KH"], "S", "S", "NT", None)) == ["aces"]


def test_nineteen_fair_records_in_twenty_are_in_the_ordinary_range():
    rng, inside = Random(1), []
    for _ in range(200):
        totals = dict.fromkeys(("trumps", "aces", "honours"), Sample())
        for dealer in "NESW" * 10:
            deal = shuffled(dealer, rng)
            found = samples(deal.hands["S"], "S", dealer, deal.turn_up[1], deal.turn_up)
            totals = {kind: totals[kind] + found[kind] for kind in totals}
        inside += [(luck := each.shown()).low <= luck.held <= luck.high for each in totals.values()]
    assert 0.95 <= sum(inside) / len(inside) < 0.995
