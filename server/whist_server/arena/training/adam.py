"""Gradient ascent by Adam."""

import numpy as np

from ...bots.search.kernel.basics import Array


class Adam:
    """Moves some weights, in place, up the slope that has been added to `slope`."""

    def __init__(self, weights: Array, damping: float, decay: float) -> None:
        """Slopes smaller than `damping` move little. `decay` draws the weights to their start."""
        self._weights, self._start = weights, weights.copy()
        self._damping, self._decay = damping, decay
        self.slope, self._mean, self._square = np.zeros((3, *weights.shape), np.float32)
        self._steps = 0

    def step(self, rate: float) -> None:
        self._steps += 1
        self.slope -= self._decay * (self._weights - self._start)
        self._mean += 0.1 * (self.slope - self._mean)
        self._square += max(0.01, 1 / self._steps) * (self.slope**2 - self._square)
        self._weights += rate * self._mean / (np.sqrt(self._square) + self._damping)
        self.slope[:] = 0
