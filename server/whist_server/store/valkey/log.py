"""One log on one node. It has one script under way at a time: a sync or an append."""

import asyncio
import secrets
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import structlog

from ..interface import Kind, LogReader, Outcome, Saved, StoreError, Write
from . import scripts
from .node import Node, milliseconds
from .roster import Roster, roster_line
from .scripts import Command, Word

logger = structlog.get_logger()

_NOBODY = Roster(b"", b"")


@dataclass(slots=True)
class _Append:
    write: Write | None
    done: Callable[[Outcome], None]
    outdated: bool = False
    """The reader has learnt something since it decided on this."""
    mark: bytes = b""
    """Random, so that it tells this entry from any other that was ever at its position."""
    doubt: asyncio.TimerHandle | None = None
    """Runs once the answer has been lost."""


def parse_loaded(kind: bytes, *found: Any) -> tuple[int, bytes, Saved | None]:
    """Reads the answer of `lua.LOAD`: the last entry's position and mark, and what is saved."""
    if kind != b"all":
        return 0, b"", None
    position, mark, used_ms, snapshot, entries = found
    return position, mark, Saved(snapshot, entries, used_ms / 1000)


class ValkeyLog:
    shared = True

    def __init__(
        self, node: Node, kind: Kind, code: str, reader: LogReader, logs: dict[str, "ValkeyLog"]
    ) -> None:
        self._node, self._kind, self._reader, self._open_logs = node, kind, reader, logs
        self.name = kind.name_of(code)
        self._position, self._mark = 0, b""
        self._roster = _NOBODY
        self._here: Mapping[str, int] = {}
        self.leads = False
        self._append: _Append | None = None
        self._busy, self._open = True, False
        self._sync_due = self._syncing = False
        self._renew = kind.opening_renews
        """Whether this opening counts as a use."""

    # What the reader calls

    async def open(self) -> None:
        link = self._node.link
        roster, lacking = await link.ask(self._sync_command())
        self._roster = Roster(roster, link.name)
        self.leads = self._roster.leader(self._node.quiet) == link.name
        self._restore(*lacking)
        self._busy, self._open = False, True
        self._step()

    @property
    def connected(self) -> Mapping[str, int]:
        elsewhere = self._roster.elsewhere
        return elsewhere + Counter(self._here) if elsewhere else self._here

    def announce(self, connected: Mapping[str, int]) -> None:
        if connected != self._here:
            self._here, self._renew = dict(connected), True
            self.catch_up()

    def append(self, write: Write | None, done: Callable[[Outcome], None]) -> None:
        if self._node.link.up:
            self._append = _Append(write, done)
            self._step()
        else:
            asyncio.get_running_loop().call_soon(done, Outcome.FAILED)

    def close(self) -> None:
        self._open = False
        del self._open_logs[self.name]
        if self._node.link.up:
            self._node.link.send(scripts.LEAVE(*self._use()), lambda _: None)

    # What the store calls

    def catch_up(self) -> None:
        self._sync_due = True
        self._step()

    def review(self) -> None:
        """After each beat, which tells who has died or gone quiet."""
        nodes = self._roster.nodes
        if not self._open or not (self._sync_due or len(nodes) > 1):
            return
        if self._sync_due or not self._node.alive.issuperset(nodes):
            self.catch_up()
        elif self._take_roster(self._roster):
            self._reader.presence_changed()

    def hear(self, kind: bytes, body: bytes) -> None:
        if not self._open:  # `open` has yet to return
            self._sync_due = True
        elif kind == b"gone":
            if self._position:
                self._restore(b"none")
        elif self._syncing:  # its answer comes after this news, and includes it
            pass
        elif kind == b"roster":
            if self._take_roster(Roster(body, self._node.link.name)):
                self._reader.presence_changed()
        else:
            previous, mark, entry = body.split(b" ", 2)
            if self._position and previous == self._mark:
                self._follow(mark, entry)
            else:
                self.catch_up()

    # Talking to Valkey

    def _step(self) -> None:
        link, append = self._node.link, self._append
        if self._busy or not self._open or not link.up:
            return
        if self._sync_due:
            self._busy = self._syncing = True
            link.send(self._sync_command(), self._synced)
        elif append and append.outdated:
            self._finish(Outcome.OVERTAKEN)
        elif append:
            self._busy = True
            link.send(self._append_command(append), self._appended)

    def _appended(self, answer: int | StoreError) -> None:
        append, self._busy = self._append, False
        assert append
        if answer == 1:
            self._stored(append)
        elif answer == 0:
            self._sync_due |= not append.outdated  # usually the winner's news has come already
        else:
            self._sync_due = True
            if append.write:
                loop, wait = asyncio.get_running_loop(), self._node.timings.doubt
                append.doubt = loop.call_later(wait, self._finish, Outcome.FAILED)
            else:
                self._finish(Outcome.FAILED)
        self._step()

    def _synced(self, answer: list[Any] | StoreError) -> None:
        self._syncing = False
        if isinstance(answer, StoreError):
            self._busy, self._sync_due = False, True
            if self._append and not self._append.doubt:
                if self._node.link.up:
                    logger.error("table_unwritable", table=self.name, error=str(answer))
                self._finish(Outcome.FAILED)
            return
        if not self._open:
            return
        try:
            roster, (kind, *rest) = answer
            changed = self._take_roster(Roster(roster, self._node.link.name))
            more = rest[0] if kind == b"more" else []
            if (append := self._append) and append.doubt:
                if more and more[0][0] == append.mark:
                    del more[0]
                    self._stored(append)
                else:  # after a restore there is no telling, so it must not be decided again
                    self._finish(Outcome.FAILED)
            for mark, entry in more:
                if self._open:
                    self._follow(mark, entry)
            if self._open and (kind == b"all" or (kind == b"none" and self._position)):
                if self._position:
                    logger.warning("table_reloaded", table=self.name)
                self._restore(kind, *rest)
            if changed and self._open:
                self._reader.presence_changed()
        finally:
            self._busy = False
            self._step()

    def _sync_command(self) -> Command:
        self._sync_due = False
        line = roster_line(self._node.link.name, self._here)
        return scripts.SYNC(*self._use(), line, self._position, self._mark)

    def _use(self) -> Command:
        return self.name, self._node.link.name, self._node.now_ms(), int(self._renew)

    def _append_command(self, append: _Append) -> Command:
        expected = (self.name, self._node.link.name, self._roster.stamp, self._mark)
        if (write := append.write) is None:
            return scripts.APPEND_EVEN_IF_FULL(*expected)
        append.mark = secrets.token_hex(6).encode()
        script = (
            scripts.APPEND_EVEN_IF_FULL if write.scrub or write.even_if_full else scripts.APPEND
        )
        if write.snapshot is None and not write.records and not write.index:
            return script(*expected, append.mark, write.entry)
        more: list[Word] = [int(write.snapshot is not None), write.snapshot or b""]
        more += int(write.scrub), self._kind.name, self._node.now_ms()
        more += b"" if write.keep is None else milliseconds(write.keep), int(write.expendable)
        for key, record in (write.records or {}).items():
            more += ("no record", key, 0, b"") if record is None else ("record", key, 0, record)
        for index, place in (write.index or {}).items():
            more += ("no rank", index, 0, b"") if place is None else ("rank", index, *place)
        return script(*expected, append.mark, write.entry, *more)

    # Telling the reader

    def _stored(self, append: _Append) -> None:
        if append.write:
            self._node.counts[self._kind.name] += not self._position
            self._renew = True
            self._position, self._mark = self._position + 1, append.mark
        self._finish(Outcome.STORED)

    def _finish(self, outcome: Outcome) -> None:
        append, self._append = self._append, None
        assert append
        if append.doubt:
            append.doubt.cancel()
        try:
            append.done(outcome)
        except Exception:  # the log must still go on
            logger.exception("table_failed", table=self.name)

    def _follow(self, mark: bytes, entry: bytes) -> None:
        self._position, self._mark = self._position + 1, mark
        self._outdate()
        self._reader.follow(entry)

    def _restore(self, kind: bytes, *found: Any) -> None:
        self._position, self._mark, saved = parse_loaded(kind, *found)
        self._outdate()
        self._reader.restore(saved)

    def _take_roster(self, roster: Roster) -> bool:
        """Whether it makes a difference to the reader."""
        others_changed, led = roster.elsewhere != self._roster.elsewhere, self.leads
        self._roster = roster
        self.leads = roster.leader(self._node.quiet) == self._node.link.name
        if others_changed:
            self._outdate()
        return others_changed or self.leads != led

    def _outdate(self) -> None:
        if self._append:
            self._append.outdated = True
