"""Taking the SQLite file for one server, without harming one that isn't ours or isn't whole."""

import secrets
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import structlog

from ..interface import FORMAT, StoreError, StoreTaken
from . import schema

logger = structlog.get_logger()

RESTORE = "Put a backup in its place with `whist restore`"


def claim(path: Path, *, visiting: bool = False) -> sqlite3.Connection:
    """Makes or migrates the file, and keeps other servers off it until the result is closed."""
    try:
        if visiting and not has_content(path):
            raise StoreError(f"there is no store at {path}")
        if has_content(path) and not beside(path, "lock").exists():
            require_ours(path)  # before a lock is left beside it
            _require_one_name(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        held = lock(path)
        try:
            _require_own_wal(path)
            if has_content(path) and require_ours(path) < FORMAT and visiting:
                raise StoreError(f"{path} has an earlier format; start this release's server on it")
            if not has_content(path):
                if path.exists():
                    logger.warning("store_empty", path=str(path), action="starting a new store")
                path.touch(mode=0o600)  # it holds everybody's cards
            with closing(connect(path)) as db:
                db.execute("PRAGMA busy_timeout = 2000")  # nobody is being served yet
                schema.migrate(db)
                db.execute("PRAGMA journal_mode = WAL")
                _begin_run(db)
        except BaseException:
            held.close()
            raise
    except (OSError, sqlite3.Error) as error:
        raise cannot_open(path, error) from error
    return held


def cannot_open(path: Path, error: Exception) -> StoreError:
    advice = f". {RESTORE}" if is_damage(error) else ""
    return StoreError(f"can't open the store {path}: {error}{advice}")


def is_damage(error: Exception) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def connect(path: Path) -> sqlite3.Connection:
    # No waiting for locks: the event loop would wait too.
    db = sqlite3.connect(path, timeout=0, isolation_level=None, check_same_thread=False)
    # On macOS a plain fsync stops at the drive's cache. Elsewhere these do nothing.
    db.execute("PRAGMA fullfsync = ON")
    db.execute("PRAGMA checkpoint_fullfsync = ON")
    # Always, or the pages that a log gave up before it was scrubbed would still hold it.
    db.execute("PRAGMA secure_delete = ON")
    return db


def read_only(path: Path, *, alone: bool = False) -> sqlite3.Connection:
    """`alone` reads the file without its WAL, and neither takes a lock nor makes a file."""
    uri = f"{path.resolve().as_uri()}?mode=ro&immutable={alone:d}"
    return sqlite3.connect(uri, uri=True, check_same_thread=False)


def beside(path: Path, ending: str) -> Path:
    return Path(f"{path}-{ending}")


def has_content(path: Path) -> bool:
    return path.exists() and path.stat().st_size > 0


def require_ours(path: Path) -> int:
    """Returns its format."""
    header = _header(path)
    ours = schema.APPLICATION_ID.to_bytes(4)
    if not header.startswith(b"SQLite format 3\0") or header[68:] != ours:
        raise StoreError(f"{path} is not a Short Whist store")
    version = int.from_bytes(header[60:64])
    if has_content(beside(path, "wal")):  # which may hold a later header
        _require_own_wal(path)
        with closing(read_only(path)) as db:
            version = db.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT:
        raise StoreError(f"{path} has format {version}, and needs a newer release of Short Whist")
    return version


def lock(path: Path) -> sqlite3.Connection:
    """SQLite's own lock on an empty file: it works on every system, and dies with the process."""
    held = sqlite3.connect(beside(path, "lock"), timeout=0, isolation_level=None)
    try:
        held.execute("PRAGMA journal_mode = OFF")
        held.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        held.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise StoreTaken(f"another server is using {path}; choose another --store") from None
        raise
    return held


def _header(path: Path) -> bytes:
    # Read directly, since even a read-only connection leaves files behind.
    with path.open("rb") as file:
        return file.read(72)


def _require_one_name(path: Path) -> None:
    """Each name has a WAL and a lock of its own, so only the name that has been served will do."""
    if path.stat().st_nlink > 1:
        raise StoreError(
            f"{path} is a hard link, and another server may be using the same file;"
            " use the store's first name, or a copy from `whist backup`"
        )


def _require_own_wal(path: Path) -> None:
    """SQLite would lay a crashed server's WAL over any file that has since taken the name."""
    wal = beside(path, "wal")
    if not has_content(wal):
        return
    # A backup is not in WAL mode. A plain copy is, but comes from another run.
    if not has_content(path) or _header(path)[18:20] != b"\2\2" or _of_another_run(path):
        raise StoreError(
            f"{path} was replaced or deleted, and {wal.name} is left from the store before it."
            f" {RESTORE}, or move {wal.name} away to go on with what is there now"
        )


def _begin_run(db: sqlite3.Connection) -> None:
    """Marks the file itself. Every WAL from now on has the same mark: see `Writer`."""
    db.execute("UPDATE health SET run = ?, run_in_file = 0", (secrets.token_bytes(8),))
    busy, *_ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    db.execute("UPDATE health SET run_in_file = ?", (not busy,))


def _of_another_run(path: Path) -> bool:
    # Format 1 has no mark, and a file killed in mid-checkpoint may not be readable alone.
    with suppress(sqlite3.Error), closing(read_only(path)) as whole:
        for (run,) in whole.execute("SELECT run FROM health WHERE run_in_file").fetchall():
            with closing(read_only(path, alone=True)) as alone:
                return alone.execute("SELECT run FROM health").fetchall() != [(run,)]
    return False
