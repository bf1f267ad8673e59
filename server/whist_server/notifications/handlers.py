"""`push_key`, `subscribe`, `unsubscribe` and `visibility`."""

from collections.abc import Awaitable, Callable
from functools import partial

from whist_protocol import notifications as n
from whist_protocol.players import Me

from ..players.service.logins import KeyLogin
from ..players.service.players import Players
from ..rates import TOO_FAST
from ..refusal import not_allowed
from ..session.caller import Caller, Handlers
from . import decide
from .service.calls import Sender

_COST = 5  # for rewriting the player's snapshot


class NotificationCommands:
    def __init__(
        self, players: Players, sender: Sender | None, me: Callable[[Caller], Awaitable[Me]]
    ) -> None:
        self._players, self._sender, self._me = players, sender, me
        self.handlers: Handlers = {
            n.AskPushKey: self._key,
            n.Subscribe: self._subscribe,
            n.Unsubscribe: self._unsubscribe,
            n.Visibility: self._visibility,
        }

    def _require_sender(self) -> Sender:
        if self._sender is None:
            raise not_allowed("no_push", "This server sends no notifications.")
        return self._sender

    async def _key(self, caller: Caller, _: n.AskPushKey) -> n.PushKey:
        await caller.require_player()
        return n.PushKey(await self._require_sender().public_key())

    async def _subscribe(self, caller: Caller, command: n.Subscribe) -> Me:
        player = await caller.require_player()
        self._require_sender()
        caller.address.questions.take(TOO_FAST, tokens=_COST)
        version = caller.require_login().key_version
        subscribe = partial(decide.subscribe, command=command, key_version=version)
        await self._players.ask(player, subscribe)
        return await self._me(caller)

    async def _unsubscribe(self, caller: Caller, command: n.Unsubscribe) -> Me:
        player = await caller.require_player()
        caller.address.questions.take(TOO_FAST)
        await self._players.ask(player, partial(decide.unsubscribe, endpoint=command.endpoint))
        return await self._me(caller)

    async def _visibility(self, caller: Caller, command: n.Visibility) -> None:
        await caller.require_player()
        login = caller.login
        assert isinstance(login, KeyLogin)
        login.hidden = command.hidden
        login.log.announce()
