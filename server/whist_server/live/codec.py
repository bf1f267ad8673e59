"""A table as a kind of log: what is written for each entry, and how it is read back."""

import dataclasses
import time

import msgspec

from whist_protocol import events as e

from .. import codes
from ..refusal import damaged, store_down, unknown_table
from ..replica import LogKind
from ..store.interface import Kind, Store, StoreError, Write
from ..study.finished_deal import FinishedDeal, finished_deal
from ..table.state import Entry, Table

_encode = msgspec.json.Encoder().encode
_read_deal = msgspec.json.Decoder(FinishedDeal).decode


def _write_for(table: Table, entry: Entry, checkpoint_due: bool) -> Write:
    scored = len(entry.events) > 2 and e.Score in map(type, entry.events)
    # Only a checkpoint says whether a table may go first when the store is full.
    emptied_or_filled = entry.occupants is not None and not (entry.occupants and table.occupants)
    if not (scored or checkpoint_due or emptied_or_filled):
        return Write(_encode(entry))
    after = table.copy()
    after.apply(entry)
    write = Write(_encode(entry), _encode(after), expendable=not after.occupants)
    if scored:
        write.deal = (after.public.sheet[-1].number, _encode(finished_deal(after, time.time())))
    return write


TABLE = LogKind(
    Kind.TABLE,
    msgspec.json.Decoder(Table).decode,
    msgspec.json.Decoder(Entry).decode,
    Table.apply,
    _write_for,
    unknown_table,
)
TOURNAMENT_TABLE = dataclasses.replace(TABLE, stored_as=Kind.TOURNAMENT_TABLE)


def kind_of(code: str) -> LogKind[Table, Entry]:
    return TABLE if len(code) == codes.LENGTH else TOURNAMENT_TABLE


async def read_deal(store: Store, kind: Kind, code: str, number: int) -> FinishedDeal | None:
    """It is written only with a deal's last card, so this can never show a deal in play."""
    try:
        found = await store.read_deal(kind, code, number)
        return None if found is None else _read_deal(found)
    except StoreError:
        raise store_down() from None
    except ValueError:
        raise damaged() from None
