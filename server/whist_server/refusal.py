"""The one way to say no."""

from collections.abc import Iterator
from contextlib import contextmanager


class Refusal(Exception):
    """Becomes an `error` message. Whoever raises it has changed nothing."""

    def __init__(
        self, code: str, message: str, reason: str | None = None, detail: str | None = None
    ) -> None:
        super().__init__(message)
        self.code, self.message, self.reason, self.detail = code, message, reason, detail


def require(objection: Refusal | None) -> None:
    """Raises a copy of what a permission returned, if it returned anything."""
    if objection:
        raise Refusal(objection.code, objection.message, objection.reason)


@contextmanager
def unless(*causes: str) -> Iterator[None]:
    """Passes over a step that is refused with one of these codes or reasons."""
    try:
        yield
    except Refusal as refusal:
        if refusal.code not in causes and refusal.reason not in causes:
            raise


def not_allowed(reason: str, message: str) -> Refusal:
    return Refusal("not_allowed", message, reason)


# These are about the server, and not about the move.


def unknown_table() -> Refusal:
    return Refusal("unknown_table", "There is no such table. Check the link, or start a new game.")


def unknown_tournament() -> Refusal:
    return Refusal("unknown_table", "There is no such drive or challenge. Check the link.")


def unknown_key(detail: str | None = None) -> Refusal:
    return Refusal("bad_token", "This server knows no player by that key.", "unknown_key", detail)


def store_down() -> Refusal:
    return Refusal("unavailable", "The server can't save moves just now. Try again.", "store_down")


def damaged() -> Refusal:
    return Refusal("unavailable", "The server can't make sense of this table.", "table_damaged")


def busy() -> Refusal:
    return Refusal("unavailable", "The server is too busy for that just now. Try again.", "busy")
