"""Spreads a match's boards over every core."""

import os
import signal
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from multiprocessing import get_context

from whist_protocol.shapes import Rules

from ..engine.playthrough import Playthrough
from ..workers.cores import cores
from .board import Partners, Result, Rooms, play_board

_SESSION = 25
"""Boards played in a row with a running score. It is fixed, so the cores can't change a result."""


def play_match(
    first: Partners, second: Partners, boards: int, seed: int, rules: Rules | None = None
) -> Iterator[Result]:
    """Each board's result as it comes in. A player's exception ends the match."""
    sessions = list(range(0, boards, _SESSION))[::-1]
    workers = min(len(sessions), cores())
    pool = ProcessPoolExecutor(workers, get_context("spawn"), initializer=_prepare)
    playing: dict[Future[Result], int] = {}

    def start(number: int, rooms: Rooms) -> None:
        playing[pool.submit(play_board, (first, second), rooms, seed, number)] = number

    try:
        while sessions or playing:
            while sessions and len(playing) < 2 * workers:
                start(sessions.pop(), (Playthrough(rules=rules), Playthrough(rules=rules)))
            for future in wait(playing, return_when=FIRST_COMPLETED).done:
                result, following = future.result(), playing.pop(future) + 1
                if following % _SESSION and following < boards:
                    start(following, result.rooms)
                yield result
    finally:
        pool.shutdown(cancel_futures=True)


def _prepare() -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # every core has a process already
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears Ctrl-C, and ends the match
