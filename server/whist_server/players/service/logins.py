"""A player's log in memory, and all on this node that relies on their key.

The log stays open while anything does. So a key that is voided on any node ends here at once.
"""

from collections.abc import Callable

from ...clock import Clock
from ...codes import Key
from ...refusal import unknown_key, unless
from ...replica import Decide, Done, Replica
from ...store.interface import Saved, Store, Write
from ..log import PLAYER, write_for
from ..state.player import Entry, Player


class PlayerLog(Replica[Player, Entry]):
    def __init__(self, store: Store, clock: Clock, code: str) -> None:
        super().__init__(PLAYER, code, store, clock)
        self.reliances: dict[Reliance, None] = {}
        self._announced = False

    @property
    def is_looking(self) -> bool:
        """Whether a player with subscriptions has a page in view, on any node."""
        return bool(self.log.connected)

    def announce(self) -> None:
        looking = bool(self.state and self.state.subscriptions) and any(
            type(each) is KeyLogin and not each.hidden for each in self.reliances
        )
        if self.is_open and looking != self._announced:
            self._announced = looking
            self.log.announce({"looking": 1} if looking else {})

    def submit(
        self,
        decide: Decide[Player, Entry],
        done: Done,
        blank: Player | None = None,
        may_be_idle: bool = False,
    ) -> None:
        """An erased player takes no move, whoever asks."""

        def unless_erased(player: Player) -> Entry | None:
            if player.erased:
                raise unknown_key("erased")
            return decide(player)

        super().submit(unless_erased, done, blank, may_be_idle)

    def write_for(self, state: Player, entry: Entry, snapshot_due: bool) -> Write:
        return write_for(state, entry, snapshot_due, self.clock.age())

    def changed(self, entry: Entry) -> None:
        if entry.key or entry.erased:
            self._check_reliances()
        self.announce()

    def replaced(self, saved: Saved | None) -> None:
        if not self.is_damaged:
            self._check_reliances()
        self.announce()

    def _check_reliances(self) -> None:
        for reliance in list(self.reliances):
            reliance.check(self.state)


class Reliance:
    """Something that is good only while a key is: a connection's login, or a seat's token."""

    def __init__(self, log: PlayerLog, key_version: int, on_void: Callable[[str], None]) -> None:
        self.log, self.key_version, self.on_void = log, key_version, on_void
        log.hold()
        log.reliances[self] = None

    def check(self, player: Player | None) -> None:
        if self not in self.log.reliances:
            return
        if player is None or player.erased:
            self.on_void("erased")
        elif player.key_version != self.key_version:
            self.on_void("new_key")

    def release(self) -> None:
        if self in self.log.reliances:
            del self.log.reliances[self]
            self.log.announce()
            self.log.release()


class KeyLogin(Reliance):
    def __init__(self, log: PlayerLog, key: Key, on_void: Callable[[str], None]) -> None:
        player = log.state
        if player is None or player.erased or player.key_hash != key.hash:
            raise unknown_key("new_key" if player and not player.erased else "erased")
        super().__init__(log, player.key_version, on_void)
        self.key = key
        self.next_key: Key | None = None
        """The one that this connection has asked for, and which doesn't sign it out."""
        self.hidden = False
        log.announce()

    @property
    def portrait(self) -> str | None:
        return self.log.state.portrait if self.log.state else None

    def check(self, player: Player | None) -> None:
        if player and self.next_key and player.key_hash == self.next_key.hash:
            self.key, self.key_version, self.next_key = self.next_key, player.key_version, None
        super().check(player)

    async def catch_up(self) -> None:
        with unless("unknown_key"):
            await self.log.fresh()
