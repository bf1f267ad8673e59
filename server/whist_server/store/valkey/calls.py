"""The arguments that a table's scripts take."""

from collections.abc import Set

from ..interface import Write
from . import keys, scripts
from .link import Word, call
from .node import Node

Command = tuple[Word, ...]


class Calls:
    __slots__ = ("_code", "_keys", "_node")

    def __init__(self, node: Node, code: str) -> None:
        self._node, self._code, self._keys = node, code.encode(), keys.keys_of(code)

    def sync(self, here: Set[str], position: int, mark: bytes) -> Command:
        line = b" ".join([self._node.link.name, *sorted(key.encode() for key in here)])
        return self._attending(scripts.SYNC, line, position, mark)

    def leave(self) -> Command:
        return self._attending(scripts.LEAVE)

    def check(self, stamp: bytes, last_mark: bytes) -> Command:
        who = (self._code, self._node.link.name)
        return call(scripts.APPEND, self._keys[:2], *who, stamp, last_mark)

    def append(self, stamp: bytes, last_mark: bytes, mark: bytes, write: Write) -> Command:
        who = (self._code, self._node.link.name)
        words = (*who, stamp, last_mark, mark, write.entry)
        if not write.checkpoint and not write.deal:
            return call(scripts.APPEND, self._keys[:2], *words)
        more: Command = (self._node.keep_ms, write.checkpoint or b"", *(write.deal or ()))
        return call(scripts.APPEND, (*self._keys, keys.TABLES), *words, *more)

    def deal(self, number: int) -> Command:
        return (b"HGET", self._keys.deals, number)

    def _attending(self, script: scripts.Script, *more: Word) -> Command:
        node, names = self._node, (*self._keys, keys.TABLES, keys.LEASES)
        return call(script, names, self._code, node.link.name, node.keep_ms, node.lease_ms, *more)
