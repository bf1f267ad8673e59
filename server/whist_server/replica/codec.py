"""How one kind of log is read back from the store. Everything is stored as JSON."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from typing import Any, Generic, Protocol, TypeVar

import msgspec

from ..refusal import Refusal, damaged, store_down
from ..store.interface import Kind, Saved, Store, StoreError


class Foldable(Protocol):
    def apply(self, entry: Any) -> None:
        """Runs no rule, so that a later release can't rescore what is stored."""


State = TypeVar("State", bound=Foldable)
Entry = TypeVar("Entry")
_Record = TypeVar("_Record")

encode = msgspec.json.Encoder().encode
_decoder: Callable[[Any], msgspec.json.Decoder[Any]] = cache(msgspec.json.Decoder)


class Codec(Generic[State, Entry]):
    def __init__(
        self,
        kind: Kind,
        state_type: Any,
        entry_type: Any,
        unknown: Callable[[], Refusal],
        upgrade: Callable[[str, Saved], State] | None = None,
    ) -> None:
        """`unknown` is what to say when there is no such log.

        `upgrade` reads a log of an earlier format, which lacks a field that the state requires.
        """
        self.kind, self.unknown, self._upgrade = kind, unknown, upgrade
        self.read_snapshot: Callable[[bytes], State] = _decoder(state_type).decode
        self.read_entry: Callable[[bytes], Entry] = _decoder(entry_type).decode

    def load(self, code: str, saved: Saved) -> tuple[State, bool]:
        """The state, and whether it had to be upgraded."""
        try:
            state = self.read_snapshot(saved.snapshot)
        except msgspec.ValidationError:
            if self._upgrade is None or "format" in msgspec.json.decode(saved.snapshot):
                raise
            return self._upgrade(code, saved), True
        for entry in saved.entries:
            state.apply(self.read_entry(entry))
        return state, False


@lru_cache(maxsize=256)
def _lately_read(decode: Callable[[bytes], Any], record: bytes) -> Any:
    """A deal that has just ended is read nine times, from its table and its players' records."""
    return decode(record)


async def read_records(
    store: Store,
    kind: Kind,
    keys: Sequence[tuple[str, str]],
    record_type: type[_Record],
    *,
    shared: bool = False,
) -> list[_Record | None]:
    """For each log's code and record's key. Those that are `shared` must never be changed."""
    decode: Callable[[bytes], _Record] = _decoder(record_type).decode
    if shared:
        decode = partial(_lately_read, decode)
    try:
        found = await store.read_records(kind, keys) if keys else []
        return [None if each is None else decode(each) for each in found]
    except StoreError:
        raise store_down() from None
    except ValueError:
        raise damaged() from None
