"""Erasing takes many moves in many logs, and a full store must refuse none of them."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

# Not a context variable, which every timer and task that they start would inherit.
_tasks: list[object] = []


@contextmanager
def erasing() -> Iterator[None]:
    """The moves that this task submits meanwhile are stored even at Valkey's `maxmemory`."""
    _tasks.append(task := asyncio.current_task())
    try:
        yield
    finally:
        _tasks.remove(task)


def is_erasing() -> bool:
    return bool(_tasks) and asyncio.current_task() in _tasks
