"""Who sits where in a drive: the first round's pairs, and the move after each round."""

from collections.abc import Mapping, Sequence

from whist_protocol.cards import SEATS, Seat, Side, left_of, other_side, partner_of, side_of
from whist_protocol.tournaments import Chairs

from ..state import Entrant, Way

Partners = tuple[str, str]
"""An up and a down."""


def pair_up(entrants: Sequence[Entrant]) -> list[Partners]:
    """An even number of players, in order of entry.

    Those who chose each other come first, then those who chose somebody who is still free. The
    rest take the next in line who doesn't ask for the same way. Bots are last in line.
    """
    free = {entrant.id: entrant for entrant in entrants}
    pairs: list[tuple[Entrant, Entrant]] = []
    for mutual in (True, False):
        for one in entrants:
            other = free.get(one.partner or "")
            if one.id in free and other and (other.partner == one.id or not mutual):
                pairs.append((free.pop(one.id), free.pop(other.id)))
    while free:
        one = free.pop(next(iter(free)))
        other = min(free.values(), key=lambda e: (e.bot, bool(one.way) and e.way == one.way))
        pairs.append((one, free.pop(other.id)))
    order = {entrant.id: index for index, entrant in enumerate(entrants)}
    pairs.sort(key=lambda pair: min(order[pair[0].id], order[pair[1].id]))
    return [
        (other.id, one.id) if one.way == "down" or (other.way, one.way) == ("up", None)
        else (one.id, other.id)
        for one, other in pairs
    ]  # fmt: skip


def first_tables(pairs: Sequence[Partners]) -> list[Chairs]:
    """Two pairs to a table, with the ups North and East."""
    return [
        Chairs(N=north, E=east, S=south, W=west)
        for (north, south), (east, west) in zip(pairs[::2], pairs[1::2], strict=True)
    ]


def winners(tricks: Sequence[int]) -> Side:
    """Given North-South's tricks in each deal. If the round is level, its last deal decides."""
    lead = 2 * sum(tricks) - 13 * len(tricks) or 2 * tricks[-1] - 13
    return "NS" if lead > 0 else "EW"


def move(
    ring: Sequence[Chairs],
    moving: Sequence[Side],
    ways: Mapping[str, Way | None],
    *,
    keep_partners: bool,
) -> list[Chairs]:
    """One room's tables after the move. `moving` is the side that gets up from each."""

    def seat_of(index: int, side: Side, way: Way) -> Seat:
        chairs = ring[index % len(ring)]
        return next(s for s in SEATS if side_of(s) == side and ways[chairs[s]] == way)

    def mover(index: int, way: Way) -> str:
        index %= len(ring)
        return ring[index][seat_of(index, moving[index], way)]

    after = []
    for index, before in enumerate(ring):
        chairs, staying = before.copy(), other_side(moving[index])
        if keep_partners:
            chairs[seat_of(index, moving[index], "up")] = mover(index - 1, "up")
            chairs[seat_of(index, moving[index], "down")] = mover(index - 1, "down")
        else:
            up, down = seat_of(index, staying, "up"), seat_of(index, staying, "down")
            chairs[left_of(down)] = before[down]
            chairs[partner_of(left_of(down))] = mover(index - 1, "up")
            chairs[partner_of(up)] = mover(index + 1, "down")
        after.append(chairs)
    return after
