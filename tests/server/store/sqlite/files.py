"""Opening, copying and harming a store's files."""

import shutil
import sqlite3
from contextlib import asynccontextmanager, closing
from pathlib import Path

from tests.server.store.follower import KINDS
from whist_server.store import open_store
from whist_server.store.interface import StoreOptions


@asynccontextmanager
async def opened(path, **options):
    store = await open_store(str(path), StoreOptions(KINDS, **options))
    try:
        yield store
    finally:
        await store.close()


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def as_if_killed(path, folder):
    """Copies the files of an open store that is at rest. Returns the copy's path."""
    folder.mkdir()
    for ending in ("", "-wal", "-shm", "-lock"):
        shutil.copy(f"{path}{ending}", folder)
    return folder / Path(path).name


def zero_root_page(path, table):
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        query = "SELECT rootpage FROM sqlite_master WHERE name = ?"
        (page,) = db.execute(query, (table,)).fetchone()
    with open(path, "r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))
