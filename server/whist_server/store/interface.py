"""What a store promises. All that is special to several nodes stays behind this."""

from collections.abc import Callable, Set
from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol

from msgspec import Struct

FORMAT = 1
# A game lasts at most 9 deals and a rubber 27, so this always covers this rubber and the last.
DEALS_KEPT = 64


class StoreError(Exception):
    """The store can't be used now. The text is fit for a log or a terminal."""


@dataclass(frozen=True, slots=True)
class StoreOptions:
    keep_seconds: float = 30 * 86400
    """A table that has gone unused for this long is deleted."""
    fsync: bool = False
    """Whether an append waits for the disk itself."""


class Write(Struct, gc=False):
    """Stored whole or not at all."""

    entry: bytes
    checkpoint: bytes | None = None
    """The table after this entry, which may replace all before it. A log's first write has one."""
    deal: tuple[int, bytes] | None = None
    """The number and the record of the deal that this entry ends."""


@dataclass(frozen=True, slots=True)
class Saved:
    checkpoint: bytes
    entries: list[bytes]
    """Those after the checkpoint."""
    used_at: float
    """About when the table was last in use, in Unix time."""


class Outcome(Enum):
    STORED = auto()
    OVERTAKEN = auto()
    """Another node wrote first. The follower has been brought up to date: decide again."""
    FAILED = auto()
    """If the write proves to have been stored after all, it reaches the follower as another's."""


class Follower(Protocol):
    """The copy of a table in this node's memory."""

    def restore(self, saved: Saved | None) -> None:
        """Replaces all that it knew: at opening, and when the log no longer continues its copy.

        None means that there is no such table.
        """

    def follow(self, entry: bytes) -> None:
        """The next entry, which it did not append itself."""

    def presence_changed(self) -> None:
        """`connected` or `leads` may have changed through another node."""


class Log(Protocol):
    """One table's log, open on this node. It knows the position that its follower has reached."""

    @property
    def connected(self) -> Set[str]:
        """The keys of the players who have a connection, on any live node."""

    @property
    def leads(self) -> bool:
        """Whether this node should think for the bots. Two that both do only waste the effort."""

    def announce(self, keys: Set[str]) -> None:
        """Says who is connected here. Other nodes learn of it no later than of the next append."""

    def append(self, write: Write | None, done: Callable[[Outcome], None]) -> None:
        """Appends if the log still ends at the follower's position. One call at a time.

        Without a write it only makes that check, so that a refusal or a snapshot never rests
        on an old copy. `done` is called once, from the event loop, never before this returns.
        """

    async def deal(self, number: int) -> bytes | None:
        """One of the last `DEALS_KEPT` records. Raises `StoreError`."""

    def close(self) -> None:
        """Called with no append under way. The follower hears nothing more."""


class Store(Protocol):
    @property
    def tables(self) -> int:
        """About how many tables are stored."""

    async def open(self, code: str, follower: Follower) -> Log:
        """Calls `follower.restore`, then returns. Raises `StoreError`.

        A node has one log of a table open at a time.
        """

    async def healthy(self) -> bool:
        """Whether an append would be stored now. Cheap enough to be asked often."""

    async def close(self) -> None: ...
