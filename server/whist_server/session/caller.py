"""Whoever is on a connection, as the handlers of commands know them."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from functools import partial
from typing import Any, Protocol, TypeVar, cast

import msgspec
from msgspec.structs import replace

from whist_protocol.answers import Answer, Error
from whist_protocol.commands import Command
from whist_protocol.events import Event
from whist_protocol.players import SignedOut

from ..clock import Clock
from ..codes import Key
from ..metrics import Metrics
from ..refusal import Refusal, not_allowed, unknown_key
from .inbox import Connection
from .limits import Address

frame: Callable[[Sequence[Answer | Event]], bytes] = msgspec.json.Encoder().encode


class Login(Protocol):
    """A connection's proof that it is a player. It lasts until the key is voided, anywhere."""

    @property
    def key(self) -> Key: ...

    @property
    def key_version(self) -> int: ...

    @property
    def portrait(self) -> str | None: ...

    async def catch_up(self) -> None:
        """Returns once any voiding that another node has stored has had its effect here."""

    def release(self) -> None: ...


class Attachment(Protocol):
    """What a connection is at or follows. Voiding a key ends them all, so none can be forgotten."""

    @property
    def is_exclusive(self) -> bool:
        """Whether the connection must leave it before going to a table."""

    def end(self, reason: str | None = None) -> None:
        """Takes itself off its caller. With a reason, the connection is told that it has left."""

    async def renew(self) -> None:
        """This very connection has changed its player's key."""


_Attached = TypeVar("_Attached", bound=Attachment)


class Caller:
    def __init__(
        self,
        connection: Connection,
        address: Address,
        cookie_key: str | None,
        clock: Clock,
        metrics: Metrics,
    ) -> None:
        self.connection, self.address, self.cookie_key = connection, address, cookie_key
        self._clock, self._metrics = clock, metrics
        self.login: Login | None = None
        self.active_at = clock.monotonic()
        self.attached: dict[type, Attachment] = {}
        self.on_close: list[Callable[[], None]] = []
        self._signed_out: str | None = None
        self._tasks: list[asyncio.Task[None]] = []

    # Where they are

    def get(self, kind: type[_Attached]) -> _Attached | None:
        return cast("_Attached | None", self.attached.get(kind))

    def detach(self, attachment: Attachment) -> bool:
        """Says whether it was still attached."""
        if self.attached.get(type(attachment)) is not attachment:
            return False
        del self.attached[type(attachment)]
        self.active_at = self._clock.monotonic()
        return True

    def require_no_table(self) -> None:
        if any(each.is_exclusive for each in self.attached.values()):
            raise Refusal("already_at_table", "Leave this table before you go to another.")

    # Who they are

    @property
    def player(self) -> str | None:
        return self.login.key.player if self.login else None

    def require_login(self) -> Login:
        if self.login:
            return self.login
        if self._signed_out:
            raise unknown_key(self._signed_out)
        raise not_allowed("no_hello", "Say `hello` first.")

    async def require_player(self) -> str:
        await self.player_if_any()
        return self.require_login().key.player

    async def player_if_any(self) -> str | None:
        if self.login:
            await self.login.catch_up()
        return self.player

    def sign_in(self, login: Login | None) -> None:
        """What was attached for another player ends without a word."""
        if self.player != (login and login.key.player):
            self.end_attachments()
        if self.login:
            self.login.release()
        self.login, self._signed_out = login, None

    def sign_out(self, why: str) -> None:
        """Their key has been voided from elsewhere."""
        self.send(SignedOut(why))
        self.end_attachments("left" if why == "erased" else "replaced")
        self.sign_in(None)
        self._signed_out = why

    def end_attachments(self, reason: str | None = None) -> None:
        while self.attached:
            next(iter(self.attached.values())).end(reason)

    # What they are told

    def send(self, answer: Answer, command_id: str | int | None = None) -> None:
        answer = answer if command_id is None else replace(answer, id=command_id)
        self.connection.send(frame([answer]))

    def refuse(self, refusal: Refusal, command_id: str | int | None) -> None:
        self._metrics.refusals.labels(refusal.code).inc()
        self.send(Error(refusal.code, refusal.message, command_id, refusal.reason, refusal.detail))

    def answer_later(
        self, question: Coroutine[None, None, Answer], command_id: str | int | None
    ) -> asyncio.Task[None]:
        """Later commands don't wait for it. It is dropped when the connection closes."""

        async def answer() -> None:
            try:
                self.send(await asking, command_id)
            except Refusal as refusal:
                self.refuse(refusal, command_id)

        def forget(_: object) -> None:
            asking.cancel()
            self._tasks.remove(task)

        asking = asyncio.create_task(question)
        self._tasks.append(task := asyncio.create_task(answer()))
        task.add_done_callback(forget)
        return task

    def close(self) -> None:
        self.end_attachments()
        self.sign_in(None)
        for task in self._tasks:
            task.cancel()
        for then in self.on_close:
            then()


class Submit(partial[None]):
    """A handler's reply that is called with `done`, so that a move needs no task."""


Reply = Answer | Command | Submit | None
"""What to answer with. The command itself passes it on to the feature below."""
Handler = Callable[[Caller, Any], Reply | Awaitable[Reply]]
Handlers = dict[type, Handler]
