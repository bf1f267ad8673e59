"""Decodes a server's frame one object at a time, so that a later server's news is not fatal."""

from collections.abc import Iterator

import msgspec

from whist_protocol.answers import Answer
from whist_protocol.events import Event


class Skipped(msgspec.Struct, frozen=True):
    """An event that this release can't read. Its number still counts."""

    seq: int


Message = Answer | Event | Skipped

_split = msgspec.json.Decoder(list[msgspec.Raw]).decode
_DECODERS = (msgspec.json.Decoder(Answer | Event).decode, msgspec.json.Decoder(Skipped).decode)
_UNREADABLE = (msgspec.DecodeError, RecursionError, UnicodeError)


def read_frame(frame: str | bytes) -> Iterator[Message]:
    try:
        objects = _split(frame)
    except _UNREADABLE:
        return
    for raw in objects:
        for decode in _DECODERS:
            try:
                message = decode(raw)
            except _UNREADABLE:
                continue
            yield message
            break
