"""Deals to learn from: as a mixture of players played them, or freshly shuffled."""

from dataclasses import dataclass
from functools import partial
from random import Random

import numpy as np
from tqdm import trange

from whist_protocol.cards import SEATS, Card
from whist_protocol.view import View

from ...bots.memory import Memory
from ...bots.normal import OPTIONAL, Rule, by_the_maxims
from ...bots.search.history import as_array, history_of
from ...bots.search.kernel.basics import Array
from ...bots.search.kernel.cards import WHOLE_PACK, whole_suit
from ...bots.search.kernel.inference import EXPERT_PARTNER, STRANGER
from ...bots.search.kernel.position import NOBODY, Position
from ...bots.search.kernel.rollout import BOOK, PRACTISED, STEADY
from ...bots.search.loops import fastest
from ...engine.dealing import shuffled
from ...engine.playthrough import Playthrough
from ..players import Player, of_level

_FORGETFULNESS = (0, 0.2, 0.4, 0.8)
"""A stranger doesn't know one of these shares of Normal's optional rules."""
_WHIMS = {0: 0.85, 0.1: 0.11, 0.5: 0.03, 1: 0.01}
"""How often a stranger plays any legal card, and what share of strangers do so."""
_EXPERTS_TOGETHER = 0.8
"""How often Expert's partner is Expert too."""


@dataclass(frozen=True, slots=True)
class Records:
    """Each array is by deal."""

    openings: Array
    cards: Array
    models: Array
    """For each seat, the model of inference that should learn from its play."""

    def __add__(self, other: "Records") -> "Records":
        pairs = (
            (self.openings, other.openings),
            (self.cards, other.cards),
            (self.models, other.models),
        )
        return Records(*(np.concatenate(pair) for pair in pairs))


def record_deals(has_trumps: bool, deals: int, rng: Random, *, with_expert: bool) -> Records:
    """Four strangers play each deal, or Expert and a partner sit North and South."""
    openings, cards = Position.zeros(deals), np.zeros((deals, 52), np.int64)
    models = np.full((deals, 4), STRANGER, np.int64)
    for index in trange(deals, desc="deals", disable=None):
        players = {seat: _stranger(rng) for seat in SEATS}
        if with_expert:
            models[index, ::2], players["N"] = EXPERT_PARTNER, of_level("expert")
            if rng.random() < _EXPERTS_TOGETHER:
                players["S"] = players["N"]
        layout, game = shuffled(rng.choice(SEATS), rng), Playthrough()
        game.deal(layout, None if has_trumps else "NT")
        while game.turn:
            legal = game.legal
            game.play(
                players[game.turn](game.view(), rng.getrandbits(32)) if legal[1:] else legal[0]
            )
        deal = game.view().deal
        openings[index] = history_of(fastest(), {}, deal.dealer, deal.trump, deal.played)[0]
        cards[index] = as_array([play.card for play in deal.played])
    return Records(openings, cards, models)


def fresh_deals(has_trumps: bool, deals: int, rng: np.random.Generator) -> tuple[Array, Array]:
    """Opening positions, and the sides' styles: North-South steady, against mixed opponents."""
    holders = rng.permuted(np.tile(np.arange(52) % 4, (deals, 1)), axis=1)
    openings, bits = Position.zeros(deals), 1 << np.arange(52, dtype=np.int64)
    openings["hands"] = np.stack([(holders == seat) @ bits for seat in range(4)], axis=1)
    openings["unplayed"], openings["trumps"] = WHOLE_PACK, whole_suit(0) * has_trumps
    openings["openers"], openings["turn"] = NOBODY, rng.integers(4, size=deals)
    styles = np.full((deals, 2), STEADY, np.int64)
    styles[:, 1] = rng.choice([BOOK, PRACTISED], deals, p=[0.75, 0.25])
    return openings, styles


def fresh_seeds(count: int, rng: np.random.Generator) -> Array:
    return rng.integers(1, 2**32, count, dtype=np.int64)


def _stranger(rng: Random) -> Player:
    forgets, (whim,) = rng.choice(_FORGETFULNESS), rng.choices(list(_WHIMS), list(_WHIMS.values()))
    return partial(_by_some_maxims, {rule for rule in OPTIONAL if rng.random() < forgets}, whim)


def _by_some_maxims(forgotten: set[Rule], whim: float, view: View, seed: int) -> Card:
    if whim and (rng := Random(seed)).random() < whim:
        return rng.choice(view.legal)
    return by_the_maxims(Memory(view), without=forgotten).card
