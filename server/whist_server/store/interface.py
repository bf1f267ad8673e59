"""What a store promises: event logs, keyed records beside them, an ordered index and a clock.

It handles bytes and knows nothing of whist. A log is named by its kind and its code. Whatever is
awaited here may raise `StoreError`.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from math import inf
from typing import NamedTuple, Protocol

from msgspec import Struct

FORMAT = 3
# What one call of `make_room` deletes, at most.
FREED_AT_ONCE = 8

_CODE = re.compile(r"[A-Za-z0-9-]+")


class StoreError(Exception):
    """The store can't be used now. The text is fit for a log or a terminal."""


class StoreTaken(StoreError):
    """A server has this SQLite file open."""


@dataclass(frozen=True, slots=True)
class Kind:
    """A kind of log, and the policy for it. Each kind has its own codes and its own count."""

    name: str
    prefix: str
    """Comes before the code in the name that a log is stored under."""
    keep: float | None = None
    """Seconds unused until a log is deleted; None for `StoreOptions.keep_seconds`."""
    opening_renews: bool = True
    """If not, only an append or a connection counts as a use."""
    scrub_deleted: bool = True
    """Whether what `Store.delete` deletes must soon be gone from the files too."""

    def name_of(self, code: str) -> str:
        """A code has only ASCII letters, digits and `-`."""
        if not _CODE.fullmatch(code):
            raise ValueError(f"{code!r} can't be a log's code")
        return self.prefix + code


@dataclass(frozen=True, slots=True)
class StoreOptions:
    kinds: Sequence[Kind]
    keep_seconds: float = 30 * 86400
    """For the kinds that have no time of their own. A log that is open is never unused."""
    fsync: bool = False
    """Whether an append waits for the disk itself."""
    visiting: bool = False
    """For a command beside the servers: it makes no store, migrates none, and ages nothing."""

    def keep(self, kind: Kind) -> float:
        return self.keep_seconds if kind.keep is None else kind.keep


class Write(Struct, gc=False):
    """Stored whole or not at all."""

    entry: bytes
    snapshot: bytes | None = None
    """The state after this entry, which replaces all before it. A log's first write has one."""
    records: Mapping[str, bytes | None] | None = None
    """Each replaces the record under its key, and lasts as long as the log. None deletes."""
    index: Mapping[str, tuple[float, bytes] | None] | None = None
    """By an index's name, the log's rank and value there from now on. None takes it out."""
    keep: float | None = None
    """With a snapshot, and until the next: the log's own seconds, in place of its kind's."""
    expendable: bool = False
    """With a snapshot, and until the next: whether `Store.make_room` may delete the log."""
    scrub: bool = False
    """With a snapshot: all that this write replaces must soon be gone from the files too."""
    even_if_full: bool = False
    """For a step of an erasure, which frees more than it takes. So is any write that scrubs."""


@dataclass(frozen=True, slots=True)
class Saved:
    snapshot: bytes
    entries: list[bytes]
    """Those after the snapshot."""
    used_at: float
    """About when the log was last in use, by `Store.now`."""


class Indexed(NamedTuple):
    kind: Kind
    code: str
    value: bytes


@dataclass(frozen=True, slots=True)
class Size:
    taken: int
    """Bytes of SQLite's files, or of Valkey's memory."""
    reusable: int = 0
    """How many of them hold nothing now."""


class Outcome(Enum):
    STORED = auto()
    OVERTAKEN = auto()
    """Another node wrote first, or the log was deleted. The reader knows: decide again."""
    FAILED = auto()
    """If the write proves to have been stored after all, it reaches the reader as another's."""


class LogReader(Protocol):
    """The copy of a log in this node's memory."""

    def restore(self, saved: Saved | None) -> None:
        """Replaces all that it knew: at opening, and when the log no longer continues its copy.

        None means that there is no such log, or none any more.
        """

    def follow(self, entry: bytes) -> None:
        """The next entry, which it did not append itself."""

    def presence_changed(self) -> None:
        """`connected` or `leads` may have changed through another node."""


class Log(Protocol):
    """One log, open on this node. It knows the position that its reader has reached."""

    @property
    def connected(self) -> Mapping[str, int]:
        """How many connections each id has, over all live nodes. No count is 0."""

    @property
    def leads(self) -> bool:
        """Whether this node should do the log's own work. Two that both do only waste effort."""

    @property
    def shared(self) -> bool:
        """Whether another node may write to it. If not, the reader's copy is never old."""

    def announce(self, connected: Mapping[str, int]) -> None:
        """Says who is connected here. Other nodes learn of it no later than of the next append."""

    def append(self, write: Write | None, done: Callable[[Outcome], None]) -> None:
        """Appends if the log still ends at the reader's position. One call at a time.

        Without a write it only makes that check, so that no answer rests on an old copy. `done`
        is called once, from the event loop, never before this returns.
        """

    def close(self) -> None:
        """Called with no append under way. The reader hears nothing more."""


class Store(Protocol):
    @property
    def secret(self) -> bytes:
        """32 random bytes, made once for each store and kept in it."""

    def now(self) -> float:
        """The store's clock, in seconds. It costs nothing.

        It runs only while some server does, follows no jump of any machine's clock, and never
        goes back while this store is open. Nodes agree on it to a second or so.
        """

    def count(self, kind: Kind) -> int:
        """About how many logs are stored. It costs nothing."""

    async def open(self, kind: Kind, code: str, reader: LogReader) -> Log:
        """Calls `reader.restore`, then returns. A node has a log open only once at a time."""

    async def read(self, kind: Kind, code: str) -> Saved | None:
        """As fresh as any acknowledged write. No read opens the log or renews it."""

    async def read_records(self, kind: Kind, keys: Sequence[tuple[str, str]]) -> list[bytes | None]:
        """For each log's code and record's key, in one trip."""

    async def read_index(self, name: str, most: int, up_to: float = inf) -> list[Indexed]:
        """The lowest ranks first. The cost depends only on how many are returned."""

    async def existing(self, kind: Kind, codes: Sequence[str]) -> set[str]:
        """Those of the codes that have a log."""

    async def codes(self, kind: Kind) -> list[str]:
        """Of every stored log, sorted. It is for the operator's commands."""

    async def in_use(self, kind: Kind) -> list[str]:
        """The codes of the stored logs that are open on any live node, sorted."""

    async def delete(self, kind: Kind, code: str) -> None:
        """Deletes a log, if there is one, with its records and its places in the indexes.

        Wherever it is open, its reader gets `restore(None)`: on this node, before this returns.
        An append under way is either stored and deleted with it, or overtaken.
        """

    async def make_room(self, kind: Kind) -> bool:
        """Deletes a few expendable logs that are open nowhere, the longest unused first.

        Says whether there were any. `count` shows it at once.
        """

    async def size(self) -> Size: ...

    async def healthy(self) -> bool:
        """Whether an append would be stored now. Cheap enough to be asked often."""

    async def close(self) -> None: ...
