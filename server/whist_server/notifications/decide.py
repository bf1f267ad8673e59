"""Which subscriptions are taken, and which calls are made."""

import re
from dataclasses import dataclass
from typing import Literal

from whist_protocol.notifications import Subscribe

from ..players.state.player import Entry, Player
from ..players.state.subscriptions import PastCall, Subscription
from ..refusal import Refusal, not_allowed

Kind = Literal["waiting", "turn", "ready", "round"]

MOST_SUBSCRIPTIONS, MOST_IN_AN_HOUR = 5, 30
_HOUR = 3600
_SECONDS_APART: dict[Kind, int] = {"waiting": _HOUR, "turn": 20, "ready": 20, "round": 0}
# The whole address is matched, so that no parser can find another host in it.
_ENDPOINT = re.compile(
    r"https://(?P<host>fcm\.googleapis\.com|updates\.push\.services\.mozilla\.com"
    r"|(?:[a-z0-9-]{1,63}\.){1,3}(?:notify\.windows|push\.apple)\.com)(?P<path>/[!-~]+)"
)
# In base64: an uncompressed point of P-256, and 16 bytes.
_P256DH, _AUTH = re.compile(r"B[\w-]{86}=?", re.ASCII), re.compile(r"[\w-]{22}(==)?", re.ASCII)


@dataclass(frozen=True, slots=True)
class Call:
    kind: Kind
    place: str
    """The code of a club, a drive or a table."""
    path: str
    """What a tap opens, under the home page."""
    moment: str | None = None
    """Nobody is called twice for the same one."""
    title: str | None = None
    detail: str | None = None
    """Who waits, or which round."""


def host_and_path(endpoint: str) -> tuple[str, str]:
    if found := _ENDPOINT.fullmatch(endpoint):
        return found["host"], found["path"]
    raise not_allowed("unknown_push_service", "That is not a push service that this server knows.")


def subscribe(player: Player, command: Subscribe, key_version: int) -> Entry | None:
    """Past the limit, the oldest goes."""
    endpoint, keys = command.subscription.endpoint, command.subscription.keys
    host_and_path(endpoint)
    if not (_P256DH.fullmatch(keys.p256dh) and _AUTH.fullmatch(keys.auth)):
        raise Refusal("bad_message", "The subscription's `keys` are not a browser's.")
    new = Subscription(endpoint, keys, command.language.partition("-")[0].lower())
    if new in player.subscriptions or key_version != player.key_version:
        return None
    return Entry(subscriptions=[*_others(player, endpoint), new][-MOST_SUBSCRIPTIONS:])


def unsubscribe(player: Player, endpoint: str) -> Entry | None:
    others = _others(player, endpoint)
    return None if others == player.subscriptions else Entry(subscriptions=others)


def make_call(player: Player, call: Call, now: float) -> Entry | None:
    """A call is stored before it is sent, so only one node sends it."""
    past, new = player.calls, PastCall(call.place, call.moment, now)
    there = [each for each in past if each.place == call.place]
    repeated = call.moment and any(each.moment == call.moment for each in there)
    too_soon = there and max(0, now - there[-1].at) < _SECONDS_APART[call.kind]
    too_many = len(past) >= MOST_IN_AN_HOUR and now < past[0].at + _HOUR
    if repeated or too_soon or too_many or not player.subscriptions:
        return None
    return Entry(calls=[*past, new][-MOST_IN_AN_HOUR:])


def _others(player: Player, endpoint: str) -> list[Subscription]:
    return [each for each in player.subscriptions if each.endpoint != endpoint]
