"""After a backup is restored: repeats the voidings and erasures that were made since."""

from ... import kinds
from ...refusal import unless
from ...store.interface import Store
from ..log import PLAYER
from ..state.player import Entry, Player
from .players import Players
from .spreading import Spreading


async def carry_over(replaced: Store, store: Store, players: Players, spreading: Spreading) -> int:
    """Returns how many players it changed."""
    erased, changed = set(await replaced.codes(kinds.ERASURE)), 0
    for code in await store.codes(kinds.PLAYER):
        with unless("unknown_key", "table_damaged"):
            saved, now = await replaced.read(kinds.PLAYER, code), await players.logs.read(code)
            later: Player | None = PLAYER.load(code, saved)[0] if saved else None
            if code in erased or (later and later.erased):
                await spreading.erase(code)
                changed += 1
            elif later and now and _has_newer_key(later, now):
                key = later.key_hash, max(later.key_version, now.key_version + 1)
                await players.ask(code, lambda _, key=key: Entry(key=key))  # type: ignore[misc]
                await spreading.job.finish(code)
                changed += 1
    return changed


def _has_newer_key(later: Player, restored: Player) -> bool:
    """Format 2 did not count keys, so between equals the replaced store is believed."""
    return later.key_hash != restored.key_hash and later.key_version >= restored.key_version
