"""A club as a kind of log, and the seasons that it keeps beside it."""

from msgspec.structs import replace

from .. import kinds
from ..replica import Codec, encode, read_records
from ..store.interface import Store, Write
from .decide.members import unknown_club
from .state import Club, Entry, Season

CLUB = Codec[Club, Entry](kinds.CLUB, Club, Entry, unknown_club)


def write_for(club: Club, entry: Entry, snapshot_due: bool) -> Write:
    write = Write(encode(replace(entry, records=None)), records=entry.records, scrub=entry.erased)
    (after := club.copy()).apply(entry)
    # Only a snapshot says whether a club may go first when the store is full.
    if snapshot_due or entry.erased or after.is_empty != club.is_empty:
        write.snapshot, write.expendable = encode(after), after.is_empty
    return write


def with_season(entry: Entry, number: int, season: Season) -> Entry:
    return replace(entry, scores_changed=True, records={f"season/{number}": encode(season)})


async def read_season(store: Store, code: str, number: int) -> Season:
    (found,) = await read_records(store, kinds.CLUB, [(code, f"season/{number}")], Season)
    return found or Season()
