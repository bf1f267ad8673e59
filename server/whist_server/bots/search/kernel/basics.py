"""What the loops are built from: records, rows of learned tables, and random numbers."""

from operator import itemgetter
from typing import TYPE_CHECKING, Any, ClassVar, get_type_hints

import numpy as np

Array = Any
"""A NumPy array. Numba checks its type and its dimensions as it compiles."""

Features = tuple[tuple[int, int], ...]
"""Pairs of a number from 0 and how many values it has. A larger number counts as the last."""


if TYPE_CHECKING:  # NumPy's stubs forbid what its own `record` does
    _Item = object
else:
    _Item = np.void


class Record(_Item):
    """An item of a structured array, whose fields are the subclass's annotations.

    Each is a signed 64-bit integer, or with `Annotated[Array, shape]` an array of them.
    """

    DTYPE: ClassVar[np.dtype[Any]]

    def __init_subclass__(cls) -> None:
        hints = get_type_hints(cls, include_extras=True)
        del hints["DTYPE"]
        shapes = {name: getattr(hint, "__metadata__", ()) for name, hint in hints.items()}
        cls.DTYPE = np.dtype((cls, [(name, np.int64, shape) for name, shape in shapes.items()]))
        for name, shape in shapes.items():

            def get(record: Any, name: str = name) -> int:
                return int(record[name])

            def put(record: Any, value: int, name: str = name) -> None:
                record[name] = value

            setattr(cls, name, property(itemgetter(name) if shape else get, put))

    @classmethod
    def zeros(cls, *shape: int) -> Array:
        return np.zeros(shape, cls.DTYPE)


def row_of(features: Features) -> int:
    """The row for these features, in a table that has one for each combination."""
    row = 0
    for value, values in features:
        row = row * values + min(value, values - 1)
    return row


def next_random(state: int) -> int:
    """Marsaglia's xorshift generator, on 32 bits. The state must not be 0."""
    state ^= state << 13 & 0xFFFFFFFF
    state ^= state >> 17
    return state ^ state << 5 & 0xFFFFFFFF


def below(limit: int, random: int) -> int:
    """Scales a result of `next_random` to a whole number from 0 up to, but not, the limit."""
    return random * limit >> 32
