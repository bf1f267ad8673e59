"""One direction between a node and the data. It keeps order, and never calls back at once."""

import asyncio
from collections.abc import Callable
from functools import partial

Calls = list[Callable[[], object]]


class Line:
    def __init__(self) -> None:
        self._waiting: Calls = []
        self.is_cut = False

    def send(self, function: Callable[..., object], *arguments: object) -> None:
        self._waiting.append(partial(function, *arguments))
        if len(self._waiting) == 1:
            self._schedule()

    def _schedule(self) -> None:
        """Sees to it that what waits is taken and delivered."""
        asyncio.get_running_loop().call_soon(lambda: self._deliver(self._take()))

    def _take(self) -> Calls:
        calls, self._waiting = self._waiting, []
        return calls

    def _deliver(self, calls: Calls) -> None:
        for call in calls:
            try:
                if not self.is_cut:
                    call()
            except Exception as error:
                context = {"message": "a reader of the store raised", "exception": error}
                asyncio.get_running_loop().call_exception_handler(context)
