"""A finished deal with its hands open."""

from whist_protocol.answers import Review
from whist_protocol.cards import SEATS

from ..engine.trick import winner
from . import deal_code
from .finished_deal import FinishedDeal
from .reasons import reasons_of


def review(record: FinishedDeal, *, with_facts: bool = True) -> Review:
    """The facts take some milliseconds to find."""
    reasons, facts = reasons_of(record) if with_facts else (record.reasons, [])
    layout, played, settings = record.layout, record.played, record.settings
    trump = record.trump
    return Review(
        number=record.score.number,
        dealer=record.dealer,
        turn_up=record.turn_up,
        hands=layout.hands,
        played=played,
        reasons=reasons,
        winners=[winner(played[lead : lead + 4], trump) for lead in range(0, len(played), 4)],
        seats=record.seats,
        preset=record.preset,
        score=record.score,
        deal_codes={
            seat: deal_code.encode(
                layout,
                seat,
                settings.level,
                honours=settings.honours,
                rules=record.rules,
                partner=settings.partner,
            )
            for seat in SEATS
            if settings.tournament != "challenge"  # a link would reach those who have yet to play
        },
        trump=trump,
        facts=facts,
        earlier=record.earlier,
        settings=settings,
    )
