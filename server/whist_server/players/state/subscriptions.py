"""The browsers in which a player has asked to be called, and the calls that they have had."""

from msgspec import Struct

from whist_protocol.notifications import PushKeys


class Subscription(Struct, frozen=True):
    endpoint: str
    keys: PushKeys
    language: str


class PastCall(Struct, frozen=True):
    place: str
    """The code of a club, a drive or a table."""
    moment: str | None
    at: float
    """By the store's clock."""
