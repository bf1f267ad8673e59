"""One connection to Valkey: commands out, their answers and other nodes' news in, all in order."""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import Any

import structlog
from redis.asyncio.connection import Connection
from redis.exceptions import OutOfMemoryError, ResponseError

from ..interface import StoreError
from .address import Address
from .scripts import Command

logger = structlog.get_logger()

OnAnswer = Callable[[Any], None]
"""Gets the answer or a `StoreError`, after which the command may or may not have been run."""

_TICKS = 8


class Link:
    def __init__(
        self,
        address: Address,
        connection: Connection,
        name: bytes,
        on_news: Callable[[bytes], None],
        silence: float,
    ) -> None:
        """`connection` is subscribed to the channel of `name`. Once down, a link stays down."""
        self._address, self._connection, self._on_news = address, connection, on_news
        self.name, self.up = name, True
        self._fault: asyncio.Future[StoreError] = asyncio.get_running_loop().create_future()
        self._outbox: list[bytes] = []
        self._posted = asyncio.Event()
        self._waiting: deque[OnAnswer] = deque()
        self._silent_ticks = 0
        jobs = (self._write(), self._read(), self._watch(silence))
        self._tasks = [asyncio.create_task(job) for job in jobs]
        for task in self._tasks:
            task.add_done_callback(self._ended)

    def send(self, command: Command, on_answer: OnAnswer) -> None:
        """Only while up. All that is sent in one pass of the event loop shares a write."""
        self._outbox += self._connection.pack_command(*command)
        self._waiting.append(on_answer)
        self._posted.set()

    async def ask(self, command: Command, first: OnAnswer | None = None) -> Any:
        """`first` gets a good answer before any later news is heard."""
        if not self.up:
            raise StoreError(*self._fault.result().args)
        future = asyncio.get_running_loop().create_future()

        def answered(answer: object) -> None:
            if not future.done():
                future.set_result(answer)
            if first and not isinstance(answer, StoreError):
                first(answer)

        self.send(command, answered)
        if isinstance(answer := await future, StoreError):
            raise StoreError(*answer.args)
        return answer

    def drop(self, fault: StoreError) -> None:
        if not self.up:
            return
        self.up = False
        self._fault.set_result(fault)
        for task in self._tasks:
            task.cancel()
        while self._waiting:
            _deliver(self._waiting.popleft(), fault)

    async def closed(self) -> StoreError:
        """Waits until the link is down, lets go of its socket, and says why."""
        fault = await asyncio.shield(self._fault)
        await asyncio.wait(self._tasks)
        await self._connection.disconnect(nowait=True)
        return fault

    def _ended(self, task: asyncio.Task[None]) -> None:
        if not task.cancelled():
            self.drop(self._address.trouble(task.exception() or "the connection was closed"))

    async def _write(self) -> None:
        # The client would quietly connect again, without the subscription.
        while await self._posted.wait() and self._connection.is_connected:
            self._posted.clear()
            batch, self._outbox = b"".join(self._outbox), []
            await self._connection.send_packed_command(batch, check_health=False)

    async def _read(self) -> None:
        while self.up:
            try:
                answer: Any = await self._connection.read_response(push_request=True)
            except ResponseError as error:
                if _needs_new_connection(error):
                    raise
                answer = self._address.trouble(error)
            self._silent_ticks = 0
            # hiredis gives news as a subclass of list. No answer of ours starts with this word.
            if isinstance(answer, list) and answer[0] == b"message":
                _deliver(self._on_news, answer[2])
            elif self.up:
                _deliver(self._waiting.popleft(), answer)

    async def _watch(self, silence: float) -> None:
        """Counts ticks, not time, so that our own stall isn't taken for Valkey's."""
        while self._silent_ticks <= _TICKS:
            await asyncio.sleep(silence / _TICKS)
            self._silent_ticks += bool(self._waiting)
        raise TimeoutError


def _needs_new_connection(error: ResponseError) -> bool:
    """Valkey may be read-only or rid of our scripts. One that is full can still read and delete."""
    one_log = "WRONGTYPE" in str(error) or "user_script" in str(error)
    return not one_log and not isinstance(error, OutOfMemoryError)


def _deliver(callback: OnAnswer, answer: object) -> None:
    try:
        callback(answer)
    except Exception:  # the other logs must still be told
        logger.exception("table_failed")
