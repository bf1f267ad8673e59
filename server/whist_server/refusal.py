"""The one way to say no."""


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


class unless:
    """Passes over a step that is refused with one of these codes or reasons."""

    def __init__(self, *causes: str) -> None:
        self._causes = causes

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: object, _traceback: object) -> bool:
        causes = self._causes
        return isinstance(error, Refusal) and (error.code in causes or error.reason in causes)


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
