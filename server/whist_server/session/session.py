"""One connection: reads its commands, and gives each to the handlers for its type."""

import asyncio
from collections.abc import Awaitable, Iterable, Iterator, Mapping, Sequence
from inspect import isawaitable
from typing import cast, get_args

import structlog

from whist_protocol import commands as c
from whist_protocol.answers import Answer, Pong
from whist_protocol.open_tables import About

from ..clock import Clock
from ..config import Config
from ..rates import TOO_FAST, Bucket
from ..refusal import Refusal, busy, store_down
from ..store.interface import StoreError
from . import decoding
from .caller import Caller, Handler, Handlers, Reply, Submit
from .inbox import Frame, Inbox

logger = structlog.get_logger()

Routes = Mapping[type, Sequence[Handler]]
# A card earns back its own message and some more (a hint, `ready`), so play is never too fast.
_EARNED_BY_A_CARD = 4


def routes(features: Iterable[Handlers], config: Config) -> Routes:
    """For each command, the features that handle it, in the order given."""
    about = About(config.listing, config.contact, config.what_is_stored)
    own: Handlers = {c.Ping: lambda *_: Pong(), c.AskAbout: lambda *_: about}
    features = [own, *features]
    found = {kind: [f[kind] for f in features if kind in f] for kind in get_args(c.Command)}
    if missing := [kind.__name__ for kind, handlers in found.items() if not handlers]:
        raise LookupError(f"no feature handles {', '.join(missing)}")
    return found


class Session:
    def __init__(self, caller: Caller, routes: Routes, config: Config, clock: Clock) -> None:
        self.caller, self._routes, self._config, self._clock = caller, routes, config, clock
        self._inbox = Inbox(caller.connection, self._handle)
        self.receive = self._inbox.put
        self._messages = Bucket(config.messages, config, clock)
        self._command: c.Command | None = None
        self._refused_for_speed = 0

    @property
    def is_idle(self) -> bool:
        waited = self._clock.monotonic() - self.caller.active_at
        return not self.caller.attached and waited > self._config.unseated

    def close(self) -> None:
        """The connection has gone. What it sent before that still takes effect."""
        self._inbox.close(self.caller.close)

    def _handle(self, data: Frame) -> None:
        """It ends, now or later, in one call of `_done`."""
        self._command = None
        try:
            self._messages.take(TOO_FAST)
            self._command = command = decoding.decode(data)
            self._dispatch(command, iter(self._routes[type(command)]))
        except Exception as error:
            self._refuse(error, self._command.id if self._command else decoding.id_of(data))

    def _dispatch(self, command: c.Command, handlers: Iterator[Handler]) -> None:
        reply = next(handlers)(self.caller, command)
        if type(reply) is Submit:
            reply(self._done)
        elif isawaitable(reply):
            self._task = asyncio.create_task(self._await(command, handlers, reply))
        else:
            self._reply(command, handlers, reply)

    async def _await(
        self, command: c.Command, handlers: Iterator[Handler], reply: Awaitable[Reply]
    ) -> None:
        try:
            self._reply(command, handlers, await reply)
        except Exception as error:
            self._refuse(error, command.id)

    def _reply(self, command: c.Command, handlers: Iterator[Handler], reply: Reply) -> None:
        if reply is command:
            self._dispatch(command, handlers)
        elif type(reply) is Submit:
            reply(self._done)
        else:
            if reply:
                self.caller.send(cast(Answer, reply), command.id)
            self._done(None)

    def _done(self, refusal: Refusal | None) -> None:
        command = self._command
        if refusal:
            self._refuse(refusal, command.id if command else None)
            return
        if type(command) is c.PlayCard:
            self._messages.give(_EARNED_BY_A_CARD)
        elif type(command) is not c.Ping:
            self.caller.active_at = self._clock.monotonic()
        self._inbox.next()

    def _refuse(self, error: Exception, command_id: str | int | None) -> None:
        if isinstance(error, Refusal):
            refusal = error
        elif isinstance(error, StoreError):
            refusal = store_down()
        else:
            logger.exception("command_failed")
            refusal = busy()
        if refusal.code in ("unknown_table", "bad_token"):
            try:
                self.caller.address.count_wrong_guess()
            except Refusal as limit:
                refusal = limit
        self.caller.refuse(refusal, command_id)
        if refusal.code == "rate_limited":
            self._refused_for_speed += 1
            if self._refused_for_speed % 100 == 0:  # even refusing a flood must stay cheap
                asyncio.get_running_loop().call_later(0.1, self._inbox.next)
                return
        self._inbox.next()
