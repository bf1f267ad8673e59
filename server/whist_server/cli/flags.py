"""Declaring flags, and checking their values."""

import ipaddress
import math
import re
from collections.abc import Callable
from typing import Any, TypeVar
from urllib.parse import urlsplit

import click
import platformdirs

_LONGEST_LINE = 500
_Command = TypeVar("_Command", bound=Callable[..., Any])


def flag(name: str, text: str, *into: str, **options: Any) -> Callable[[_Command], _Command]:
    """Every flag is an environment variable too. `into` names the parameter, if it differs."""
    options.setdefault("envvar", "WHIST_" + name.removeprefix("--").replace("-", "_").upper())
    options.setdefault("show_default", True)
    return click.option(name, *into, help=text, show_envvar=True, **options)


def store_flag(text: str) -> Callable[[_Command], _Command]:
    return flag(
        "--store",
        text,
        metavar="PATH_OR_URL",
        default=lambda: str(platformdirs.user_data_path("short-whist", False) / "tables.db"),
        show_default="tables.db in the user's data directory",
    )


def seconds(text: str | float) -> float:
    value = float(text)
    if not 0 <= value < math.inf:
        raise click.BadParameter(f"{text} is not a number of seconds from 0 up")
    return value


def days(text: str | float) -> float:
    value = float(text)
    if not 0 < value < math.inf:
        raise click.BadParameter(f"{text} is not a number of days above 0")
    return value


def url(text: str) -> str:
    parts = urlsplit(text)
    plain = (
        text.isascii() and text.isprintable() and not set(text) & set(" ?#@") and len(text) < 300
    )
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0 or not plain:
        raise click.BadParameter(f"{text!r} is not an address like https://example.org/whist")
    return text.rstrip("/")


def host(text: str) -> str:
    """An IPv6 address may come in the brackets that it has in a link."""
    return text.strip().removeprefix("[").removesuffix("]")


def line(text: str) -> str | None:
    words = " ".join(text.split())
    if len(words) > _LONGEST_LINE:
        raise click.BadParameter(f"it has {len(words)} characters, and may have {_LONGEST_LINE}")
    words.encode()  # raises for bytes that the terminal's encoding couldn't read
    return words or None


def header(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9-]+", text):
        raise click.BadParameter(f"{text!r} is not a header's name, like Fly-Client-IP")
    return text


def network(text: str) -> ipaddress.IPv4Network | ipaddress.IPv6Network:
    return ipaddress.ip_network(text, strict=False)
