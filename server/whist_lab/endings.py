"""Many games played to the end at once, by the quick player with which Expert searches."""

import random
from collections.abc import Sequence
from itertools import groupby

import numpy as np

from whist_protocol.cards import SEATS
from whist_protocol.shapes import Pair
from whist_server.bots.search.history import as_set, history_of
from whist_server.bots.search.kernel.rollout import STEADY
from whist_server.bots.search.loops import fastest
from whist_server.bots.search.trial import play_on

from .game import Game


def play_out(games: Sequence[Game], seed: int | None = None) -> list[Pair]:
    """Each game's tricks if it went on from here. The games themselves don't move.

    Each seat plays by the rollout policy, and sees only its own hand. It is quickest on a run of
    games in which the same cards have been played.
    """
    rng = random.Random(random.getrandbits(63) if seed is None else seed)
    alike = groupby(games, lambda game: (game.trump, game._deal.dealer, game.played))
    taken = [tricks for _, run in alike for tricks in _north_south(list(run), rng)]
    return [Pair(NS=tricks, EW=13 - tricks) for tricks in taken]


def _north_south(games: list[Game], rng: random.Random) -> list[int]:
    deal = games[0]._deal
    now = history_of(fastest(), {}, deal.dealer, deal.trump, deal.played)[-1]
    hands = np.array(
        [[as_set(game._now.hands[seat]) for seat in SEATS] for game in games], np.int64
    )
    taken: list[int] = play_on(now, hands, STEADY, rng.getrandbits(63)).tolist()
    return taken
