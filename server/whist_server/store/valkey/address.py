"""Reads the store's URL, and keeps its password out of every message."""

import re
from typing import Any
from urllib.parse import urlsplit

from redis.asyncio.connection import Connection, parse_url

from ..interface import StoreError

_OPTIONS = {
    *("host", "port", "db", "username", "password", "connection_class"),
    *("ssl_ca_certs", "ssl_certfile", "ssl_keyfile", "ssl_cert_reqs", "ssl_check_hostname"),
}
_EXPECTED = (
    "the store's URL must look like redis://[[user]:password@]host[:port][/database], "
    "with the password percent-encoded; rediss:// also takes ssl_ca_certs and the like"
)


class Address:
    def __init__(self, url: str) -> None:
        try:
            parts = urlsplit(url)
            self._options: dict[str, Any] = dict(parse_url(url))
            # A bare "/", "?" or "#" in a password would pass part of it off as the host or port.
            spilt = "@" in parts.path + parts.query + parts.fragment
            if spilt or not parts.hostname or not re.fullmatch(r"/?\d*", parts.path):
                raise ValueError
            if not self._options.keys() <= _OPTIONS:
                raise ValueError
            self._kind: type[Connection] = self._options.pop("connection_class", Connection)
            self.connection()
        except Exception:  # whose text may quote the URL
            raise StoreError(_EXPECTED) from None
        self._place = parts.netloc.rpartition("@")[2]

    def connection(self) -> Connection:
        """Not yet connected. It never retries: a repeated append would look like a lost race.

        Only RESP3 lets a subscribed connection go on sending commands.
        """
        return self._kind(**self._options, protocol=3, socket_timeout=None)

    def trouble(self, cause: BaseException | str) -> StoreError:
        text = "no answer in time" if isinstance(cause, TimeoutError) else str(cause)
        text = text.partition(", with args")[0]  # an unknown command is echoed, password and all
        if password := self._options.get("password"):
            text = text.replace(password, "***")
        return StoreError(f"can't use the store at {self._place}: {' '.join(text.split())}")
