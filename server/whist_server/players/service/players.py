"""A node's players: their logs, and the seats that those list."""

from collections.abc import Awaitable, Callable
from functools import partial

from ...clock import Clock
from ...config import Config
from ...refusal import unless
from ...replica import Decide, Registry
from ...store.interface import Kind, Store
from ...tables.decide import seating
from ...tables.service.tables import Rooms
from ...tables.summary import Summary
from .. import decide
from ..log import PLAYER
from ..state.player import Entry, Player
from .logins import PlayerLog, Reliance

_SITTING_DOWN_SECONDS = 60


class Players:
    def __init__(self, store: Store, config: Config, clock: Clock, rooms: Rooms) -> None:
        self._config, self._clock, self._rooms = config, clock, rooms
        self.logs = Registry[Player, PlayerLog](
            PLAYER, store, clock, partial(PlayerLog, store, clock)
        )
        self.on_crowded: list[Callable[[str], object]] = []
        """Each hears of a player whose mentions have grown enough to be pruned."""

    async def ask(self, player_id: str, move: Decide[Player, Entry]) -> Player:
        player = await self.logs[player_id].ask(move)
        for subscriber in self.on_crowded if decide.needs_pruning(player) else ():
            subscriber(player_id)
        return player

    async def tell(self, player_id: str, move: Decide[Player, Entry]) -> bool:
        """For news, which one player's erased or damaged log must not hold up for the rest."""
        with unless("unknown_key", "table_damaged"):
            await self.ask(player_id, move)
            return True
        return False

    def will_mention(self, player_id: str, kind: Kind, code: str) -> Awaitable[Player]:
        """Comes before a player's name or id is written to any other log."""
        return self.ask(player_id, partial(decide.mention, mentions=[(kind.name, code)]))

    async def vouch(
        self, player: str, key_version: int, on_void: Callable[[str], None]
    ) -> Callable[[], None] | None:
        with unless("unknown_key"), self.logs.held(player) as log:
            if (
                (await log.fresh()).key_version == key_version
                and log.state
                and not log.state.erased
            ):
                return Reliance(log, key_version, on_void).release
        return None

    async def will_sit(self, player: str, code: str, finished: int) -> None:
        """Past the limit, the player gives up the seat that they have left alone the longest."""
        now, age, most = self._clock.wall(), self._clock.age(), self._config.max_seats_per_player
        move = partial(decide.will_sit, code=code, finished=finished, now=int(now), age=age)
        if len((await self.ask(player, move)).seats) <= most:
            return
        state, seated = await self.seats(player)
        others = [each for each in state.seats if each != code]
        others.sort(key=lambda each: (each in seated, state.visits[each].at))
        for old in others[: max(0, len(others) + 1 - most)]:
            await self._rooms.step(old, partial(seating.give_up, player=player))
            await self.ask(player, lambda _, old=old: Entry(seats={old: None}))  # type: ignore[misc]

    async def seats(self, player_id: str) -> tuple[Player, dict[str, Summary]]:
        """The tables that hold the player's seat, once their finished deals are in the record."""
        with self.logs.held(player_id) as log:
            seated, gone, settled = {}, {}, self._clock.age() - _SITTING_DOWN_SECONDS
            seats = dict((await log.fresh()).seats)
            for code, table in (await self._rooms.summaries(list(seats))).items():
                if table and player_id in table.places:
                    seated[code] = table
                elif seats[code] < settled:
                    gone[code] = seats[code]
            return await log.ask(partial(decide.has_no_seat, seen=gone)), seated
