"""Compiles the kernel with Numba. The server's own process never imports this."""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar

import numba
from filelock import FileLock
from numba import types
from numba.extending import intrinsic, overload_method, register_jitable

from .cache import Locator, folder
from .kernel import basics, cards, determinization, inference, inputs, position, rollout

_Function = TypeVar("_Function", bound=Callable[..., Any])

_OPTIONS = {"error_model": "numpy", "_nrt": False}
"""The loops never divide by zero or make an array, so they need no checks or reference counts."""
_TOO_LARGE_TO_INLINE = (inference.evidence, inputs._describe_suit)


def is_cached() -> bool:
    return (folder() / "complete").is_file()


def compile_all(functions: dict[str, _Function]) -> dict[str, _Function]:
    """The kernel's entry points, from the cache if they are there. Else one process fills it."""

    def each(cache: bool) -> dict[str, _Function]:
        types_of = _signatures()
        return {name: jit(function, types_of[name], cache) for name, function in functions.items()}

    try:
        if is_cached():
            return each(cache=True)
        folder().mkdir(parents=True, exist_ok=True)
        with FileLock(folder() / "lock"):
            compiled = each(cache=True)
            (folder() / "complete").touch()
            return compiled
    except OSError:  # no home, or a full disk: slow to start is better than not to play
        return each(cache=False)


def jit(function: _Function, signature: Any = None, cache: bool = True) -> _Function:
    """With a signature it is compiled now, and else when it is first called."""
    usual = numba.config.CACHE_LOCATOR_CLASSES  # for a lab user's own functions
    numba.config.CACHE_LOCATOR_CLASSES = f"{Locator.__module__}.{Locator.__name__}"
    try:
        compiled = numba.njit(cache=cache, **_OPTIONS)(function)
    finally:
        numba.config.CACHE_LOCATOR_CLASSES = usual
    if signature:
        compiled.compile(signature)
        compiled.disable_compile()
    return compiled  # type: ignore[no-any-return]


def helper(function: _Function) -> _Function:
    """Lets compiled code call a function, which Python may still call as it is."""
    register_jitable(forceinline=function not in _TOO_LARGE_TO_INLINE, **_OPTIONS)(function)
    return function


def _signatures() -> dict[str, tuple[Any, ...]]:
    records = position.Position, inputs.Clues, determinization.Sampler
    now, clues, sampler = (numba.from_dtype(record.DTYPE) for record in records)
    positions, row, grid = now[::1], types.int64[::1], types.int64[:, ::1]
    floats, policy = types.float32[:, ::1], types.Array(types.float32, 5, "C")
    memo = types.float64[:, :, ::1]
    return {
        "replay": (positions, row),
        "note_clues": (clues, positions),
        "describe": (now, clues, row, floats),
        "first_deal": (sampler, types.int64),
        "draw_deals": (sampler, positions, floats, memo, types.int64, grid, row),
        "roll_out": (now, row, grid, grid, row, policy, positions, grid),
    }


def _bit_count(_: Any, number: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, _, values: builder.ctpop(values[0])


def _leading_zeros(_: Any, number: Any) -> Any:
    def build(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.ctlz(values[0], context.get_constant(types.boolean, False))

    return types.int64(types.int64), build


# Numba lacks these two methods of Python's integers, each of which is one instruction.
_ctpop, _ctlz = intrinsic(_bit_count), intrinsic(_leading_zeros)
overload_method(types.Integer, "bit_count")(lambda n: lambda n: _ctpop(n))
overload_method(types.Integer, "bit_length")(lambda n: lambda n: 64 - _ctlz(n))

for _module in basics, cards, position, rollout, inference, determinization, inputs:
    for _, _function in inspect.getmembers(_module, inspect.isfunction):
        if _function.__module__ == _module.__name__:
            helper(_function)
