"""Questions about finished deals: `review`, `export`, `analyse` and `par`."""

from whist_protocol import commands as c
from whist_protocol.answers import Pbn, Review
from whist_protocol.coaching import AskPar

from ..live.codec import read_deal
from ..live.directing.challenge_work import ChallengeWork
from ..rates import TOO_FAST
from ..refusal import not_allowed
from ..store.interface import Kind
from ..study import board_code
from ..study.finished_deal import FinishedDeal
from ..study.par import par
from ..study.pbn import pbn_file
from ..study.review import review
from ..workers.analyst import analysis
from .caller import Caller, Handlers
from .queueing import in_queue


async def finished(caller: Caller, number: int, *, record: bool = False) -> FinishedDeal:
    """A deal of the caller's table, of their record, or of the challenge that they follow."""
    store, following = caller.runtime.store, None if caller.place else caller.following
    if record:
        deal = await read_deal(store, Kind.PLAYER, await caller.require_player(), number)
    elif following and isinstance(work := following.director.work, ChallengeWork):
        deal = await work.own_deal(await caller.require_player(), number)
    else:
        room, _ = caller.at_table()
        deal = await read_deal(store, room.kind.stored_as, room.code, number)
    if deal:
        return deal
    raise not_allowed("deal_not_kept", f"Deal {number} is not finished, or no longer kept.")


async def _named(caller: Caller, command: c.AskReview | c.AskAnalysis | AskPar) -> FinishedDeal:
    if command.board is None:
        return await finished(caller, command.deal, record=command.record)
    caller.address.questions.take(TOO_FAST)  # reading it plays all its cards
    return board_code.decode(command.board)


async def _review(caller: Caller, command: c.AskReview) -> Review:
    caller.address.questions.take(TOO_FAST)
    return review(await _named(caller, command))


async def _export(caller: Caller, command: c.Export) -> Pbn:
    caller.address.questions.take(TOO_FAST, tokens=len(command.deals))
    return pbn_file([await finished(caller, n, record=command.record) for n in command.deals])


async def _analyse(caller: Caller, command: c.AskAnalysis) -> None:
    deal = await _named(caller, command)
    caller.address.analyses.take("You have asked for many analyses. Wait a little.")
    in_queue(caller, command, analysis, deal, command.seat)


async def _par(caller: Caller, command: AskPar) -> None:
    caller.address.questions.take(TOO_FAST)
    deal = await _named(caller, command)
    in_queue(caller, command, par, deal)


HANDLERS: Handlers = {
    c.AskReview: _review,
    c.Export: _export,
    c.AskAnalysis: _analyse,
    AskPar: _par,
}
