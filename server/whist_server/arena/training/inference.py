"""Learns who holds what, by telling real deals from the same with two unplayed cards swapped.

That is the very question that the sampler asks at each step.
"""

from math import exp

import numpy as np
from tqdm import trange

from ...bots.search.compiler import helper, jit
from ...bots.search.kernel.basics import Array, below, next_random
from ...bots.search.kernel.cards import count, lowest, suit_of
from ...bots.search.kernel.inference import MODEL_ROWS, MOST_EVIDENCE, SHAPE, evidence
from ...bots.search.kernel.position import Position, replay
from .adam import Adam
from .records import Records, fresh_seeds

_DEALS_A_STEP, _SWAPS_A_DEAL = 500, 100
_PRIOR = 6
"""How hard a weight is drawn to 0, and a model's weight to that which the models share."""


def learn_inference(records: Records, steps: int, rng: np.random.Generator) -> list[Array]:
    """Each model's log-odds."""
    shared, own = np.zeros(MODEL_ROWS, np.float32), np.zeros((2, MODEL_ROWS), np.float32)
    decay = _PRIOR * min(1, _DEALS_A_STEP / len(records.cards))
    of_shared, of_own = Adam(shared, damping=1, decay=decay), Adam(own, damping=1, decay=decay)
    history, rows = Position.zeros(53), np.zeros((2, 2, 3, 1 + MOST_EVIDENCE), np.int64)
    for step in trange(steps, desc="inference", disable=None):
        some, seeds = (
            rng.integers(len(records.cards), size=_DEALS_A_STEP),
            fresh_seeds(_DEALS_A_STEP, rng),
        )
        deals = records.openings[some], records.cards[some], records.models[some]
        _contrast(*deals, seeds, shared + own, history, rows, of_own.slope)
        of_shared.slope += of_own.slope.sum(axis=0)
        for adam in of_shared, of_own:
            adam.step(0.12 * (1 - step / steps))
    return list(shared + own)


@jit
def _contrast(
    openings: Array,
    cards: Array,
    models: Array,
    seeds: Array,
    weights: Array,
    history: Array,
    rows: Array,
    slope: Array,
) -> None:
    for deal, random in enumerate(seeds):
        history[0] = openings[deal]
        replay(history, cards[deal])
        for _ in range(_SWAPS_A_DEAL):
            random = next_random(random)
            played, first = 1 + below(44, random), random % 4
            seats, now = (first, (first + 1 + random // 4 % 3) % 4), history[played]
            random = next_random(random)
            one = _any_card(now.hands[seats[0]], random)
            random = next_random(random)
            other = _any_card(now.hands[seats[1]], random)
            if (
                not (now.voids[suit_of(other)] >> seats[0] | now.voids[suit_of(one)] >> seats[1])
                & 1
            ):
                _note_swap(
                    history[: played + 1], seats, one, other, models[deal], weights, rows, slope
                )


@helper
def _note_swap(
    history: Array,
    seats: tuple[int, int],
    one: int,
    other: int,
    models: Array,
    weights: Array,
    rows: Array,
    slope: Array,
) -> None:
    """Logistic regression. `rows` is by seat, real or swapped, and part, and has a count first."""
    parts, lead = (suit_of(one), suit_of(other), SHAPE), 0.0
    cases = (2, 2, 1 if parts[0] == parts[1] else 3)
    for who, swapped, part in np.ndindex(*cases):
        listed = rows[who, swapped, part]
        listed[0] = evidence(history, seats[who], swapped * (one | other), parts[part], listed[1:])
        for row in listed[1 : 1 + listed[0]]:
            lead += (1 - 2 * swapped) * weights[models[seats[who]], row]
    error = 1 / (1 + exp(lead))
    for who, swapped, part in np.ndindex(*cases):
        listed = rows[who, swapped, part]
        for row in listed[1 : 1 + listed[0]]:
            slope[models[seats[who]], row] += (1 - 2 * swapped) * error


@helper
def _any_card(cards: int, random: int) -> int:
    for _ in range(below(count(cards), random)):
        cards ^= lowest(cards)
    return lowest(cards)
