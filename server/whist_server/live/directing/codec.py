"""A tournament as a kind of log, and the records that a challenge keeps beside it."""

from typing import TypeVar

import msgspec
from msgspec.structs import replace

from ...refusal import Refusal, damaged, store_down
from ...replica import LogKind
from ...store.interface import Kind, Store, StoreError, Write
from ...study.finished_deal import FinishedDeal
from ...tournament.state import Challenge, ChallengeEntry, Entry, Finisher, State, apply

_Record = TypeVar("_Record")
_DAILY_KEPT = 7 * 86400

_encode = msgspec.json.Encoder().encode


def unknown_tournament() -> Refusal:
    return Refusal("unknown_table", "There is no such drive or challenge. Check the link.")


class Kept(msgspec.Struct):
    """A person's or a bot's finished deals, which outlive their table."""

    deals: list[FinishedDeal]
    finisher: Finisher | None = None


class _ResultOnly(msgspec.Struct):
    finisher: Finisher


def _write_for(state: State, entry: Entry, checkpoint_due: bool) -> Write:
    item = None
    if isinstance(entry, ChallengeEntry) and entry.starter:
        item = (f"began/{entry.starter}", b"true")
    if isinstance(entry, ChallengeEntry) and entry.cards:
        if entry.finisher:
            item = (entry.finisher.player, entry.cards)
        elif entry.bot:
            item = (f"{entry.bot.level}/{entry.bot.deal}", entry.cards)
        entry = replace(entry, cards=None)
    write = Write(_encode(entry), item=item)
    # Only a checkpoint says whether a tournament may go first when the store is full.
    if checkpoint_due or state.is_empty:
        after = state.copy()
        apply(after, entry)
        write.checkpoint, write.expendable = _encode(after), after.is_empty
        write.keep = _DAILY_KEPT if isinstance(after, Challenge) and after.day else None
    return write


TOURNAMENT: LogKind[State, Entry] = LogKind(
    Kind.TOURNAMENT,
    msgspec.json.Decoder(State).decode,
    msgspec.json.Decoder(Entry).decode,
    apply,
    _write_for,
    unknown_tournament,
)


async def read_finisher(store: Store, code: str, player: str) -> Finisher | None:
    kept = await _read_item(store, code, player, _ResultOnly)
    return kept.finisher if kept else None


async def has_begun(store: Store, code: str, player: str) -> bool:
    """It is stored after their table and before they see a card, and outlives that table."""
    return bool(await _read_item(store, code, f"began/{player}", bool))


async def read_finishers_deals(store: Store, code: str, player: str) -> list[FinishedDeal]:
    kept = await _read_item(store, code, player, Kept)
    return kept.deals if kept else []


async def read_bots_deal(store: Store, code: str, level: str, deal: int) -> FinishedDeal | None:
    kept = await _read_item(store, code, f"{level}/{deal}", Kept)
    return kept.deals[0] if kept else None


async def _read_item(store: Store, code: str, key: str, kind: type[_Record]) -> _Record | None:
    try:
        found = await store.read_item(Kind.TOURNAMENT, code, key)
        return None if found is None else msgspec.json.decode(found, type=kind)
    except StoreError:
        raise store_down() from None
    except ValueError:
        raise damaged() from None
