"""The SQL that reads and writes logs. Callers own the transactions."""

from collections import Counter
from collections.abc import Callable, Generator, Iterable, Mapping
from contextlib import closing
from itertools import islice
from sqlite3 import Connection
from typing import NamedTuple

from ..interface import Indexed, Kind, Saved, StoreOptions

RECORDS_AT_ONCE = 200

Retention = tuple[float | None, bool]
"""A log's own time to be kept, and whether it is expendable."""


class Loaded(NamedTuple):
    """With no arguments, a log that is not stored."""

    id: int = 0
    position: int = 0
    """Of its last entry."""
    retention: Retention = (None, False)
    saved: Saved | None = None


class Found(NamedTuple):
    id: int
    kind: str
    name: str


def load(db: Connection, name: str, unfiled: Callable[[int], list[int]]) -> Loaded:
    """`unfiled` gives the ids of a log's rows in the journal."""
    row = db.execute(
        "SELECT id, position, CAST(state AS BLOB), used_at, keep, expendable"
        " FROM logs JOIN snapshots ON log_id = id WHERE name = ?",
        (name,),
    ).fetchone()
    if row is None:
        return Loaded()
    log_id, position, snapshot, used_at, keep, expendable = row
    columns = "SELECT position, CAST(entry AS BLOB)"
    query = f"{columns} FROM entries WHERE log_id = ? ORDER BY position"
    rows = db.execute(query, (log_id,)).fetchall()
    # One by one, since a statement for each list would crowd out those that moves keep prepared.
    for row_id in unfiled(log_id):
        rows += db.execute(f"{columns} FROM journal WHERE id = ?", (row_id,)).fetchall()
    saved = Saved(snapshot, [entry for _, entry in rows], used_at)
    return Loaded(log_id, rows[-1][0] if rows else position, (keep, bool(expendable)), saved)


def load_record(db: Connection, name: str, key: str) -> bytes | None:
    query = "SELECT CAST(record AS BLOB) FROM logs JOIN records ON log_id = id"
    row = db.execute(f"{query} WHERE name = ? AND key = ?", (name, key)).fetchone()
    return row[0] if row else None


def load_index(
    db: Connection, kinds: Mapping[str, Kind], index: str, most: int, up_to: float
) -> list[Indexed]:
    rows = db.execute(
        "SELECT kind, name, CAST(value AS BLOB) FROM ranks JOIN logs ON log_id = id"
        " WHERE index_name = ? AND rank <= ? ORDER BY rank LIMIT ?",
        (index, up_to, max(most, 0)),
    )
    return [Indexed(kinds[k], name.removeprefix(kinds[k].prefix), value) for k, name, value in rows]


def count_logs(db: Connection) -> Counter[str]:
    return Counter(dict(db.execute("SELECT kind, count(*) FROM logs GROUP BY kind")))


def bytes_of(db: Connection, pages: str) -> int:
    query = f"SELECT page_size * {pages} FROM pragma_page_size, pragma_{pages}"
    return int(db.execute(query).fetchone()[0])


def add_log(db: Connection, kind: str, name: str, now: float) -> int:
    cursor = db.execute("INSERT INTO logs (kind, name, used_at) VALUES (?,?,?)", (kind, name, now))
    assert cursor.lastrowid is not None
    return cursor.lastrowid


def add_snapshot(db: Connection, log_id: int, position: int, state: bytes) -> None:
    """The snapshot takes the place of its own entry and of all before it."""
    db.execute("REPLACE INTO snapshots VALUES (?, ?, ?)", (log_id, position, state))
    db.execute("DELETE FROM entries WHERE log_id = ?", (log_id,))


def set_records(db: Connection, log_id: int, records: Mapping[str, bytes | None]) -> None:
    for key, record in records.items():
        if record is None:
            db.execute("DELETE FROM records WHERE log_id = ? AND key = ?", (log_id, key))
        else:
            db.execute("REPLACE INTO records VALUES (?, ?, ?)", (log_id, key, record))


def set_ranks(db: Connection, log_id: int, ranks: Mapping[str, tuple[float, bytes] | None]) -> None:
    for index, place in ranks.items():
        if place is None:
            db.execute("DELETE FROM ranks WHERE log_id = ? AND index_name = ?", (log_id, index))
        else:
            db.execute("REPLACE INTO ranks VALUES (?, ?, ?, ?)", (log_id, index, *place))


def set_retention(db: Connection, log_id: int, retention: Retention, now: float) -> None:
    query = "UPDATE logs SET keep = ?, expendable = ?, used_at = ? WHERE id = ?"
    db.execute(query, (*retention, now, log_id))


def touch(db: Connection, ids: Iterable[int], now: float) -> None:
    db.executemany("UPDATE logs SET used_at = ? WHERE id = ?", [(now, i) for i in ids])


def named(db: Connection, name: str) -> list[Found]:
    return list(_find(db, "name = ?", name))


def of_kind(db: Connection, kind: str) -> list[Found]:
    return list(_find(db, "kind = ? ORDER BY name", kind))


def expired(db: Connection, options: StoreOptions, now: float, most: int) -> list[Found]:
    found = list(_find(db, "keep IS NOT NULL AND used_at + keep < ? LIMIT ?", now, most))
    for kind in options.kinds:
        unused = "keep IS NULL AND kind = ? AND used_at < ? LIMIT ?"
        found += _find(db, unused, kind.name, now - options.keep(kind), most - len(found))
    return found


def expendable(db: Connection, kind: str, most: int, idle: Callable[[Found], bool]) -> list[Found]:
    with closing(_find(db, "expendable AND kind = ? ORDER BY used_at", kind)) as found:
        return list(islice(filter(idle, found), most))


def _find(db: Connection, where: str, *values: object) -> Generator[Found, None, None]:
    with closing(db.execute(f"SELECT id, kind, name FROM logs WHERE {where}", values)) as rows:
        yield from map(Found._make, rows)


def delete_log(db: Connection, log_id: int) -> None:
    for table in ("entries", "snapshots", "ranks"):
        db.execute(f"DELETE FROM {table} WHERE log_id = ?", (log_id,))
    db.execute("DELETE FROM logs WHERE id = ?", (log_id,))
    delete_some_records(db, log_id)


def delete_some_records(db: Connection, log_id: int) -> None:
    """A deleted log may have very many. It is listed in `half_deleted` until the last has gone."""
    some = "SELECT rowid FROM records WHERE log_id = ? LIMIT ?"
    deleted = db.execute(f"DELETE FROM records WHERE rowid IN ({some})", (log_id, RECORDS_AT_ONCE))
    if deleted.rowcount == RECORDS_AT_ONCE:
        db.execute("REPLACE INTO half_deleted VALUES (?)", (log_id,))
    else:
        db.execute("DELETE FROM half_deleted WHERE log_id = ?", (log_id,))


def half_deleted(db: Connection) -> int | None:
    log_id: int | None = db.execute("SELECT min(log_id) FROM half_deleted").fetchone()[0]
    return log_id


def delete_leftovers(db: Connection, ids: Iterable[int]) -> None:
    """Deleted logs' records, and these logs' replaced entries. It reads the whole journal."""
    db.execute("DELETE FROM records WHERE log_id IN half_deleted")
    db.execute(
        f"DELETE FROM journal WHERE log_id IN ({','.join(map(str, ids))}) AND NOT EXISTS (SELECT 1"
        " FROM snapshots WHERE log_id = journal.log_id AND position < journal.position)"
    )
