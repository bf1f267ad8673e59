"""One log in memory. Every change to it takes the same road:

submit → decide → append → apply → `changed` → `reconcile`
"""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, Generic

import structlog
from msgspec import Struct, field

from ..clock import Clock
from ..refusal import Refusal, damaged, store_down
from ..store.interface import Log, Outcome, Saved, Store, StoreError, Write
from .codec import Codec, Entry, State
from .erasing import is_erasing

logger = structlog.get_logger()

Decide = Callable[[State], Entry | None]
"""It changes nothing, may raise a `Refusal`, and is run again if another node got in first."""
Done = Callable[[Refusal | None], None]

# A snapshot is due after this much, so that a log stays small and waking it cheap.
_LONGEST_TAIL, _LARGEST_TAIL = 200, 16_384
_OVERTAKEN, _FAILED = Outcome.OVERTAKEN, Outcome.FAILED  # an enum's members are slow to look up


class Move(Struct):
    decide: Decide[Any, Any]
    done: Done
    blank: Any
    may_be_idle: bool
    submitted_at: float
    decided_at: float = 0.0
    entry: Any = None
    write: Write | None = None
    refusal: Refusal | None = None
    erases: bool = field(default_factory=is_erasing)


class Replica(Generic[State, Entry]):
    log: Log

    def __init__(self, codec: Codec[State, Entry], code: str, store: Store, clock: Clock) -> None:
        self.codec, self.code, self._store, self.clock = codec, code, store, clock
        self.state: State | None = None
        self.is_open = self.is_damaged = self._stopped = False
        self._queue: list[Move] = []
        self._appending: Move | None = None
        self._tail = self._tail_bytes = self._holders = 0

    # For each kind to fill in

    @property
    def in_use(self) -> bool:
        return False

    def write_for(self, state: State, entry: Entry, snapshot_due: bool) -> Write:
        """Given the state before the entry, and whether the write must hold a snapshot."""
        raise NotImplementedError

    def changed(self, entry: Entry) -> None:
        """The state now includes this stored entry, our own or another node's."""

    def replaced(self, saved: Saved | None) -> None:
        """The state was loaded or lost, so no entry leads to it."""

    def reconcile(self, entry: Entry | None) -> None:
        """Starts whatever the state now calls for. It follows every move but an idle one."""

    def moved(self, move: Move, stored_at: float | None) -> None:
        """A move of this node's was stored and has had its effect or, with no time, has failed."""

    def presence_changed(self) -> None:
        """`log.connected` or `log.leads` may have changed through another node."""

    # The road of a move

    def submit(
        self,
        decide: Decide[State, Entry],
        done: Done,
        blank: State | None = None,
        may_be_idle: bool = False,
    ) -> None:
        """`blank` is decided on if there is no such log yet, which the entry then begins.

        A move that `may_be_idle` calls for nothing unless it has an entry. Without one, it may be
        done before this returns.
        """
        if self._stopped:
            asyncio.get_running_loop().call_soon(done, store_down())
            return
        self._queue.append(Move(decide, done, blank, may_be_idle, self.clock.monotonic()))
        if self.is_open and not self._appending:
            self._decide(self._queue.pop(0))

    def ask(self, decide: Decide[State, Entry], blank: State | None = None) -> Awaitable[State]:
        """Submits a move at once, and gives the state once it is stored."""
        answer: asyncio.Future[State] = asyncio.get_running_loop().create_future()

        def done(refusal: Refusal | None) -> None:
            if answer.cancelled():
                return
            if refusal or self.state is None:
                answer.set_exception(refusal or self.codec.unknown())
            else:
                answer.set_result(self.state)

        self.submit(decide, done, blank, may_be_idle=True)
        return answer

    def fresh(self) -> Awaitable[State]:
        """The state, once it is sure to hold all that any node has stored."""
        return self.ask(lambda _: None)

    def _decide(self, move: Move) -> None:
        self._appending, move.entry, move.write, move.refusal = move, None, None, None
        state = self.state
        try:
            due = self._tail >= _LONGEST_TAIL or self._tail_bytes > _LARGEST_TAIL
            if state is None:
                if self.is_damaged or move.blank is None:
                    raise damaged() if self.is_damaged else self.codec.unknown()
                state, due = move.blank, True
            move.entry = entry = move.decide(state)
            if entry is not None:
                move.write = self.write_for(state, entry, due)
                move.write.even_if_full = move.erases
        except Refusal as refusal:
            move.refusal = refusal.with_traceback(None)
        except Exception:
            logger.exception("move_failed", **self._names())
            move.refusal, move.may_be_idle = damaged(), False
            self.moved(move, None)
        if move.write or self.log.shared or self._queue or not move.may_be_idle:
            move.decided_at = self.clock.monotonic()
            self.log.append(move.write, self._appended)
        else:
            self._appending = None
            move.done(move.refusal)
            self._carry_on()

    def _appended(self, outcome: Outcome) -> None:
        move = self._appending
        if not self.is_open or move is None:
            return
        if outcome is _OVERTAKEN:
            self._decide(move)
            return
        if outcome is _FAILED:
            move.refusal, move.may_be_idle = store_down(), False
            self.moved(move, None)
        elif write := move.write:
            stored_at = self.clock.monotonic()
            if self.state is None:
                self.state = move.blank
            self._take(move.entry, len(write.entry))
            if write.snapshot:
                self._tail = self._tail_bytes = 0
            move.refusal = damaged() if self.is_damaged else None
            self.moved(move, stored_at)
        try:
            move.done(move.refusal)
        finally:
            self._appending = None
            if move.write or not move.may_be_idle:
                self.reconcile(move.entry)
            self._carry_on()

    def _take(self, entry: Entry, size: int) -> None:
        self._tail += 1
        self._tail_bytes += size
        try:
            assert self.state is not None
            self.state.apply(entry)
            self.changed(entry)
        except Exception:
            self._give_up()

    def _carry_on(self) -> None:
        if not self.is_open or self._appending:
            return
        if self._queue:
            self._decide(self._queue.pop(0))
        elif not (self._holders or self.in_use):
            self.stop()
            self.log.close()
            self._on_sleep()

    # Waking and sleeping

    def wake(self, on_sleep: Callable[[], object]) -> None:
        """Moves are taken at once, and decided when the log is open."""
        self._on_sleep, self._waking = on_sleep, asyncio.create_task(self._open())

    async def _open(self) -> None:
        try:
            self.log = await self._store.open(self.codec.kind, self.code, self)
        except StoreError as error:
            logger.error("table_unreadable", **self._names(), error=str(error))
            self.stop()
            self._on_sleep()
            for move in self._queue:
                move.done(store_down())
        else:
            self.is_open = True
            self.reconcile(None)
            self._carry_on()

    def hold(self) -> None:
        self._holders += 1

    def release(self) -> None:
        self._holders -= 1
        self._carry_on()

    def stop(self) -> None:
        """Does nothing more. Whoever next wakes the log puts right what was left undone."""
        self._stopped, self.is_open, self.state = True, False, None
        if self._waking is not asyncio.current_task():
            self._waking.cancel()

    # What the store tells its reader

    def restore(self, saved: Saved | None) -> None:
        self.state, self.is_damaged = None, False
        entries = saved.entries if saved else []
        self._tail, self._tail_bytes = len(entries), sum(map(len, entries))
        try:
            if saved:
                self.state, upgraded = self.codec.load(self.code, saved)
                if upgraded:  # the next write then replaces it whole, so no log mixes formats
                    self._tail = _LONGEST_TAIL
        except Exception:
            self._give_up()
        else:
            self.replaced(saved)

    def follow(self, entry: bytes) -> None:
        if self.state is None:
            return
        try:
            decoded = self.codec.read_entry(entry)
        except Exception:
            self._give_up()
        else:
            self._take(decoded, len(entry))
            self.reconcile(decoded)
            self._carry_on()

    def _give_up(self) -> None:
        logger.exception("table_damaged", **self._names())
        self.state, self.is_damaged = None, True
        self.replaced(None)

    def _names(self) -> dict[str, str]:
        return {self.codec.kind.name: self.code}
