"""Gradient ascent on the tables of habits."""

import numpy as np

from ...bots.search.habits import Style
from ...bots.search.masks import Floats
from ...bots.search.options import CELLS, Options


class Learner:
    """Adam, over one style's cells for one task."""

    def __init__(self, tables: Floats, style: Style) -> None:
        self._weights = tables[:, style * CELLS : (style + 1) * CELLS]
        self._slope, self._mean, self._square = np.zeros((3, *self._weights.shape))

    def note(self, options: Options, slopes: Floats) -> None:
        for table, cell in zip(self._slope, options.cells, strict=True):
            cells = np.broadcast_to(cell, slopes.shape[1:]).ravel()
            for option, slope in enumerate(slopes):
                table[:, option] += np.bincount(cells, slope.ravel(), CELLS)

    def step(self, rate: float, decay: float) -> None:
        self._slope -= decay * self._weights
        self._mean += 0.1 * (self._slope - self._mean)
        self._square += 0.01 * (self._slope**2 - self._square)
        self._weights += rate * self._mean / (np.sqrt(self._square) + 0.1)
        self._slope[:] = 0


def chances(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=(0, 1)))
    scaled: Floats = odds / odds.sum(axis=(0, 1))
    return scaled
