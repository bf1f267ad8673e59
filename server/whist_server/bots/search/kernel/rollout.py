"""The rollout policy: a quick player that sees only its own hand, and plays deals to the end.

In each suit it weighs a few *options*, such as its lowest card and its highest. An option's
log-odds are the sum of four learned weights, one from each of four tables of features.
"""

from random import Random

import numpy as np

from .basics import Array, next_random, row_of
from .cards import beaten_by, count, has, highest, lowest, lowest_equal, under, whole_suit
from .position import (
    LEFT,
    PARTNER,
    RIGHT,
    Position,
    cannot_ruff,
    known_void,
    opener,
    place_in_trick,
    play_card,
    playable,
)

BOOK, PRACTISED, STEADY = range(3)
"""Styles of play: by the maxims; improved by self-play; and the same with hardly any chance."""

LEAD, FOLLOW, RUFF, DISCARD = range(4)
TASKS, TABLES, ROWS, OPTIONS = 4, 4, 4096, 4
"""A style's weights have this shape."""

Four = tuple[int, int, int, int]
Options = tuple[int, Four, Four]
"""The task, each option's card or 0, and the row of each table."""

_DRAWS = 1024
_SHUFFLER = Random(0)
_ORDER = np.argsort([_SHUFFLER.random() for _ in range(_DRAWS + 4 * OPTIONS)])
_GUMBEL = -np.log(-np.log((_ORDER + 0.5) / len(_ORDER)))
_NOISE = (np.round(_GUMBEL * 256) / 256).astype(np.float32)
"""With Gumbel noise added, each option has the best score as often as its odds say."""


def roll_out(
    start: Position,
    cards: Array,
    hands: Array,
    styles: Array,
    seeds: Array,
    policy: Array,
    positions: Array,
    tricks: Array,
) -> None:
    """Fills in North-South's `tricks`, by first card (0 leaves it to the policy) and deal.

    A deal is a row of `hands`, the sides' `styles` and a seed. Every card meets the same deals and
    the same chance, so that most of the luck cancels. `positions` is room to work in.
    """
    for deal in range(len(hands)):
        for index in range(len(cards)):
            positions[index] = start
            for seat in range(4):
                positions[index].hands[seat] = hands[deal, seat]
            if cards[index]:
                play_card(positions[index], int(cards[index]))
            play_out(positions[index], policy, styles[deal], int(seeds[deal]))
            tricks[index, deal] = positions[index].tricks


def play_out(position: Position, policy: Array, styles: Array, random: int) -> None:
    while position.played < 52:
        random = next_random(random)
        play_card(position, choose_card(position, policy, int(styles[position.turn % 2]), random))


def choose_card(position: Position, policy: Array, style: int, random: int) -> int:
    legal = playable(position, int(position.hands[position.turn]))
    if legal == lowest(legal):
        return legal
    following = position.played % 4 and legal & whole_suit(position.led)
    if following and not legal & position.beaters:
        return lowest(legal)
    noise = random % _DRAWS
    if following:
        return _best(_follow(position, position.led), policy, style, noise)[0]
    best, best_score = 0, np.float32(-np.inf)
    for suit in range(4):
        if legal & whole_suit(suit):
            card, score = _best(options_in(position, suit), policy, style, noise + suit * OPTIONS)
            if score > best_score:
                best, best_score = card, score
    return best


def _best(options: Options, policy: Array, style: int, noise: int) -> tuple[int, np.float32]:
    best, best_score = 0, np.float32(-np.inf)
    for option, card in enumerate(options[1]):
        if card:
            score = log_odds(options, option, policy, style) + _NOISE[noise + option]
            best, best_score = card if score > best_score else best, max(score, best_score)
    return best, best_score


def log_odds(options: Options, option: int, policy: Array, style: int) -> np.float32:
    task, _, rows = options
    total = np.float32(0)
    for table, row in enumerate(rows):
        total += policy[style, task, table, row, option]
    return total


def options_in(position: Position, suit: int) -> Options:
    """For a suit from which the seat on turn may play."""
    if position.played % 4 == 0:
        return _lead(position, suit)
    if suit == position.led:
        return _follow(position, suit)
    if whole_suit(suit) & position.trumps:
        return _ruff(position, suit)
    return _discard(position, suit)


def _holding(position: Position, suit: int) -> tuple[int, int, int]:
    """The hand on turn, its cards of a suit, and the suit's cards that the others hold."""
    hand = int(position.hands[position.turn])
    return hand, hand & whole_suit(suit), position.unplayed & whole_suit(suit) & ~hand


def top_three(held: int, unseen: int) -> tuple[int, int, int]:
    """How many unseen cards beat each of a holding's best three."""
    first = highest(held)
    second = highest(held ^ first)
    third = highest(held ^ first ^ second)
    return beaten_by(first, unseen), beaten_by(second, unseen), beaten_by(third, unseen)


def _lead(position: Position, suit: int) -> Options:
    """Low or high."""
    hand, held, unseen = _holding(position, suit)
    first, second, third = top_three(held, unseen)
    trump, length, out = has(held & position.trumps), count(held) - 1, count(unseen)
    opened, void = opener(position, suit), known_void(position, suit)
    trumpless = cannot_ruff(position, hand)
    trumps = count(hand & position.trumps)
    trumps_out = count(position.unplayed & position.trumps) - trumps
    rows = (
        row_of(((trump, 2), (first, 4), (second, 5), (third, 5), (length, 7), (out // 4, 2))),
        row_of(((trump, 2), (first, 3), (second, 3), (length, 6), (out, 11), (opened % 2, 2))),
        row_of(((trump, 2), (opened, 5), (first, 2), (void, 8), (trumpless, 8), (out, 3))),
        row_of(
            ((trump, 2), (opened, 5), (first, 2), (length, 5), (trumps, 6), (trumps_out // 2, 5))
        ),
    )
    return LEAD, (lowest(held), highest(held), 0, 0), rows


def _follow(position: Position, suit: int) -> Options:
    """Low, the cheapest winner, a finesse, or high."""
    hand, held, unseen = _holding(position, suit)
    winners = held & position.beaters
    low, cheapest, high = lowest(held), lowest(winners), highest(winners)
    finesse = max(highest(under(lowest_equal(high, winners, unseen), winners)), cheapest)
    first, middle = beaten_by(high, unseen), beaten_by(finesse, unseen)
    cheap, threats = beaten_by(cheapest, unseen), count(unseen & position.beaters)
    touching = int(beaten_by(highest(winners ^ high), unseen) == first)
    place, trump = place_in_trick(position), has(held & position.trumps)
    length, out, opened = count(held) - 1, count(unseen), opener(position, suit)
    void = known_void(position, suit) & (LEFT | PARTNER)
    trumpless = cannot_ruff(position, hand) & (LEFT | PARTNER)
    rows = (
        row_of(((place, 6), (threats, 4), (first, 4), (middle, 5), (cheap, 4), (touching, 2))),
        row_of(((place, 6), (trump, 2), (first, 3), (length, 5), (out, 11), (touching, 2))),
        row_of(
            ((place, 6), (void, 4), (trumpless, 4), (cheap, 6), (has(low & winners), 2), (out, 3))
        ),
        row_of(((place, 6), (trump, 2), (opened, 5), (threats, 4), (first, 4), (length, 4))),
    )
    return FOLLOW, (low, cheapest, finesse, high), rows


def _ruff(position: Position, suit: int) -> Options:
    """The lowest trump that wins, if any does, or the highest."""
    hand, held, unseen = _holding(position, suit)
    winners = held & position.beaters
    low = lowest(winners if winners else held)
    first, second, _ = top_three(held, unseen)
    place, wins, length, out = (
        place_in_trick(position),
        has(winners),
        count(held) - 1,
        count(unseen),
    )
    led = position.unplayed & whole_suit(position.led)
    threats, cheap = count(led & position.beaters), beaten_by(low, unseen)
    void = known_void(position, position.led) & (LEFT | PARTNER)
    trumpless = cannot_ruff(position, hand) & LEFT
    rows = (
        row_of(((wins, 2), (first, 4), (second, 4), (length, 6), (out, 10))),
        row_of(((place, 6), (wins, 2), (threats, 3), (void, 4), (trumpless, 2), (length, 5))),
        row_of(((place, 6), (wins, 2), (threats, 3), (count(led), 8), (cheap, 6), (trumpless, 2))),
        row_of(((place, 6), (wins, 2), (threats, 3), (first, 3), (length, 5), (out // 2, 5))),
    )
    return RUFF, (low, highest(held), 0, 0), rows


def _discard(position: Position, suit: int) -> Options:
    """Low or high."""
    hand, held, unseen = _holding(position, suit)
    first, second, third = top_three(held, unseen)
    length, out, opened = count(held) - 1, count(unseen), opener(position, suit)
    low, trumps = beaten_by(lowest(held), unseen), count(hand & position.trumps)
    no_ruffs = int(cannot_ruff(position, hand) & (LEFT | RIGHT) == LEFT | RIGHT)
    rows = (
        row_of(((first, 5), (second, 5), (length, 6), (out, 11), (no_ruffs, 2))),
        row_of(((opened, 5), (no_ruffs, 2), (length, 5), (low, 10), (first, 4))),
        row_of(
            ((known_void(position, suit), 8), (first, 4), (length, 5), (trumps, 4), (no_ruffs, 2))
        ),
        row_of(((first, 4), (second, 5), (third, 5), (length, 6), (count(hand) // 2, 6))),
    )
    return DISCARD, (lowest(held), highest(held), 0, 0), rows
