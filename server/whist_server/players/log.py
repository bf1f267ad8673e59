"""A player as a kind of log: what is written for each entry, and how it is read back."""

from msgspec.structs import replace

from .. import kinds
from ..refusal import unknown_key
from ..replica import DUE, Codec, encode
from ..store.interface import Write
from ..study.finished_deal import DEALS_KEPT
from ..tables.log import deal_key
from .state.player import Entry, Erasure, Player
from .upgrade import upgrade

PAR_DUE = "par_due"
"""An index of its own, since par may wait long for a worker, and erasing must not wait for it."""

PLAYER = Codec[Player, Entry](kinds.PLAYER, Player, Entry, unknown_key, upgrade)
ERASURE = Codec[Erasure, Erasure](kinds.ERASURE, Erasure, Erasure, unknown_key)


def write_for(player: Player, entry: Entry, snapshot_due: bool, now: float) -> Write:
    record, records = player.record, dict(entry.records or {})
    index: dict[str, tuple[float, bytes] | None] = {}
    # A deal's copy goes once it is neither among the last nor waiting for its par.
    if entry.played:
        index[PAR_DUE] = (now, b"")
        if (old := entry.played.deal.number - DEALS_KEPT) not in record.without_par:
            records[deal_key(old)] = None
    if entry.par:
        if entry.par[0] <= record.deals - DEALS_KEPT:
            records[deal_key(entry.par[0])] = None
        if record.without_par.keys() == {entry.par[0]}:
            index[PAR_DUE] = None
    if changed := bool(entry.name or entry.erased or (entry.key and player.key_hash)):
        index[DUE] = (now, b"")
    elif entry.spread == player.changes:
        index[DUE] = None

    write = Write(
        encode(replace(entry, records=None)), records=records or None, index=index or None
    )
    # Only a snapshot says whether a player may go first when the store is full. It also rids the
    # log of an old key, name or subscription.
    replaces = changed or entry.forgotten or entry.subscriptions is not None
    if snapshot_due or replaces or not record.deals:
        after = PLAYER.read_snapshot(encode(player))
        after.apply(entry)
        write.snapshot, write.expendable = encode(after), after.has_nothing
        write.scrub = bool(entry.forgotten)
    return write
