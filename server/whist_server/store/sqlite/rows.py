"""The SQL that reads and writes tables' logs. Callers own the transactions."""

from collections.abc import Callable, Iterable
from sqlite3 import Connection

from ..interface import DEALS_KEPT, Saved


def load(
    db: Connection, code: str, unfiled: Callable[[int], list[int]]
) -> tuple[int, int, Saved] | None:
    """A table's id, the position of its last entry, and what is saved.

    `unfiled` gives the ids of a table's rows in the journal.
    """
    row = db.execute(
        "SELECT id, position, CAST(state AS BLOB), used_at"
        " FROM tables JOIN checkpoints ON table_id = id WHERE code = ?",
        (code,),
    ).fetchone()
    if row is None:
        return None
    table_id, position, checkpoint, used_at = row
    ids = unfiled(table_id)
    rows = db.execute(
        "SELECT position, CAST(entry AS BLOB) FROM entries WHERE table_id = ?"
        " UNION SELECT position, CAST(entry AS BLOB) FROM journal"
        f" WHERE id IN ({','.join('?' * len(ids))}) ORDER BY position",
        (table_id, *ids),
    ).fetchall()
    last = rows[-1][0] if rows else position
    return table_id, last, Saved(checkpoint, [entry for _, entry in rows], used_at)


def load_deal(db: Connection, table_id: int, number: int) -> bytes | None:
    query = "SELECT CAST(record AS BLOB) FROM deals WHERE table_id = ? AND number = ?"
    row = db.execute(query, (table_id, number)).fetchone()
    return bytes(row[0]) if row else None


def count_tables(db: Connection) -> int:
    return int(db.execute("SELECT count(*) FROM tables").fetchone()[0])


def add_table(db: Connection, code: str, now: float) -> int:
    cursor = db.execute("INSERT INTO tables (code, used_at) VALUES (?, ?)", (code, now))
    assert cursor.lastrowid is not None
    return cursor.lastrowid


def add_checkpoint(db: Connection, table_id: int, position: int, state: bytes) -> None:
    """The checkpoint takes the place of its own entry and of all before it."""
    db.execute("REPLACE INTO checkpoints VALUES (?, ?, ?)", (table_id, position, state))
    db.execute("DELETE FROM entries WHERE table_id = ?", (table_id,))


def add_deal(db: Connection, table_id: int, number: int, record: bytes) -> None:
    db.execute("INSERT INTO deals VALUES (?, ?, ?)", (table_id, number, record))
    db.execute(
        "DELETE FROM deals WHERE table_id = ? AND number <= ?", (table_id, number - DEALS_KEPT)
    )


def touch(db: Connection, ids: Iterable[int], now: float) -> None:
    db.executemany("UPDATE tables SET used_at = ? WHERE id = ?", [(now, i) for i in ids])


def unused_tables(db: Connection, since: float, limit: int) -> list[tuple[int, str]]:
    query = "SELECT id, code FROM tables WHERE used_at < ? LIMIT ?"
    return db.execute(query, (since, limit)).fetchall()


def delete_table(db: Connection, table_id: int) -> None:
    for name in ("entries", "deals", "checkpoints"):
        db.execute(f"DELETE FROM {name} WHERE table_id = ?", (table_id,))
    db.execute("DELETE FROM tables WHERE id = ?", (table_id,))


def probe(db: Connection, now: float) -> None:
    db.execute("REPLACE INTO health VALUES (1, ?)", (now,))
