"""Reads the store's URL, connects to it, and keeps its password out of every message."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from typing import Any
from urllib.parse import urlsplit

from redis.asyncio.connection import Connection, parse_url

from ..interface import StoreError

Ask = Callable[..., Awaitable[Any]]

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
            leaked = "@" in parts.path + parts.query + parts.fragment
            if leaked or not parts.hostname or not re.fullmatch(r"/?\d*", parts.path):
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


async def ask_on(connection: Connection, patience: float, *command: object) -> Any:
    """One command on a connection that no `Link` has. It connects if need be."""
    async with asyncio.timeout(patience):
        await connection.send_command(*command)
        return await connection.read_response(push_request=True)


async def info(ask: Ask, *sections: str) -> dict[str, str]:
    lines = (await ask("INFO", *sections)).decode(errors="replace").splitlines()
    return dict(line.split(":", 1) for line in lines if ":" in line)
