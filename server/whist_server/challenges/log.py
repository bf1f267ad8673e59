"""What a challenge writes, and the records that it keeps beside its log."""

from msgspec import Struct
from msgspec.structs import replace

from .. import kinds
from ..replica import encode, read_records
from ..store.interface import Store, Write
from ..study.finished_deal import FinishedDeal
from .state import Challenge, ChallengeEntry, Finisher

_DAILY_KEPT = 7 * 86400


class Kept(Struct):
    """A person's or a bot's finished deals, which outlive their table."""

    deals: list[FinishedDeal]
    finisher: Finisher | None = None


class _ResultOnly(Struct):
    finisher: Finisher


def write_for(after: Challenge, entry: ChallengeEntry) -> Write:
    return Write(
        encode(replace(entry, records=None)),
        records=entry.records,
        keep=_DAILY_KEPT if after.day else None,
        scrub=bool(entry.renaming and entry.renaming.anonymous),
    )


def began_key(player: str) -> str:
    """It is stored after their table and before they see a card, and outlives that table."""
    return f"began/{player}"


def bot_key(level: str, deal: int) -> str:
    return f"{level}/{deal}"


async def has_begun(store: Store, code: str, player: str) -> bool:
    return any(await read_records(store, kinds.TOURNAMENT, [(code, began_key(player))], bool))


async def read_finisher(store: Store, code: str, player: str) -> Finisher | None:
    (kept,) = await read_records(store, kinds.TOURNAMENT, [(code, player)], _ResultOnly)
    return kept.finisher if kept else None


async def read_kept(store: Store, code: str, key: str) -> Kept | None:
    """A person's are under their player's id."""
    return (await read_records(store, kinds.TOURNAMENT, [(code, key)], Kept))[0]
