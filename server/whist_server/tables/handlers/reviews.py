"""Questions about finished deals: `review`, `export`, `analyse` and `par`."""

from collections.abc import Awaitable, Callable, Coroutine
from functools import partial

from whist_protocol import commands as c
from whist_protocol.answers import Answer, Pbn, Review
from whist_protocol.coaching import AskPar, Queued

from ...rates import TOO_FAST
from ...refusal import not_allowed
from ...session.caller import Caller, Handlers
from ...study import board_code
from ...study.finished_deal import FinishedDeal
from ...study.par import par
from ...study.pbn import pbn_file
from ...study.review import review
from ...workers.analyst import Analyst, analysis
from ..service.tables import Tables
from .place import Place, at_table

Shelf = Callable[[list[int]], Awaitable[list[FinishedDeal | None]]]
"""Finds deals by their numbers."""
REVIEW_COST = 2
_Question = c.AskReview | c.AskAnalysis | AskPar


class Reviews:
    def __init__(self, tables: Tables, analyst: Analyst) -> None:
        self._tables, self._analyst = tables, analyst
        self.shelves: list[Callable[[Caller, bool], Shelf | None]] = []
        """Other places that keep deals. Each is told whether the question says `record`."""
        self.handlers: Handlers = {
            c.AskReview: self._review,
            c.Export: self._export,
            c.AskAnalysis: self._ask_worker,
            AskPar: self._ask_worker,
        }

    async def find(self, caller: Caller, numbers: list[int], record: bool) -> list[FinishedDeal]:
        shelf = next(filter(None, (each(caller, record) for each in self.shelves)), None)
        if shelf is None:
            room = at_table(caller).room
            shelf = partial(self._tables.rooms_of(room).deals, room.code)
        found = await shelf(numbers)
        if None in found:
            message = f"Deal {numbers[found.index(None)]} is not finished, or no longer kept."
            raise not_allowed("deal_not_kept", message)
        return [deal for deal in found if deal]

    async def _named(self, caller: Caller, command: _Question) -> FinishedDeal:
        if command.board is None:
            return (await self.find(caller, [command.deal], command.record))[0]
        caller.address.questions.take(TOO_FAST)  # reading it plays all its cards
        return board_code.decode(command.board)

    async def _review(self, caller: Caller, command: c.AskReview) -> Review:
        caller.address.questions.take(TOO_FAST, tokens=REVIEW_COST)
        return review(await self._named(caller, command))

    async def _export(self, caller: Caller, command: c.Export) -> Pbn:
        caller.address.questions.take(TOO_FAST, tokens=len(command.deals))
        return pbn_file(await self.find(caller, command.deals, command.record))

    async def _ask_worker(self, caller: Caller, command: c.AskAnalysis | AskPar) -> None:
        """The question is dropped if the caller leaves the table that it is about."""
        work: Callable[..., Answer]
        if isinstance(command, AskPar):
            caller.address.questions.take(TOO_FAST)
            question, work, seat = "par", par, None
        else:
            caller.address.analyses.take("You have asked for many analyses. Wait a little.")
            question, work, seat = "analyse", analysis, command.seat
        answer: Coroutine[None, None, Answer] = self._analyst.answer(
            work,
            await self._named(caller, command),
            *filter(None, [seat]),
            address=caller.address,
            quick=work is par,
            tell_place=lambda place: caller.send(Queued(question, command.deal, place, seat)),
        )
        task = caller.answer_later(answer, command.id)
        if (place := caller.get(Place)) and not command.record:
            place.viewer.cancel_when_gone(task)
