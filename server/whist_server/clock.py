"""The three kinds of time. Whatever needs one is handed this, and reads no other clock."""

import time
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Clock:
    age: Callable[[], float]
    """For whatever is stored and later compared: the store's clock, which stops with the server."""
    monotonic: Callable[[], float] = time.monotonic
    """For waiting, within this process."""
    wall: Callable[[], float] = time.time
    """Unix time, only for dates that people read. It may jump either way."""
