"""A connection that follows a tournament, and is taken from table to table if it has entered."""

import asyncio
from collections.abc import Callable

from whist_protocol.answers import Answer, Left

from ..session.caller import Caller, frame
from ..tables.handlers.place import Place, sit_as_player
from ..tables.service.tables import Rooms


class Follower:
    def __init__(
        self, caller: Caller, player: str, code: str, on_end: Callable[["Follower"], None]
    ) -> None:
        self._caller, self.player, self.code, self._on_end = caller, player, code, on_end
        self.entered = False
        self.whole = False
        self.moving = asyncio.Lock()
        """Held on the way to a table, which no command of the connection's own has asked for."""
        self._last: dict[type, int] = {}

    @property
    def table(self) -> str | None:
        """The code of the table at which the connection is."""
        place = self._caller.get(Place)
        return place.room.code if place else None

    def tell(self, message: Answer) -> None:
        """Sends it, unless it is no news, or the follower is still on its way in."""
        data = frame([message])
        if self._caller.get(Follower) is self and self._last.get(type(message)) != hash(data):
            self._last[type(message)] = hash(data)
            self._caller.connection.send(data)

    def answered(self, message: Answer) -> None:
        self._last[type(message)] = hash(frame([message]))

    async def sit_at(self, rooms: Rooms, code: str) -> None:
        """With no `left` from the table before."""
        async with self.moving:
            if self.entered and self.table != code:
                await sit_as_player(self._caller, rooms[code])
                if not self.entered:
                    self.get_up()

    def get_up(self, reason: str | None = None) -> None:
        """From its table. It still follows."""
        if place := self._caller.get(Place):
            place.end(reason)

    # As its caller's attachment

    @property
    def is_exclusive(self) -> bool:
        return self.entered

    def end(self, reason: str | None = None) -> None:
        """An entrant keeps their place."""
        if self._caller.detach(self):
            if reason and (self.entered or not self.table):
                self._caller.send(Left(reason))
            if self.entered:
                self.get_up()
        self.entered = False
        self._on_end(self)

    async def renew(self) -> None:
        """Following needs no token."""
