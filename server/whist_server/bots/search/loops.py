"""The kernel's entry points, as they are written and as Numba compiles them."""

from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from typing import NamedTuple

from .kernel import determinization, inputs, position, rollout


class Loops(NamedTuple):
    replay: Callable[..., None] = position.replay
    note_clues: Callable[..., None] = inputs.note_clues
    describe: Callable[..., None] = inputs.describe
    first_deal: Callable[..., bool] = determinization.first_deal
    draw_deals: Callable[..., None] = determinization.draw_deals
    roll_out: Callable[..., None] = rollout.roll_out


UNCOMPILED = Loops()


def can_compile() -> bool:
    """Numba is installed wherever it has a wheel."""
    return find_spec("numba") is not None


def must_compile() -> bool:
    """Whether `fastest` will take many seconds, as it does once after an install."""
    if not can_compile():
        return False
    from .compiler import is_cached

    return not is_cached()


@cache
def fastest() -> Loops:
    if not can_compile():
        return UNCOMPILED
    from .compiler import compile_all

    return Loops(**compile_all(UNCOMPILED._asdict()))
