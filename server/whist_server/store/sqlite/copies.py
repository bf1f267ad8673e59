"""Backing the file up, and putting a backup in its place. Each leaves a whole file or none."""

import os
import shutil
import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from ..interface import StoreError
from . import file


def back_up(path: Path, copy: Path) -> None:
    """Writes one consistent file, whether or not a server is using the store."""
    try:
        _require_new(copy)
        with _checked_copy(path.resolve(), beside=copy) as whole:
            _require_new(copy)
            _put(whole, copy)
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"can't back up {path} to {copy}: {_cause(error)}") from error


def restore(copy: Path, path: Path) -> Path | None:
    """Makes the store a copy of `copy`. Returns where the store that was there is kept."""
    path = path.resolve()
    try:
        if path.exists() and copy.exists() and path.samefile(copy):
            raise StoreError(f"{copy} is the store itself; name the backup")
        # A store may be too damaged to be recognised, but a server has left its lock there.
        if file.has_content(path) and not file.beside(path, "lock").exists():
            file.require_ours(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        with _checked_copy(copy.resolve(), beside=path) as whole, closing(file.lock(path)):
            kept = _keep(path, whole)
            # In this order a kill leaves either store whole, or a WAL that no server accepts.
            _put(whole, path)
            for ending in ("wal", "shm", "journal"):
                file.beside(path, ending).unlink(missing_ok=True)
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"can't restore {copy} to {path}: {_cause(error)}") from error
    return kept


def _require_new(copy: Path) -> None:
    if os.path.lexists(copy):
        raise StoreError(f"{copy} exists already")


@contextmanager
def _checked_copy(path: Path, *, beside: Path) -> Iterator[Path]:
    """A checked and compact copy, under a name that nobody will take for a backup."""
    if not file.has_content(path):
        raise StoreError(f"there is no store at {path}")
    with TemporaryDirectory(prefix=f"{beside.name}.unfinished-", dir=beside.parent) as folder:
        whole = Path(folder, "whole")
        whole.touch(mode=0o600)
        try:
            _vacuum(path, whole)
        except sqlite3.OperationalError as error:
            if not error.sqlite_errorname.startswith(("SQLITE_CANTOPEN", "SQLITE_READONLY")):
                raise
            # SQLite must make a file beside a store that no server has open, and here it can't.
            _copy_with_wal(path, writable := Path(folder, path.name + ".copy"))
            _vacuum(writable, whole)
        with closing(file.read_only(whole)) as db:
            if db.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
                raise StoreError(f"{path} is damaged")
        yield whole


def _vacuum(path: Path, into: Path) -> None:
    file.require_ours(path)
    with closing(file.read_only(path)) as db:
        db.set_progress_handler(lambda: None, 10_000)  # Python hears signals only while it runs
        db.execute("SELECT count(*) FROM sqlite_master").fetchall()  # or the copy gets the blame
        db.execute("VACUUM INTO ?", (str(into),))


def _copy_with_wal(path: Path, copy: Path) -> None:
    for source, target in [(path, copy), (file.beside(path, "wal"), file.beside(copy, "wal"))]:
        if file.has_content(source):
            target.touch(mode=0o600, exist_ok=False)
            shutil.copyfile(source, target)


def _keep(path: Path, successor: Path) -> Path | None:
    """Copies the old store aside, and gives its successor the same owner."""
    if not path.exists():
        return None
    if sys.platform != "win32":
        with suppress(PermissionError):
            os.chown(successor, path.stat().st_uid, path.stat().st_gid)
    stamp = time.strftime("%Y%m%d-%H%M%S")
    names = (path.with_name(f"{path.name}.replaced-{stamp}-{n}") for n in range(1, 1000))
    kept = next(name for name in names if not name.exists())
    _copy_with_wal(path, kept)
    return kept if kept.exists() else None


def _put(whole: Path, path: Path) -> None:
    with whole.open("r+b") as written:  # VACUUM INTO doesn't wait for the disk
        os.fsync(written.fileno())
    whole.replace(path)
    if sys.platform != "win32":
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _cause(error: Exception) -> str:
    """Without the name of the unfinished file, which would only puzzle."""
    return getattr(error, "strerror", None) or str(error)
