"""A finished deal with its hands open."""

from whist_protocol.answers import Analysis, Review
from whist_protocol.cards import SEATS, Seat, suit_of
from whist_protocol.shapes import Pair

from ..engine.trick import winner
from ..table.record import Record
from . import deal_code


def review(record: Record) -> Review:
    layout, played, settings = record.layout, record.played, record.settings
    trump = suit_of(record.turn_up)
    return Review(
        number=record.score.number,
        dealer=record.dealer,
        turn_up=record.turn_up,
        hands=layout.hands,
        played=played,
        reasons=record.reasons,
        winners=[winner(played[lead : lead + 4], trump) for lead in range(0, len(played), 4)],
        seats=record.seats,
        preset=record.preset,
        score=record.score,
        deal_codes={
            seat: deal_code.encode(layout, seat, settings.level, honours=settings.honours)
            for seat in SEATS
        },
    )


def analysis(record: Record, seat: Seat) -> Analysis:
    """Takes a core for a while: run it in a worker."""
    from ..bots.analysis import analyse  # brings in NumPy, which the server itself never needs

    score = record.score
    before = Pair(
        NS=score.points["NS"] - score.trick_points["NS"] - score.honour_points["NS"],
        EW=score.points["EW"] - score.trick_points["EW"] - score.honour_points["EW"],
    )
    expected, verdicts = analyse(
        record.layout, record.played, seat, before, record.settings.honours, 0
    )
    return Analysis(score.number, seat, expected, verdicts)
