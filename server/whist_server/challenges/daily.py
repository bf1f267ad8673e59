"""The daily's dates, numbered from 1970. Each player has their own, by their time zone."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo
from zoneinfo import ZoneInfo

from .. import codes

_EPOCH = date(1970, 1, 1)


def today(now: float, zone: str | None) -> int:
    return (datetime.fromtimestamp(now, _zone(zone)).date() - _EPOCH).days


def starts_at(day: int, zone: str | None) -> int:
    return int(datetime.combine(_EPOCH + timedelta(day), time(), _zone(zone)).timestamp())


def written(day: int) -> str:
    return (_EPOCH + timedelta(day)).isoformat()


def number_of(text: str) -> int:
    return (date.fromisoformat(text) - _EPOCH).days


def code_of(secret: bytes, day: int) -> str:
    """Every node comes to the same code, and the first to append to its log draws the deals."""
    return codes.derived(secret, f"daily/{day}", codes.LENGTH)


def _zone(name: str | None) -> tzinfo:
    try:
        return ZoneInfo(name) if name else UTC
    except (LookupError, ValueError, OSError):  # it names no zone
        return UTC
