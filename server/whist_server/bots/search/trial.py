"""Tries each of some cards on the same likely deals, and plays them all to the end."""

from dataclasses import dataclass

import numpy as np

from whist_protocol.cards import Card, other_side, side_of
from whist_protocol.view import View

from ..stakes import chance_after
from .habits import Style, learned
from .masks import FOUR, Floats, Ints, code_of, count, masks_of
from .playout import Worlds, play_out, whims
from .reading import Reading
from .solver import Solver

_HONOURS = 0b1111 << 9


@dataclass(frozen=True, slots=True)
class Company:
    """Who plays the rest of the deal."""

    ours: Style
    practised_opponents: float
    """In what share of the deals."""


_USUAL = Company(Style.PRACTISED, 0.25)


@dataclass(frozen=True, slots=True)
class Trial:
    tricks: Ints
    """The side's tricks in the whole deal, by card tried and deal."""
    chances: Floats
    """Its chances of the game, in the same way."""


def try_cards(
    view: View,
    cards: list[Card],
    reading: Reading,
    deals: int,
    rng: np.random.Generator,
    company: Company = _USUAL,
) -> Trial:
    hands = reading.deal(deals, rng)
    theirs = np.where(rng.random(deals) < company.practised_opponents, Style.PRACTISED, Style.BOOK)
    styles = np.stack([np.full(deals, company.ours), theirs]).astype(np.int16)
    # Every card meets the same hands and the same whims, so that most of the luck cancels.
    worlds = Worlds(hands, styles, whims(deals, rng), steadiness=0.8)
    worlds = worlds.take(np.tile(np.arange(deals), len(cards)))
    codes = np.repeat(np.array([code_of(card, view.trump) for card in cards], np.int16), deals)
    boards = reading.boards.take(np.zeros(len(codes), np.intp)).after(codes)
    tricks = play_out(boards, worlds, learned()).reshape(len(cards), deals)
    return _scored(view, hands, tricks)


def solve_cards(
    view: View, cards: list[Card], reading: Reading, deals: int, rng: np.random.Generator
) -> Trial:
    """The same trial, with the rest of each deal played perfectly."""
    hands, boards = reading.deal(deals, rng), reading.boards
    trick = [play.card for play in view.trick]
    live = boards.live | masks_of(trick, view.trump)
    on_table, tried = (
        [int(_joined(masks_of([card], view.trump))[0]) for card in some] for some in (trick, cards)
    )
    solvers = map(Solver, _joined(hands & live).T.tolist())
    rest = [[each.tricks(-len(trick) % 4, [*on_table, card]) for card in tried] for each in solvers]
    return _scored(view, hands, np.array(rest).T + boards.tricks)


def _joined(suits: Ints) -> Ints:
    """Four suits as the solver's 52 bits."""
    joined: Ints = (suits.astype(np.int64) << 13 * FOUR).sum(axis=-2)
    return joined


def _scored(view: View, hands: Ints, tricks: Ints) -> Trial:
    return Trial(tricks, _chances(view)[tricks, count((hands[0, 0] | hands[2, 0]) & _HONOURS)])


def _chances(view: View) -> Floats:
    """By the side's tricks and honours."""
    assert view.seat
    side, table = side_of(view.seat), view.table
    ours, theirs = table.points[side], table.points[other_side(side)]
    return np.array(
        [
            [chance_after(ours, theirs, tricks, held, table.settings.honours) for held in range(5)]
            for tricks in range(14)
        ]
    )
