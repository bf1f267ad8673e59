"""A deal in 32 characters, for a link. Any server reads any other's, so the format is fixed.

Sixteen bytes: the version and the game; dealer, seat, level and honours; trumps and the partner's
level; two bits for each card's holder. They are masked, only so that nobody reads the cards at a
glance, by their own checksum, which comes first.

Version 1 reads the same way: it knew only Short Whist with a turn-up and a Normal partner.
"""

import base64
import hashlib
from dataclasses import dataclass

from msgspec.structs import replace

from whist_protocol.cards import PACK, SEATS, Seat, Trump
from whist_protocol.shapes import Layout, Level, Rules, no_cards

from ..engine.dealing import flaw, rotated
from ..refusal import Refusal

_VERSION = 2
_LEVELS: tuple[Level, ...] = ("easy", "normal", "hard", "expert")
_PARTNERS: tuple[Level, ...] = ("normal", "easy", "hard", "expert")
_TRUMPS: tuple[Trump, ...] = ("H", "D", "S", "C", "NT")
_GAMES = (
    Rules("short"),
    *(Rules("classic", points) for points in range(3, 22)),
    *(Rules("tricks", deals) for deals in range(1, 33)),
)


@dataclass(frozen=True, slots=True)
class SharedDeal:
    layout: Layout
    seat: Seat
    level: Level
    honours: bool
    rules: Rules = _GAMES[0]
    partner: Level = "normal"


def encode(
    layout: Layout,
    seat: Seat,
    level: str,
    *,
    honours: bool,
    rules: Rules = _GAMES[0],
    partner: str = "normal",
) -> str:
    """Of a rotation only the first is kept, which must be this deal's trumps."""
    game = _GAMES.index(replace(rules, trumps=None))
    options = SEATS.index(layout.dealer) | SEATS.index(seat) << 2 | _LEVELS.index(level) << 4
    trumps = len(PACK) + _TRUMPS.index(rules.trumps[0]) if rules.trumps else None
    trumps = (trumps or PACK.index(layout.turn_up)) | _PARTNERS.index(partner) << 6
    holders = sum(
        number << 2 * PACK.index(card)
        for number, holder in enumerate(SEATS)
        for card in layout.hands[holder]
    )
    plain = bytes([_VERSION | game << 2, options | honours << 6, trumps]) + holders.to_bytes(13)
    checksum = _checksum(plain)
    return base64.b32encode(checksum + _masked(plain, checksum)).decode().lower()


def decode(code: str) -> SharedDeal:
    try:
        data = base64.b32decode(code.strip(), casefold=True)
    except ValueError:
        raise damaged() from None
    plain = _masked(data[4:], data[:4])
    if len(plain) != 16 or _checksum(plain) != data[:4]:
        raise damaged()
    (game, version), options, (partner, trumps) = (
        divmod(plain[0], 4),
        plain[1],
        divmod(plain[2], 64),
    )
    if version not in (1, _VERSION) or game >= len(_GAMES) or trumps >= len(PACK) + len(_TRUMPS):
        raise damaged()
    holders, hands = int.from_bytes(plain[3:]), no_cards()
    for place, card in enumerate(PACK):
        hands[SEATS[holders >> 2 * place & 3]].append(card)
    turn_up = PACK[trumps] if trumps < len(PACK) else None
    layout = Layout(SEATS[options & 3], turn_up, hands)
    if flaw(layout, turn_up=bool(turn_up)):
        raise damaged()
    rules = replace(_GAMES[game], trumps=None if turn_up else _rotation(trumps - len(PACK)))
    seat, level = SEATS[options >> 2 & 3], _LEVELS[options >> 4 & 3]
    return SharedDeal(layout, seat, level, options >= 64, rules, _PARTNERS[partner])


def damaged() -> Refusal:
    message = "This deal's link is damaged or cut short. Ask for it again."
    return Refusal("bad_message", message, "bad_deal_code")


def _rotation(first: int) -> tuple[Trump, ...]:
    """After the link's deal the usual order goes on, with no trumps only if it began with that."""
    return rotated(_TRUMPS if _TRUMPS[first] == "NT" else _TRUMPS[:4], first)


def _checksum(plain: bytes) -> bytes:
    return hashlib.shake_128(plain).digest(4)


def _masked(data: bytes, checksum: bytes) -> bytes:
    mask = hashlib.shake_128(checksum).digest(len(data))
    return bytes(a ^ b for a, b in zip(data, mask, strict=True))
