"""A deal that no server has played, with all its cards in order, for a link to its review.

The arena writes these and any server reads them, so the format is fixed: a deal code, and then
`_Rest` in MessagePack, zlib and base 32.
"""

import base64
import zlib
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from whist_protocol.cards import PACK, SEATS, Card
from whist_protocol.shapes import Human, Pair, Seats

from ..engine.games import can_start_at
from ..engine.playthrough import Playthrough
from . import deal_code
from .finished_deal import FinishedDeal, finished_deal

Names = tuple[str, str, str, str]
"""Clockwise from North."""

_DEAL_CODE = 32
_LONGEST_NAME = 40
_Name = Annotated[str, Meta(min_length=1, max_length=_LONGEST_NAME)]


class _Rest(Struct, array_like=True):
    number: Annotated[int, Meta(ge=1, le=2**53)]
    points: tuple[int, int]
    choices: bytes
    """One number. Its digits, lowest first, are each card's place among the sorted legal ones."""
    names: tuple[_Name, _Name, _Name, _Name]


def board_of(room: Playthrough, number: int, names: Names, now: float = 0) -> FinishedDeal:
    """The deal that has just ended in the room, under this number."""
    deal = finished_deal(room.table, [None] * len(PACK), now)
    north, east, south, west = (Human(name[:_LONGEST_NAME], "present", True) for name in names)
    return replace(
        deal,
        seats=Seats(N=north, E=east, S=south, W=west),
        # Trumps would otherwise be found from the number.
        settings=replace(deal.settings, trumps=deal.settings.trumps and (deal.trump,)),
        score=replace(deal.score, number=number, players={}),
    )


def encode(deal: FinishedDeal) -> str:
    honours, points = deal.settings.honours, deal.points_before
    room = Playthrough(points, honours=honours, rules=deal.rules)
    room.deal(deal.layout)
    choices, unit = 0, 1
    for card in deal.cards:
        legal = _legal(room)
        choices, unit = choices + unit * legal.index(card), unit * len(legal)
        room.play(card)
    north, east, south, west = (deal.seats[seat].name for seat in SEATS)
    digits = choices.to_bytes(-(-choices.bit_length() // 8))
    rest = _Rest(
        deal.score.number, (points["NS"], points["EW"]), digits, (north, east, south, west)
    )
    packed = base64.b32encode(zlib.compress(msgspec.msgpack.encode(rest)))
    cards = deal_code.encode(deal.layout, "S", "normal", honours=honours, rules=deal.rules)
    return cards + packed.decode().lower().rstrip("=")


def decode(code: str) -> FinishedDeal:
    shared, packed = deal_code.decode(code[:_DEAL_CODE]), code[_DEAL_CODE:]
    try:
        data = base64.b32decode(packed + "=" * (-len(packed) % 8), casefold=True)
        rest = msgspec.msgpack.decode(zlib.decompress(data), type=_Rest)
    except (ValueError, zlib.error):
        raise deal_code.damaged() from None
    points = Pair(NS=rest.points[0], EW=rest.points[1])
    if not can_start_at(shared.rules, points):
        raise deal_code.damaged()
    room = Playthrough(points, honours=shared.honours, rules=shared.rules)
    room.deal(shared.layout)
    choices = int.from_bytes(rest.choices)
    while room.turn:
        legal = _legal(room)
        choices, place = divmod(choices, len(legal))
        room.play(legal[place])
    return board_of(room, rest.number, rest.names)


def _legal(room: Playthrough) -> list[Card]:
    return sorted(room.view().legal)
