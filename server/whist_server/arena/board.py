"""One duplicate board: the same cards played in two rooms, with the pairs changing seats."""

from dataclasses import dataclass, field
from random import Random
from time import process_time

from whist_protocol.cards import SEATS, SIDES, side_of

from ..engine.dealing import shuffled
from ..engine.playthrough import Playthrough
from .players import Player

Partners = tuple[Player, Player]
Rooms = tuple[Playthrough, Playthrough]
"""The first pair sits North-South in one and East-West in the other. Each keeps its score."""


@dataclass(slots=True)
class Result:
    rooms: Rooms
    """As the board left them."""
    edge: float = 0
    """The first pair's tricks a deal above an even 6.5."""
    rubbers: list[bool] = field(default_factory=list)
    """For each rubber that the board ended, whether the first pair won it."""
    seconds: tuple[list[float], list[float]] = field(default_factory=lambda: ([], []))
    """For each pair, the CPU time of each of its moves."""
    games: list[bool] = field(default_factory=list)
    """As `rubbers`, for games. A tie is not won."""
    number: int = 0
    """The board's, from 0."""


def play_board(pairs: tuple[Partners, Partners], rooms: Rooms, seed: int, number: int) -> Result:
    rng, result = Random(f"{seed}/{number}"), Result(rooms, number=number)
    layout = shuffled(SEATS[number % 4], rng)
    seeds = [rng.getrandbits(63) for _ in range(52)]
    for room, side in zip(rooms, SIDES, strict=True):
        room.deal(layout)
        for move_seed in seeds:
            view = room.view()
            assert view.seat
            pair = int(side_of(view.seat) != side)
            player = pairs[pair][view.seat in "SW"]
            start = process_time()
            card = player(view, move_seed)
            result.seconds[pair].append(process_time() - start)
            room.play(card)
        result.edge += (room.table.sheet[-1].tricks[side] - 6.5) / 2
        if game := room.table.sheet[-1].game:
            result.games.append(game.side == side)
        if room.table.rubber:
            result.rubbers.append(room.table.rubber.side == side)
    return result
