"""A deal in 32 characters, for a link. Any server reads any other's, so the format is fixed.

Sixteen bytes: the version; dealer, seat, level and honours; the turn-up; two bits for each card's
holder. They are masked, only so that nobody reads the cards at a glance, by their own checksum,
which comes first.
"""

import base64
import hashlib
from dataclasses import dataclass

from whist_protocol.cards import PACK, SEATS, Seat
from whist_protocol.shapes import Hands, Layout, Level

from ..engine.dealing import flaw
from ..table.refusal import Refusal

_VERSION = 1
_LEVELS: tuple[Level, ...] = ("easy", "normal", "hard", "expert")


@dataclass(frozen=True, slots=True)
class SharedDeal:
    layout: Layout
    seat: Seat
    level: Level
    honours: bool


def encode(layout: Layout, seat: Seat, level: str, *, honours: bool) -> str:
    options = SEATS.index(layout.dealer) | SEATS.index(seat) << 2 | _LEVELS.index(level) << 4
    holders = sum(
        number << 2 * PACK.index(card)
        for number, holder in enumerate(SEATS)
        for card in layout.hands[holder]
    )
    head = bytes([_VERSION, options | honours << 6, PACK.index(layout.turn_up)])
    plain = head + holders.to_bytes(13)
    checksum = _checksum(plain)
    return base64.b32encode(checksum + _masked(plain, checksum)).decode().lower()


def decode(code: str) -> SharedDeal:
    damaged = Refusal(
        "bad_message",
        "This deal's link is damaged or cut short. Ask for it again.",
        "bad_deal_code",
    )
    try:
        data = base64.b32decode(code.strip(), casefold=True)
    except ValueError:
        raise damaged from None
    plain = _masked(data[4:], data[:4])
    if len(plain) != 16 or _checksum(plain) != data[:4]:
        raise damaged
    version, options, turn_up = plain[:3]
    if version != _VERSION or turn_up >= len(PACK):
        raise damaged
    holders, hands = int.from_bytes(plain[3:]), Hands(N=[], E=[], S=[], W=[])
    for place, card in enumerate(PACK):
        hands[SEATS[holders >> 2 * place & 3]].append(card)
    layout = Layout(SEATS[options & 3], PACK[turn_up], hands)
    if flaw(layout):
        raise damaged
    return SharedDeal(layout, SEATS[options >> 2 & 3], _LEVELS[options >> 4 & 3], options >= 64)


def _checksum(plain: bytes) -> bytes:
    return hashlib.shake_128(plain).digest(4)


def _masked(data: bytes, checksum: bytes) -> bytes:
    mask = hashlib.shake_128(checksum).digest(len(data))
    return bytes(a ^ b for a, b in zip(data, mask, strict=True))
