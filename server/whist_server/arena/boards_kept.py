"""What is kept of a match's boards: the worst for a look, and all of them for a file."""

import time
from collections.abc import Iterable, Iterator

from msgspec import Struct

from ..study import board_code
from ..study.finished_deal import FinishedDeal
from ..study.pbn import HEADER, pbn_game
from .board import Result

PairNames = tuple[str, str]

_WORST_KEPT = 3


class Loss(Struct, frozen=True):
    """A board on which A took fewer tricks than B with the same cards."""

    board: int
    """Counted from 1, as in the saved file."""
    lost: int
    """How many fewer, with either side's cards."""
    tricks: tuple[int, int]
    """A's as North-South, and as East-West."""
    links: tuple[str, str]
    """To the review of each of those deals."""


class BoardsKept:
    def __init__(self, a: PairNames, b: PairNames, *, saving: bool) -> None:
        self._names = ((a[0], b[0], a[1], b[1]), (b[0], a[0], b[1], a[1]))
        self._saving = saving
        self._worst: list[Result] = []
        self._texts: dict[int, str] = {}

    def passing(self, results: Iterable[Result]) -> Iterator[Result]:
        for result in results:
            if result.edge < 0:
                worst = sorted([*self._worst, result], key=lambda each: (each.edge, each.number))
                self._worst = worst[:_WORST_KEPT]
            if self._saving:
                games = map(pbn_game, self._deals(result), ("Open", "Closed"))
                self._texts[result.number] = "".join(games)
            yield result

    @property
    def saved(self) -> int:
        return len(self._texts)

    def pbn(self) -> str:
        """In the order of the boards, however the cores finished them."""
        return HEADER + "".join(text for _, text in sorted(self._texts.items()))

    def losses(self, home: str) -> list[Loss]:
        """The worst first, with links to the server whose home page this is."""
        return [self._loss(result, home) for result in self._worst]

    def _loss(self, result: Result, home: str) -> Loss:
        first, second = self._deals(result)
        tricks = (first.score.tricks["NS"], second.score.tricks["EW"])
        links = (
            f"{home}/?board={board_code.encode(first)}",
            f"{home}/?seat=W&board={board_code.encode(second)}",
        )
        return Loss(result.number + 1, 13 - sum(tricks), tricks, links)

    def _deals(self, result: Result) -> Iterator[FinishedDeal]:
        for room, names in zip(result.rooms, self._names, strict=True):
            yield board_code.board_of(room, result.number + 1, names, time.time())
