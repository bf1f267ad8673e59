"""Being called by Web Push, while the page is hidden or closed."""

from typing import Annotated

from msgspec import Meta, Struct

from .bases import BaseAnswer, BaseCommand
from .shapes import doc

_Endpoint = Annotated[str, Meta(max_length=2048)]


class PushKeys(Struct, frozen=True):
    """A browser's own keys, in URL-safe base64."""

    p256dh: Annotated[str, Meta(max_length=128)]
    auth: Annotated[str, Meta(max_length=128)]


class PushSubscription(Struct, frozen=True):
    """As a browser's `PushSubscription.toJSON()` gives it."""

    endpoint: _Endpoint
    keys: PushKeys


class AskPushKey(BaseCommand, tag="push_key", frozen=True):
    """Asks for the key that a browser subscribes with. Answered by `push_key`."""


class Subscribe(BaseCommand, tag="subscribe", frozen=True):
    """Asks for the player to be called in this browser. Answered by `me`."""

    subscription: PushSubscription
    language: Annotated[
        str, Meta(max_length=35), doc("Of the messages. One that the server lacks is English.")
    ] = "en"


class Unsubscribe(BaseCommand, tag="unsubscribe", frozen=True):
    """Ends a subscription. Answered by `me`."""

    endpoint: _Endpoint


class Visibility(BaseCommand, tag="visibility", frozen=True):
    """Says whether this connection's page is hidden. After `hello` it counts as shown."""

    hidden: bool


class PushKey(BaseAnswer, tag="push_key", frozen=True):
    """Answers `push_key`."""

    key: Annotated[str, doc("The `applicationServerKey`, in URL-safe base64.")]


NotificationCommand = AskPushKey | Subscribe | Unsubscribe | Visibility
