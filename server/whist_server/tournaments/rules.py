"""The rules that every tournament has."""

from collections.abc import Mapping

from whist_protocol.tournaments import Conditions

TRUMPS = ["H", "D", "S", "C"]
# Everybody is shown a field of up to so many. Of a larger one, they see only a few rows.
LISTED, LATEST = 64, 10


def trumps_of(conditions: Conditions, round_number: int) -> list[str]:
    """For each deal of a round: trumps run on by the tournament's deal number."""
    first, order = (round_number - 1) * conditions.deals, conditions.trumps
    return [order[(first + deal) % len(order)] for deal in range(conditions.deals)]


def places(scores: Mapping[str, float]) -> dict[str, int]:
    """Equal scores share a place: 1, 2, 2, 4."""
    first: dict[float, int] = {}
    for place, score in enumerate(sorted(scores.values(), reverse=True), 1):
        first.setdefault(score, place)
    return {who: first[score] for who, score in scores.items()}
