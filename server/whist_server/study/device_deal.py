"""A deal that was played on a device, on its way to the record that a server keeps."""

from msgspec.structs import replace

from whist_protocol.cards import SEATS, Seat, partner_of
from whist_protocol.players import AddDeal
from whist_protocol.shapes import Bot, Human, Pair, Player, Seats, SheetLine, Sitter

from ..bots.reasons import Reason
from ..engine import dealing, games
from ..engine.playthrough import Playthrough
from ..names import read_name
from ..refusal import Refusal
from .finished_deal import FinishedDeal, finished_deal

_REASONS = {reason.value for reason in Reason}
_NONE = Pair(NS=0, EW=0)
_EARLIER_DEAL = SheetLine(0, _NONE, _NONE, _NONE, _NONE, _NONE)


def as_command(table: str, deal: FinishedDeal, seat: Seat) -> AddDeal:
    settings = deal.settings
    return AddDeal(
        table=table,
        number=deal.score.number,
        ended_at=deal.ended_at,
        seat=seat,
        names={each: deal.seats[each].name for each in SEATS},
        level=settings.level,  # type: ignore[arg-type]
        partner=settings.partner,  # type: ignore[arg-type]
        rules=deal.rules,
        honours=settings.honours,
        points=deal.points_before,
        layout=deal.layout,
        cards=deal.cards,
        reasons=deal.reasons,
        preset=deal.preset,
        assisted=deal.assisted,
        claimed=deal.claimed == seat,
        ended_rubber=deal.rubber is not None,
    )


def replayed(told: AddDeal, now: float) -> FinishedDeal:
    """The engine plays every card, and finds the score. Raises a refusal if it can't."""
    rules = told.rules
    if fault := games.flaw(rules) or dealing.flaw(told.layout, turn_up=not rules.trumps):
        raise _impossible(fault)
    if not games.can_start_at(rules, told.points):
        raise _impossible("no deal starts at that score")
    table = Playthrough(told.points, honours=told.honours, rules=rules)
    table.deal(told.layout)
    if rules.game == "tricks":  # which ends by the number of lines on the sheet
        table.table.sheet = [_EARLIER_DEAL] * ((told.points["NS"] + told.points["EW"]) // 13)
    for place, card in enumerate(told.cards, 1):
        if card not in table.legal:
            raise _impossible(f"card {place} could not have been played")
        table.play(card)

    reasons = [reason if reason in _REASONS else None for reason in told.reasons]
    deal = finished_deal(table.table, reasons, min(told.ended_at, now))
    seats, game = _seats(told), deal.score.game
    players = {
        seat: Sitter(seats[seat].name, "device" if seat == told.seat else None) for seat in SEATS
    }
    ends_rubber = game and told.ended_rubber and games.game_of(rules).rubbers
    return replace(
        deal,
        preset=told.preset,
        seats=seats,
        settings=replace(
            deal.settings,
            level=told.level,
            partner=told.partner,
            trumps=rules.trumps and dealing.rotated(rules.trumps, 1 - told.number),
        ),
        score=replace(deal.score, number=told.number, assisted=told.assisted, players=players),
        claimed=told.seat if told.claimed else None,
        rubber=game if ends_rubber else None,
        on_device=True,
    )


def _seats(told: AddDeal) -> Seats:
    def player(seat: Seat) -> Player:
        name = read_name(told.names.get(seat, ""))
        if seat == told.seat:
            return Human(name, "present")
        return Bot(name, told.partner if seat == partner_of(told.seat) else told.level)

    return Seats(N=player("N"), E=player("E"), S=player("S"), W=player("W"))


def _impossible(fault: str) -> Refusal:
    return Refusal("bad_message", f"That deal can't be replayed: {fault}.")
