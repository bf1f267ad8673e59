"""A table as a kind of log: what is written for each entry, and how it is read back."""

from collections.abc import Sequence

from msgspec.structs import replace

from whist_protocol import events as e
from whist_protocol.open_tables import OpenTable

from .. import kinds
from ..clock import Clock
from ..refusal import unknown_table
from ..replica import DUE, Codec, encode, read_records
from ..store.interface import Kind, Store, Write
from ..study.finished_deal import DEALS_KEPT, FinishedDeal, finished_deal
from .decide import strangers
from .state import Entry, Table
from .summary import SUMMARY, is_at_rest, summary_of
from .upgrade import upgrade

OPEN_TABLES = "open_tables"
"""The index of the tables that are offered to strangers, the last to change first."""

TABLE = Codec[Table, Entry](kinds.TABLE, Table, Entry, unknown_table, upgrade)
TOURNAMENT_TABLE = Codec[Table, Entry](kinds.TOURNAMENT_TABLE, Table, Entry, unknown_table, upgrade)


def write_for(code: str, table: Table, entry: Entry, snapshot_due: bool, clock: Clock) -> Write:
    """It stamps a card's entry with the time, which no decision reads."""
    ordinary = entry.is_ordinary()
    if ordinary or entry.plays_a_card():
        entry.at = int(clock.wall())
    if (ordinary or entry.is_aside()) and not snapshot_due:
        return Write(encode(entry))

    after, records = table.copy(), dict(entry.records or {})
    after.apply(entry)
    index: dict[str, tuple[float, bytes] | None] = {}
    if scored := e.Score in map(type, entry.events):
        deal = _just_finished(_as_scored(table, entry, after), clock.wall())
        number = deal.score.number
        records = {deal_key(number): encode(deal), deal_key(number - DEALS_KEPT): None}
        if deal.player_ids or table.tournament or table.published < number - 1:
            index[DUE] = (clock.age(), b"")
        else:  # it is news to nobody
            entry.published = after.published = number
    elif entry.published is not None and after.published >= after.deals_finished:
        index[DUE] = None
    if strangers.may_change_listing(table, entry):
        listing = encode(OpenTable(code, after.public.seats, after.public.settings))
        index[OPEN_TABLES] = (-clock.age(), listing) if strangers.is_open(after) else None
    if is_at_rest(after):
        records[SUMMARY] = encode(summary_of(after))
    elif is_at_rest(table):
        records[SUMMARY] = None

    write = Write(
        encode(replace(entry, records=None)), records=records or None, index=index or None
    )
    # Only a snapshot says whether a table may go first when the store is full.
    emptied_or_filled = bool(after.occupants) != bool(table.occupants)
    if scored or snapshot_due or emptied_or_filled or entry.erased:
        write.snapshot, write.scrub = encode(after), bool(entry.erased)
        write.expendable = not after.occupants
    return write


def deal_key(number: int) -> str:
    return f"deal/{number}"


async def read_deals(
    store: Store, kind: Kind, code: str, numbers: Sequence[int]
) -> list[FinishedDeal | None]:
    """A deal is written only with its last card, so this can never show one in play."""
    keys = [(code, deal_key(number)) for number in numbers]
    return await read_records(store, kind, keys, FinishedDeal, shared=True)


def _as_scored(before: Table, entry: Entry, after: Table) -> Table:
    """Where nobody is awaited, the entry that ends one deal also deals the next."""
    if after.public.phase != "playing":
        return after
    scored, dealt = before.copy(), list(map(type, entry.events)).index(e.Dealt)
    scored.apply(replace(entry, events=entry.events[:dealt], hands=None))
    return scored


def _just_finished(table: Table, now: float) -> FinishedDeal:
    players = {seat: each.playing_as for seat, each in table.occupants.items()}
    return replace(
        finished_deal(table.public, table.reasons, now),
        player_ids={seat: player for seat, player in players.items() if player},
        people=table.in_deal,
    )
