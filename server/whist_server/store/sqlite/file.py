"""The SQLite file: its format, and opening it without harming one that isn't ours."""

import sqlite3
from contextlib import closing
from pathlib import Path

from ..interface import FORMAT, StoreError

_APPLICATION_ID = int.from_bytes(b"WHST")
_SCHEMA = f"""
BEGIN;
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    code TEXT NOT NULL UNIQUE,
    used_at REAL NOT NULL
);
CREATE INDEX tables_by_use ON tables (used_at);
CREATE TABLE checkpoints (
    table_id INTEGER PRIMARY KEY,
    position INTEGER NOT NULL,
    state BLOB NOT NULL
);
CREATE TABLE journal (
    id INTEGER PRIMARY KEY, table_id INTEGER, position INTEGER, entry BLOB NOT NULL
);
CREATE TABLE entries (
    table_id INTEGER, position INTEGER, entry BLOB NOT NULL,
    PRIMARY KEY (table_id, position)
) WITHOUT ROWID;
CREATE TABLE deals (
    table_id INTEGER, number INTEGER, record BLOB NOT NULL,
    PRIMARY KEY (table_id, number)
);
CREATE TABLE health (id INTEGER PRIMARY KEY, checked_at REAL NOT NULL);
COMMIT;
"""


def claim(path: Path) -> sqlite3.Connection:
    """Makes the file if need be and keeps other servers off it until the result is closed."""
    try:
        if _has_content(path):
            _require_ours(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        lock = _lock(path)
        try:
            if not _has_content(path):
                path.touch(mode=0o600)  # it holds everybody's cards
            with closing(connect(path)) as db:
                if not db.execute("PRAGMA user_version").fetchone()[0]:
                    db.executescript(_SCHEMA)
                db.execute("PRAGMA journal_mode = WAL")
        except BaseException:
            lock.close()
            raise
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"can't open the store {path}: {error}") from error
    return lock


def connect(path: Path) -> sqlite3.Connection:
    # No waiting for locks: the event loop would wait too.
    return sqlite3.connect(path, timeout=0, isolation_level=None, check_same_thread=False)


def back_up(path: Path, copy: Path) -> None:
    """Writes one consistent file, whether or not a server is using the store."""
    try:
        if not _has_content(path):
            raise StoreError(f"there is no store at {path}")
        _require_ours(path)
        copy.touch(mode=0o600, exist_ok=False)
        try:
            with closing(_read_only(path)) as db:
                db.execute("VACUUM INTO ?", (str(copy),))
        except BaseException:
            copy.unlink()
            raise
    except FileExistsError:
        raise StoreError(f"{copy} exists already") from None
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"can't back up {path}: {error}") from error


def _has_content(path: Path) -> bool:
    return path.exists() and path.stat().st_size > 0


def _read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)


def _require_ours(path: Path) -> None:
    # The header is read directly, since even a read-only connection leaves files behind.
    with path.open("rb") as file:
        header = file.read(72)
    if not header.startswith(b"SQLite format 3\0") or header[68:] != _APPLICATION_ID.to_bytes(4):
        raise StoreError(f"{path} is not a Short Whist store")
    version = int.from_bytes(header[60:64])
    if _has_content(Path(f"{path}-wal")):  # which may hold a later header
        with closing(_read_only(path)) as db:
            version = db.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT:
        raise StoreError(f"{path} has format {version}, and needs a newer release of Short Whist")


def _lock(path: Path) -> sqlite3.Connection:
    """SQLite's own lock on an empty file: it works on every system, and dies with the process."""
    lock = connect(Path(f"{path}-lock"))
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        lock.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise StoreError(f"another server is using {path}; choose another --store") from None
        raise
    return lock
