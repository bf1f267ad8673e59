"""Posts to the browsers' push services. It is all done in threads, and loaded at first use."""

import asyncio
import hmac
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import cached_property, partial
from http.client import HTTPConnection, HTTPException, HTTPSConnection

import structlog

from ..notifications.decide import host_and_path
from ..players.state.subscriptions import Subscription

logger = structlog.get_logger()

_THREADS, _PATIENCE = 8, 5
_GONE = (404, 410)
_EMAIL = re.compile(r"[\w.+-]+@[a-z0-9-]+(\.[a-z0-9-]+)+", re.ASCII | re.IGNORECASE)
# A service wants an address to complain to, and Apple's refuses one at localhost.
_NO_EMAIL = "nobody@example.org"
# It follows no redirect.
_HTTPS = partial(HTTPSConnection, timeout=_PATIENCE)


class WebPushSender:
    def __init__(
        self, secret: bytes, contact: str | None, connect: Callable[[str], HTTPConnection] = _HTTPS
    ) -> None:
        """The keys follow from the store's secret, so that all its nodes have the same."""
        self._secret, self._connect = secret, connect
        self._email = found[0] if (found := _EMAIL.search(contact or "")) else _NO_EMAIL
        self._threads = ThreadPoolExecutor(_THREADS, "push")

    async def public_key(self) -> str:
        return await asyncio.to_thread(lambda: self._keys[2])

    async def send(self, to: Subscription, text: bytes, seconds_to_live: int) -> bool:
        return await asyncio.wrap_future(
            self._threads.submit(self._post, to, text, seconds_to_live)
        )

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)

    @cached_property
    def _keys(self) -> tuple[bytes, bytes, str]:
        """The private and the public one as PEM, and the public one as a browser wants it."""
        from cryptography.hazmat.primitives import serialization as s
        from cryptography.hazmat.primitives.asymmetric import ec
        from webpush.vapid import VAPID

        # Any number of 255 bits but 0 is a key on this curve.
        number = int.from_bytes(hmac.digest(self._secret, b"web push", "sha256")) >> 1
        key = ec.derive_private_key(number + 1, ec.SECP256R1())
        return (
            key.private_bytes(s.Encoding.PEM, s.PrivateFormat.PKCS8, s.NoEncryption()),
            key.public_key().public_bytes(s.Encoding.PEM, s.PublicFormat.SubjectPublicKeyInfo),
            VAPID.get_application_server_key(key.public_key()),
        )

    def _post(self, to: Subscription, text: bytes, seconds_to_live: int) -> bool:
        from webpush import WebPush
        from webpush.types import WebPushSubscription

        host, path = host_and_path(to.endpoint)
        writer = WebPush(*self._keys[:2], self._email, seconds_to_live)
        keys = {"auth": to.keys.auth, "p256dh": to.keys.p256dh}
        try:
            browser = WebPushSubscription.model_validate({"endpoint": to.endpoint, "keys": keys})
            message = writer.get(text, browser)
        except ValueError:  # its key is not on the curve
            return False
        headers = {name: str(value) for name, value in message.headers.items()}
        try:
            with closing(self._connect(host)) as connection:
                connection.request("POST", path, message.encrypted, headers | {"urgency": "high"})
                status = connection.getresponse().status
        except (OSError, HTTPException) as error:
            logger.warning("push_failed", service=host, error=type(error).__name__)
            return True
        if status >= 300 and status not in _GONE:
            logger.warning("push_failed", service=host, status=status)
        return status not in _GONE
