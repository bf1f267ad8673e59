"""Which positions come back to a player. None of it touches their record."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from whist_protocol.cards import Seat
from whist_protocol.practice import Exercise, WeakSpot, WeakSpots

from ..players.state.player import Entry, Player
from ..players.state.practice import Practice

AT_A_TIME = 5
DEALS_EXAMINED = 20
MOST_DUE = 30


def unexamined(player: Player) -> dict[int, Seat]:
    """Among the latest deals, the oldest first, with the player's seat in each."""
    latest = reversed(player.record.recent[:DEALS_EXAMINED])
    return {d.number: d.seat for d in latest if d.number not in player.practice.examined}


def add_mistakes(
    player: Player, number: int, mistakes: Sequence[tuple[str, str, float]]
) -> Entry | None:
    """A deal's mistakes come before older ones, the dearest first."""
    if number not in unexamined(player):
        return None
    old, oldest = player.practice, player.record.deals - DEALS_EXAMINED
    new = [(code, topic) for code, topic, _ in sorted(mistakes, key=lambda each: -each[2])]
    examined = {n: costs for n, costs in old.examined.items() if n > oldest}
    examined[number] = [(topic, cost) for _, topic, cost in mistakes]
    return Entry(practice=Practice(list(dict([*new, *old.due]).items())[:MOST_DUE], examined))


def note_answer(player: Player, code: str, topic: str, *, right: bool) -> Entry | None:
    """A position that was got wrong waits behind the others."""
    old = player.practice
    due = [each for each in old.due if each[0] != code]
    if not right:
        due = [*due[: MOST_DUE - 1], (code, dict(old.due).get(code, topic))]
    return None if due == old.due else Entry(practice=replace(old, due=due))


def own_exercises(player: Player, topic: str | None) -> list[Exercise]:
    due = (each for each in player.practice.due if topic in (None, each[1]))
    return [Exercise(code, about, mine=True) for code, about in due][:AT_A_TIME]


def weak_spots(player: Player) -> WeakSpots:
    costs = defaultdict[str, list[float]](list)
    for mistakes in player.practice.examined.values():
        for topic, cost in mistakes:
            costs[topic].append(cost)
    spots = [WeakSpot(topic, len(each), round(sum(each), 1)) for topic, each in costs.items()]
    spots = sorted((spot for spot in spots if spot.cost), key=lambda spot: -spot.cost)
    return WeakSpots(len(player.practice.examined), spots[:2])
