"""Plays many deals to the end. Each player goes by habit, and looks only at its own hand."""

from dataclasses import dataclass, replace

import numpy as np

from .boards import Boards
from .habits import Habits
from .masks import FOUR, Floats, Ints, either, row
from .options import Options, follows, leads, renounces


@dataclass(frozen=True, slots=True)
class Worlds:
    """Ways in which the cards might lie, and the players might play them."""

    hands: Ints
    """By seat, suit and deal. Cards already played may be left in."""
    styles: Ints
    """By side and deal."""
    whims: Floats
    """By option, suit and deal: noise on the habits, so that nobody is quite predictable."""
    steadiness: float = 0.0
    """How much of that noise the even seats are spared, from 0 to 1."""

    def take(self, deals: Ints) -> "Worlds":
        hands, styles, whims = (
            a.take(deals, axis=-1) for a in (self.hands, self.styles, self.whims)
        )
        return replace(self, hands=hands, styles=styles, whims=whims)


def whims(deals: int, rng: np.random.Generator) -> Floats:
    """With Gumbel noise, the best score wins just as often as its odds say."""
    noise: Floats = -np.log(rng.standard_exponential((2, 4, deals), np.float32) + np.float32(1e-9))
    return noise


def options_on_turn(boards: Boards, hand: Ints) -> list[tuple[Ints, Options]]:
    """The options, each with the deals that they are for; a later entry overrides an earlier."""
    everywhere = np.arange(hand.shape[-1])
    if boards.place == 0:
        return [(everywhere, leads(boards, hand, hand[0]))]
    held = row(hand, boards.led)
    found = [(everywhere, follows(boards, held[None], hand[0]))]
    void = np.flatnonzero(held == 0)
    if len(void):
        hand = hand.take(void, axis=-1)
        found.append((void, renounces(boards.take(void), hand, hand[0])))
    return found


def next_cards(boards: Boards, worlds: Worlds, habits: Habits) -> Ints:
    hand = row(worlds.hands, boards.seat) & boards.live
    odd = boards.seat & 1
    style = either(odd, worlds.styles[1], worlds.styles[0])
    # Each card of the deal gets the world's noise in another order.
    noise = worlds.whims.reshape(8, -1)[_SHUFFLES[boards.played]]
    noise *= 1 - np.float32(worlds.steadiness) * (odd == 0)
    codes = np.empty(0, np.int16)
    for deals, options in options_on_turn(boards, hand):
        if not len(codes):
            codes = _pick(options, habits.scores(options, style), noise)
        else:
            scores = habits.scores(options, style[deals])
            codes[deals] = _pick(options, scores, noise.take(deals, axis=-1))
    return codes


def play_out(boards: Boards, worlds: Worlds, habits: Habits) -> Ints:
    """The even seats' tricks at the end of each deal."""
    while boards.played < 48:
        boards = boards.after(next_cards(boards, worlds, habits))
    while boards.played < 52:
        hand = row(worlds.hands, boards.seat) & boards.live
        boards = boards.after(((hand | _SUIT_CODES) * (hand > 0)).max(axis=0))
    return boards.tricks


def _pick(options: Options, scores: Floats, noise: Floats) -> Ints:
    scores = scores.reshape(-1, scores.shape[-1])
    scores += noise[: len(scores)]
    codes: Ints = (options.codes.reshape(scores.shape) * (scores == scores.max(axis=0))).max(axis=0)
    return codes


_SUIT_CODES = FOUR << 13
_SHUFFLES = [[(card + slot * (1 + 2 * (card // 8))) % 8 for slot in range(8)] for card in range(48)]
