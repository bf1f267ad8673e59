"""Learns the rollout policy: the book style by imitation, and the practised by policy gradient."""

from math import exp

import numpy as np
from tqdm import trange

from ...bots.search.compiler import helper, jit
from ...bots.search.kernel.basics import Array, next_random
from ...bots.search.kernel.cards import count, lowest, suit_of, whole_suit
from ...bots.search.kernel.position import Position, play_card, playable
from ...bots.search.kernel.rollout import (
    BOOK,
    OPTIONS,
    PRACTISED,
    ROWS,
    STEADY,
    TABLES,
    TASKS,
    choose_card,
    log_odds,
    options_in,
    play_out,
)
from ...bots.search.weights import STEADINESS
from .adam import Adam
from .records import Records, fresh_deals, fresh_seeds

_DEALS_A_STEP = 1000
_LOYALTY = 0.03
"""In tricks for each unit of log-odds: what it takes to leave the book."""
_TOO_RARE_TO_TRY = 0.003

_OPTION = np.dtype(
    [("card", np.int64), ("log_odds", float), ("chance", float), ("slope", float), ("prior", float)]
)
"""There is one for each suit and option."""


def learn_book(records: Records, steps: int, rng: np.random.Generator) -> Array:
    """The weights under which the recorded cards are likeliest."""
    policy, options = (
        np.zeros((1, TASKS, TABLES, ROWS, OPTIONS), np.float32),
        np.zeros((4, OPTIONS), _OPTION),
    )
    adam = Adam(policy[BOOK], damping=0.1, decay=min(1, _DEALS_A_STEP / len(records.cards)))
    for step in trange(steps, desc="book", disable=None):
        some = rng.integers(len(records.cards), size=_DEALS_A_STEP)
        _imitate(records.openings[some], records.cards[some], policy, options, adam.slope)
        adam.step(0.1 * (1 - step / steps))
    return policy[BOOK]


def practise(book: Array, has_trumps: bool, steps: int, rng: np.random.Generator) -> Array:
    """Starts from the book, and moves towards whichever option takes more tricks in rollouts."""
    policy, options = np.stack([book, book / 2, book]), np.zeros((4, OPTIONS), _OPTION)
    adam = Adam(policy[PRACTISED], damping=0.1, decay=0.002)
    for step in trange(steps, desc="practice", disable=None):
        policy[STEADY] = STEADINESS * policy[PRACTISED]
        positions, styles = fresh_deals(has_trumps, _DEALS_A_STEP, rng)
        seeds, trial = fresh_seeds(_DEALS_A_STEP, rng), Position.zeros(1)
        _explore(positions, styles, seeds, policy, options, trial, adam.slope)
        adam.step(0.06 * (1 - step / steps))
    return policy[PRACTISED]


@helper
def _list_options(position: Position, policy: Array, style: int, options: Array) -> bool:
    """Says whether the policy has any choice here."""
    legal, total = playable(position, position.hands[position.turn]), 0.0
    following = position.played % 4 and legal & whole_suit(position.led)
    if legal == lowest(legal) or (following and not legal & position.beaters):
        return False
    for suit in range(4):
        found = (
            options_in(position, suit)
            if legal & whole_suit(suit)
            else (0, (0, 0, 0, 0), (0, 0, 0, 0))
        )
        for index, option in enumerate(options[suit]):
            option.card, option.slope = found[1][index], 0
            option.log_odds = log_odds(found, index, policy, style)
            option.prior = log_odds(found, index, policy, BOOK) / 2
            option.chance = exp(option.log_odds) if option.card else 0
            total += option.chance
    for option in options.flat:
        option.chance /= total
    return True


@helper
def _add_slopes(position: Position, options: Array, slope: Array) -> None:
    for suit in range(4):
        if options[suit, 0].card:
            task, _, rows = options_in(position, suit)
            for table, row in enumerate(rows):
                for index in range(OPTIONS):
                    slope[task, table, row, index] += options[suit, index].slope


@jit
def _imitate(positions: Array, cards: Array, policy: Array, options: Array, slope: Array) -> None:
    for deal, position in enumerate(positions):
        for card in cards[deal]:
            if _list_options(position, policy, BOOK, options):
                # A card that is no option counts as the nearest that is.
                nearest, explained = 99, 0.0
                for option in options.flat:
                    nearest = min(nearest, _distance(position, card, option.card))
                for option in options.flat:
                    option.slope = option.chance * (
                        _distance(position, card, option.card) == nearest
                    )
                    explained += option.slope
                for option in options.flat:
                    option.slope = (option.slope - option.chance * explained) / (explained + 0.02)
                _add_slopes(position, options, slope)
            play_card(position, card)


@helper
def _distance(position: Position, card: int, other: int) -> int:
    """How many of the others' cards lie between two, or far more if they do different things."""
    if not other or suit_of(card) != suit_of(other):
        return 99
    between = max(card, other) - min(card, other)
    winners = count((card | other) & position.beaters) if position.played % 4 and between else 0
    return count(between & position.unplayed & ~position.hands[position.turn]) + 13 * (winners == 1)


@jit
def _explore(
    positions: Array,
    styles: Array,
    seeds: Array,
    policy: Array,
    options: Array,
    trial: Array,
    slope: Array,
) -> None:
    """North tries each likely option in a rollout, and then plays on with some chance."""
    for deal, position in enumerate(positions):
        random = seeds[deal]
        while position.played < 48:
            random, style = next_random(random), styles[deal, position.turn % 2]
            if position.turn == 0 and _list_options(position, policy, PRACTISED, options):
                style, last, tried, expected = PRACTISED, 0, 0.0, 0.0
                for option in options.flat:
                    if option.chance < _TOO_RARE_TO_TRY:
                        option.chance = 0
                        continue
                    if option.card != last:  # options with the same card are next to each other
                        trial[0], last = position, option.card
                        play_card(trial[0], option.card)
                        play_out(trial[0], policy, styles[deal], 1 + random // 3)
                    option.slope = trial[0].tricks - _LOYALTY * (option.log_odds - option.prior)
                    tried, expected = tried + option.chance, expected + option.chance * option.slope
                for option in options.flat:
                    option.slope = option.chance * (option.slope - expected / tried)
                _add_slopes(position, options, slope)
            play_card(position, choose_card(position, policy, style, random))
