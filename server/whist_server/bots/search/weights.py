"""What the search has learned, with trumps and without. `whist_server.arena.training` makes it.

Weights are stored as whole numbers of small parts, so that their sums are exact on any machine.
"""

from functools import cache
from pathlib import Path

import numpy as np

from .kernel.basics import Array

FOLDER = Path(__file__).with_name("learned")
_PARTS = {"policy": 16, "inference": 32, "network": 1024}
"""How many parts make 1."""
STEADINESS = 5
"""The steady style's log-odds are so many times the practised style's."""


@cache
def policy(has_trumps: bool) -> Array:
    """The rollout policy's log-odds, by style, task, table, row and option."""
    book, practised = _load("policy", has_trumps, np.float32)
    return np.stack([book, practised, STEADINESS * practised])


@cache
def inference(has_trumps: bool) -> Array:
    """The odds, by model and row."""
    # They are rounded to single precision, since machines differ over the last bit of `exp`.
    return np.exp(_load("inference", has_trumps, np.float64)).astype(np.float32)


@cache
def network(has_trumps: bool) -> list[Array]:
    """Each layer's weights, by task, input and output. The last input is the bias."""
    return _load("network", has_trumps, np.float64)


def store(name: str, has_trumps: bool, arrays: list[Array]) -> None:
    whole = (np.round(array * _PARTS[name]).astype(np.int16) for array in arrays)
    np.savez_compressed(_path(name, has_trumps), *whole)
    forget()


def forget() -> None:
    """So that the files are read again."""
    for loader in policy, inference, network:
        loader.cache_clear()


def _load(name: str, has_trumps: bool, dtype: type) -> list[Array]:
    with np.load(_path(name, has_trumps)) as arrays:
        return [array.astype(dtype) / _PARTS[name] for array in arrays.values()]


def _path(name: str, has_trumps: bool) -> Path:
    return FOLDER / f"{name}-{'trumps' if has_trumps else 'no-trumps'}.npz"
