"""Teaches the network what cards are worth, by rolling out its likely cards on the same deal.

North and South play by the network as it stands, and the others by the rollout policy. The
differences between the cards' tricks are nearly all luck, so at first it mostly copies that policy.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from tqdm import trange

from ...bots.search import weights
from ...bots.search.compiler import jit
from ...bots.search.kernel.basics import Array
from ...bots.search.kernel.cards import lowest, whole_suit
from ...bots.search.kernel.inputs import INPUTS, Clues, describe, distinct_card, note_clues
from ...bots.search.kernel.position import Position, play_card, playable
from ...bots.search.kernel.rollout import choose_card, play_out
from ...bots.search.network import FOLLOWING, LEADING, RENOUNCING, TASKS, activations
from .adam import Adam
from .records import fresh_deals, fresh_seeds

_WIDTHS = (INPUTS, 64, 32, 1)
_DEALS_A_ROUND, _CARDS_A_STEP = 2000, 1500
_CURIOSITY = 0.1
"""In tricks: a card that seems this much worse than the best is tried about half as often."""
_WHIM = 0.02
"""In tricks: the noise on the card that is then played."""
_COPYING, _LOYALTY = 0.5, 0.01
"""In tricks: what the policy's card is taken to gain, at first and in the end."""
_ROLLOUTS = 2


@dataclass(frozen=True, slots=True)
class _Lesson:
    """A row for each card tried. Those of one choice are next to each other."""

    inputs: Array
    tricks: Array
    choices: Array


def learn_network(has_trumps: bool, rounds: int, rng: np.random.Generator) -> list[Array]:
    shapes = [(len(TASKS), inputs + 1, outputs) for inputs, outputs in pairwise(_WIDTHS)]
    network = [rng.standard_normal(shape, np.float32) * (0.7 / shape[1] ** 0.5) for shape in shapes]
    adams = [[Adam(layer[task], damping=1e-6, decay=3e-6) for layer in network] for task in TASKS]
    for done in trange(rounds, desc="network", disable=None):
        bonus = _LOYALTY + _COPYING * max(0, 1 - 10 * done / rounds)
        for task, lessons in enumerate(_play(network, has_trumps, bonus, rng)):
            _study(network, task, adams[task], lessons, 0.001 * (1 - done / rounds), rng)
    return network


def _play(
    network: list[Array], has_trumps: bool, bonus: float, rng: np.random.Generator
) -> list[list[_Lesson]]:
    """Each task's lessons from a round of deals."""
    positions, styles = fresh_deals(has_trumps, _DEALS_A_ROUND, rng)
    policy, clues = weights.policy(has_trumps), _turn_ups(positions, rng)
    all_inputs = np.zeros((13 * _DEALS_A_ROUND, INPUTS), np.float32)
    all_deals, all_cards, all_usual = np.zeros((3, len(all_inputs)), np.int64)
    lessons: list[list[_Lesson]] = [[] for _ in TASKS]
    for played in range(48):
        seeds = fresh_seeds(_DEALS_A_ROUND, rng)
        _choose_by_policy(positions, styles, seeds, policy)
        for task in (FOLLOWING, RENOUNCING) if played % 4 else (LEADING,):
            rows = _list_choices(
                positions, clues, task, all_deals, all_cards, all_usual, all_inputs
            )
            deals, cards, inputs = all_deals[:rows], all_cards[:rows], all_inputs[:rows]
            worth = activations(network, task, inputs)[-1].ravel()
            chosen = _shortfall(worth + _WHIM * rng.gumbel(size=rows), deals) == 0
            positions["card"][deals[chosen]] = cards[chosen]

            tried = rng.random(rows) < 0.12 + np.exp(-_shortfall(worth, deals) / _CURIOSITY)
            tried &= np.bincount(deals, tried)[deals] > 1
            deals, tricks = deals[tried], bonus * all_usual[:rows][tried]
            _try_cards(
                positions, styles, seeds, policy, deals, cards[tried], Position.zeros(1), tricks
            )
            lessons[task].append(_Lesson(inputs[tried], tricks, deals * 48 + played))
        _play_chosen(positions, clues)
    return lessons


def _turn_ups(positions: Array, rng: np.random.Generator) -> Array:
    """Opening clues. In about three deals of four, one of the dealer's trumps is shown."""
    clues, deals, dealers = (
        Clues.zeros(len(positions)),
        np.arange(len(positions)),
        (positions["turn"] - 1) % 4,
    )
    trumps = (positions["hands"][deals, dealers] & positions["trumps"])[:, None] >> np.arange(
        13
    ) & 1
    shown = trumps.any(axis=1) & (rng.random(len(deals)) < 0.75)
    clues["denied"] = (shown << (trumps * rng.random(trumps.shape)).argmax(axis=1))[:, None]
    clues["denied"][deals, dealers] = 0
    return clues


def _shortfall(worth: Array, deals: Array) -> Array:
    """How far each card is below the best of its deal."""
    best = np.full(_DEALS_A_ROUND, -np.inf, worth.dtype)
    np.maximum.at(best, deals, worth)
    return best[deals] - worth


def _study(
    network: list[Array],
    task: int,
    adams: list[Adam],
    lessons: list[_Lesson],
    rate: float,
    rng: np.random.Generator,
) -> None:
    """Backpropagation, on the differences within each choice."""
    inputs = np.concatenate([lesson.inputs for lesson in lessons])
    tricks = np.concatenate([lesson.tricks for lesson in lessons])
    choices = np.cumsum(
        np.diff(np.concatenate([each.choices for each in lessons]), prepend=-1) != 0
    )
    steps = 1 + len(choices) // _CARDS_A_STEP
    for step in rng.permutation(steps):
        rows = np.flatnonzero(choices % steps == step)
        found, choice = activations(network, task, inputs[rows]), choices[rows] // steps
        errors = tricks[rows] - found.pop().ravel()
        errors -= np.bincount(choice, errors)[choice] / np.bincount(choice)[choice]
        slopes = (errors / _CARDS_A_STEP).astype(np.float32)[:, None]
        for layer, adam, below in zip(network[::-1], adams[::-1], found[::-1], strict=True):
            adam.slope[:-1], adam.slope[-1] = below.T @ slopes, slopes.sum(axis=0)
            if layer is not network[0]:
                slopes = slopes @ layer[task, :-1].T * (below > 0)
            adam.step(rate)


@jit
def _choose_by_policy(positions: Array, styles: Array, seeds: Array, policy: Array) -> None:
    for deal, position in enumerate(positions):
        position.card = choose_card(position, policy, styles[deal, position.turn % 2], seeds[deal])


@jit
def _list_choices(
    positions: Array,
    clues: Array,
    task: int,
    deals: Array,
    cards: Array,
    usual: Array,
    inputs: Array,
) -> int:
    """Fills in a row for each distinct card where North or South has this task. Says how many."""
    rows = 0
    for deal, position in enumerate(positions):
        legal, first = playable(position, position.hands[position.turn]), rows
        following = legal & whole_suit(position.led) != 0
        if position.turn % 2 or (task != LEADING and following != (task == FOLLOWING)):
            continue
        while legal:
            card = lowest(legal)
            legal ^= card
            if card == distinct_card(position, card):
                deals[rows], cards[rows] = deal, card
                usual[rows] = card == distinct_card(position, position.card)
                inputs[rows, :] = 0
                rows += 1
        if rows - first > 1:
            describe(position, clues[deal], cards[first:rows], inputs[first:rows])
        else:
            rows = first
    return rows


@jit
def _try_cards(
    positions: Array,
    styles: Array,
    seeds: Array,
    policy: Array,
    deals: Array,
    cards: Array,
    trial: Array,
    tricks: Array,
) -> None:
    for row, deal in enumerate(deals):
        for rollout in range(_ROLLOUTS):
            trial[0] = positions[deal]
            play_card(trial[0], cards[row])
            play_out(trial[0], policy, styles[deal], 1 + seeds[deal] // (3 + rollout))
            tricks[row] += trial[0].tricks / _ROLLOUTS


@jit
def _play_chosen(positions: Array, clues: Array) -> None:
    for deal, position in enumerate(positions):
        note_clues(clues[deal], positions[deal : deal + 1])
        play_card(position, position.card)
