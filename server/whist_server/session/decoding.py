"""From a client's frame to a command that is well formed."""

import json

import msgspec

from whist_protocol import commands as c

from ..refusal import Refusal

_decode = msgspec.json.Decoder(c.Command).decode


def decode(frame: bytes | str | None) -> c.Command:
    """None stands for a binary frame."""
    if frame is None:
        raise Refusal("bad_message", "Send JSON in a text frame, not a binary one.")
    try:
        command: c.Command = _decode(frame)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Refusal("bad_message", f"That message can't be read: {_brief(error)}") from None
    except RecursionError:
        raise Refusal("bad_message", "That message is nested too deeply.") from None
    return command


def id_of(frame: bytes | str | None) -> str | int | None:
    """The `id` of a frame that `decode` refused, if it has one that can be sent back."""
    try:
        found = json.loads(frame or "")["id"]
        msgspec.json.encode(found)
    except (ValueError, LookupError, TypeError, RecursionError):
        return None
    return found if type(found) in (str, int) else None


def _brief(error: Exception) -> str:
    text = str(error)
    return text if len(text) <= 200 else f"{text[:120]}…{text[-60:]}"
