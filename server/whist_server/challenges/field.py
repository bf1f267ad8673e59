"""The bots of a challenge's field, each playing South against Normal, in a worker."""

from random import Random

from msgspec.structs import replace

from whist_protocol.shapes import Bot, Layout
from whist_protocol.view import View

from .. import bots
from ..engine.sight import snapshot_for
from ..study.finished_deal import FinishedDeal, finished_deal
from ..tables.decide import directed, playing
from ..tables.decide.directed import Assignee, Plan
from ..tables.decide.draft import Context, Draft
from ..tables.service.bot_turns import same_play_seed


def play_south(level: str, number: int, layout: Layout, trump: str, now: float) -> FinishedDeal:
    """At full strength, and on a real table, so that it is played just as a person's deal is."""
    seats = directed.alone_with_bots(Assignee(level.capitalize()))
    table = directed.blank(Plan("field", "challenge", seats, "instant", [trump], [layout]))
    table.public.seats["S"] = Bot(level.capitalize(), level)
    (draft := Draft(table, Context(Random(0)))).deal()
    table = draft.table
    while table.public.deal and (turn := table.public.deal.turn):
        view = View(turn.seat, snapshot_for(turn.seat, table.public, table.hands))
        choice = bots.choose(level if turn.seat == "S" else "normal", view, same_play_seed(view))
        table.apply(playing.play(table, turn.seat, choice.card, turn.seq, choice.reason))
    deal = finished_deal(table.public, table.reasons, now)
    return replace(deal, score=replace(deal.score, number=number))
