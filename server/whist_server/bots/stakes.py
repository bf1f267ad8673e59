"""The chance of winning the game from a score, between equal pairs."""

from functools import cache
from math import comb, exp

from whist_protocol.shapes import Pair

from ..engine.scoring import game_winner, score_deal

_TRICKS_PER_HONOUR = 0.9
_SPREAD = 1.7
"""Of a side's tricks, once its honours are known."""


@cache
def chance_after(ours: int, theirs: int, tricks: int, held: int, honours: bool) -> float:
    """From the points before a deal, and our side's tricks and honours in it."""
    points = score_deal(
        Pair(NS=ours, EW=theirs),
        Pair(NS=tricks, EW=13 - tricks),
        Pair(NS=held, EW=4 - held),
        honours=honours,
    ).points
    if winner := game_winner(points):
        return float(winner == "NS")
    return _chance_before(points["NS"], points["EW"], honours)


@cache
def _chance_before(ours: int, theirs: int, honours: bool) -> float:
    total = 0.0
    for held in range(5):
        mean = 6.5 + _TRICKS_PER_HONOUR * (held - 2)
        odds = [exp(-(((tricks - mean) / _SPREAD) ** 2) / 2) for tricks in range(14)]
        won = sum(odds[t] * chance_after(ours, theirs, t, held, honours) for t in range(14))
        total += won / sum(odds) * comb(26, held) * comb(26, 4 - held) / comb(52, 4)
    return total
