"""Carries a player's new name, new key or erasure to every log that mentions them."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Protocol

from ... import kinds
from ...clock import Clock
from ...refusal import unless
from ...replica import DUE, Backlog, Registry, Replica, encode
from ...replica.erasing import erasing
from ...store.interface import Kind, Store, Write
from ...study.finished_deal import DEALS_KEPT
from ...tables.decide import people, returning
from ...tables.decide.draft import Draft
from ...tables.log import read_deals
from ...tables.service.tables import Rooms
from .. import decide
from ..log import ERASURE
from ..state.player import Entry, Erasure, Mention, Player
from .players import Players

_SECOND_PASS_AFTER = 60.0


class Keeper(Protocol):
    """What a feature must do for the players whom its logs mention. Each step may be repeated."""

    async def still_mention(self, codes: Sequence[str], player: str) -> set[str]: ...

    async def rename(self, code: str, player: str, name: str) -> None: ...

    async def void_tokens(self, code: str, player: str, key_version: int) -> None: ...

    async def erase(self, code: str, player: str) -> None:
        """Leaves nothing of the player: no seat, no name, no words."""


class Spreading:
    def __init__(
        self,
        store: Store,
        clock: Clock,
        players: Players,
        keepers: Mapping[Kind, Keeper],
        backlog: Backlog,
    ) -> None:
        if missing := set(kinds.KINDS) - {kinds.ERASURE, *keepers}:
            raise LookupError(f"nothing erases a player from {[kind.name for kind in missing]}")
        self._store, self._players = store, players
        self._keepers = {kind.name: keeper for kind, keeper in keepers.items()}
        self.erasures = Registry[Erasure, _ErasureLog](
            ERASURE, store, clock, lambda code: _ErasureLog(ERASURE, code, store, clock)
        )
        self.job = backlog.add(DUE, kinds.PLAYER, self._spread)
        backlog.add(DUE, kinds.ERASURE, self._erase_again)
        players.on_crowded.append(backlog.add(None, kinds.PLAYER, self._prune).start)

    async def erase(self, player_id: str, key_hash: str | None = None) -> None:
        """The key and all that relies on it end with this entry. The rest can't fail for long."""
        with erasing():
            await self._players.ask(player_id, partial(decide.erase, key_hash=key_hash))
        await self.job.start(player_id)

    async def was_erased(self, player_id: str) -> bool:
        return bool(await self._store.existing(kinds.ERASURE, [player_id]))

    async def _spread(self, player_id: str) -> None:
        if (player := await self._players.logs.read(player_id)) is None:
            return
        if player.erased:
            mentions = await self._with_companions(player_id, player)
            with erasing():
                await self._erase_from(mentions, player_id)
                await self.erasures[player_id].ask(lambda _: Erasure(mentions), Erasure([]))
            await self._store.delete(kinds.PLAYER, player_id)
            return
        for kind, code in _where_they_play(player):
            with unless("table_damaged"):
                if "name" in player.to_spread and player.name:
                    await self._keepers[kind].rename(code, player_id, player.name)
                if "key" in player.to_spread:
                    await self._keepers[kind].void_tokens(code, player_id, player.key_version)
        await self._players.tell(player_id, lambda _: Entry(spread=player.changes))

    async def _with_companions(self, player_id: str, player: Player) -> list[Mention]:
        """Stored format 2 listed nobody else's record, so the tables' deals must tell."""
        others = set[str]()
        for code, visit in player.visits.items():
            with unless("table_damaged"):
                last = visit.collected
                numbers = range(max(1, last - DEALS_KEPT + 1), last + 1)
                for deal in await read_deals(self._store, kinds.TABLE, code, numbers):
                    others.update(deal.player_ids.values() if deal else ())
        found = [(kinds.PLAYER.name, each) for each in sorted(others - {player_id})]
        return list(dict.fromkeys(player.mentions + found))

    async def _erase_again(self, player_id: str) -> None:
        with erasing(), unless("unknown_key"), self.erasures.held(player_id) as log:
            await self._erase_from((await log.fresh()).mentions, player_id)
            await log.ask(lambda _: Erasure([]))

    async def _erase_from(self, mentions: list[Mention], player_id: str) -> None:
        """Seats come first, and others' records last, since the rest may still add to those."""
        newest_first = mentions[::-1]
        for kind, code in sorted(newest_first, key=lambda at: at[0] == kinds.PLAYER.name):
            await self._keepers[kind].erase(code, player_id)

    async def _prune(self, player_id: str) -> None:
        player = await self._players.logs.read(player_id)
        if player is None or not decide.needs_pruning(player):
            return
        gone: set[Mention] = set()
        for kind, keeper in self._keepers.items():
            codes = [
                code for of, code in player.mentions if of == kind and code not in player.seats
            ]
            remain = await keeper.still_mention(codes, player_id)
            gone |= {(kind, code) for code in codes if code not in remain}
        await self._players.tell(player_id, partial(decide.prune, gone=gone))


class _ErasureLog(Replica[Erasure, Erasure]):
    def write_for(self, state: Erasure, entry: Erasure, snapshot_due: bool) -> Write:
        due = (self.clock.age() + _SECOND_PASS_AFTER, b"") if entry.mentions else None
        return Write(encode(entry), encode(entry), index={DUE: due}, scrub=not due)


class TableKeeper:
    def __init__(self, store: Store, rooms: Rooms) -> None:
        self._store, self._rooms, self.erase = store, rooms, rooms.erase

    async def still_mention(self, codes: Sequence[str], player: str) -> set[str]:
        return await self._store.existing(self._rooms.kind, codes)

    async def rename(self, code: str, player: str, name: str) -> None:
        def rename(draft: Draft) -> None:
            if person := people.shown_as(draft.table, player):
                people.rename(draft, person, name)

        await self._rooms.step(code, rename)

    async def void_tokens(self, code: str, player: str, key_version: int) -> None:
        void = partial(returning.void_tokens, player=player, key_version=key_version)
        await self._rooms.step(code, void)


def _where_they_play(player: Player) -> list[Mention]:
    """Not the tables that they have left, nor those that a tournament looks after."""
    tables = (kinds.TABLE.name, kinds.TOURNAMENT_TABLE.name)
    return [at for at in player.mentions if at[0] not in tables or at[1] in player.seats]
