"""A connection's frames, handled one at a time in the order sent."""

from collections.abc import Callable
from typing import Protocol

Frame = bytes | str | None
"""None stands for a binary frame."""

_BACKLOG = 16


class Connection(Protocol):
    """What a session needs of its connection."""

    def send(self, frame: bytes) -> None:
        """Never waits. A connection that can't keep up is dropped."""

    def probe(self) -> None:
        """Pings now, and closes within a few seconds unless the other end answers."""

    def pause_reading(self) -> None: ...

    def resume_reading(self) -> None: ...


class Inbox:
    __slots__ = ("_busy", "_connection", "_draining", "_frames", "_handle", "_on_end", "_paused")

    def __init__(self, connection: Connection, handle: Callable[[Frame], None]) -> None:
        """`handle` gets the next frame only once `next` has been called for the last."""
        self._connection, self._handle = connection, handle
        self._frames: list[Frame] = []
        self._busy = self._draining = self._paused = False
        self._on_end: Callable[[], None] | None = None

    def put(self, frame: Frame) -> None:
        if not self._busy:
            self._busy = True
            self._handle(frame)
            return
        self._frames.append(frame)
        if len(self._frames) > _BACKLOG and not self._paused:
            self._paused = True
            self._connection.pause_reading()

    def close(self, on_end: Callable[[], None]) -> None:
        """No more frames will come. `on_end` is called once those that did are handled."""
        self._on_end = on_end
        if not self._busy:
            self.next()

    def next(self) -> None:
        self._busy = False
        if self._draining:  # the loop below goes on, where recursion could overflow
            return
        if not self._frames and not self._paused and not self._on_end:
            return
        self._draining = True
        try:
            while self._frames and not self._busy:
                self._busy = True
                self._handle(self._frames.pop(0))
        finally:
            self._draining = False
        if self._paused and not self._frames:
            self._paused = False
            self._connection.resume_reading()
        if self._on_end and not self._busy:
            on_end, self._on_end = self._on_end, None
            on_end()
