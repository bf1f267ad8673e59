"""The bots of a challenge's field, each playing South against Normal, in a worker."""

import zlib
from random import Random

import msgspec
from msgspec.structs import replace

from whist_protocol.shapes import Bot, Layout
from whist_protocol.view import View

from ... import bots
from ...engine.sight import snapshot_for
from ...study.finished_deal import finished_deal
from ...table import directed, playing
from ...table.directed import Plan, Sitter
from ...table.draft import Draft
from ...tournament.state import BotResult
from .codec import Kept


def play_south(
    level: str, number: int, layout: Layout, trump: str, now: float
) -> tuple[BotResult, bytes]:
    """At full strength, and on a real table, so that it is played just as a person's deal is."""
    sitters = directed.alone_with_bots(Sitter(level.capitalize()))
    table = directed.blank(Plan("field", "challenge", sitters, "instant", [trump], [layout]))
    table.public.seats["S"] = Bot(level.capitalize(), level)
    (draft := Draft(table, Random(0))).deal()
    table = draft.table
    while table.public.deal and (turn := table.public.deal.turn):
        view = View(turn.seat, snapshot_for(turn.seat, table.public, table.hands))
        seed = zlib.crc32("".join(view.hand + [play.card for play in view.played]).encode())
        choice = bots.choose(level if turn.seat == "S" else "normal", view, seed)
        table.apply(playing.play(table, turn.seat, choice.card, turn.seq, choice.reason))
    deal = finished_deal(table, now)
    deal = replace(deal, score=replace(deal.score, number=number))
    return BotResult(level, number, deal.score.tricks["NS"]), msgspec.json.encode(Kept([deal]))
