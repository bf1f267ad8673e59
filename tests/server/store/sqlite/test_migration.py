"""From formats 1 and 2. `test_released.py` plays on at their tables."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.server.store.follower import Copy
from tests.server.store.migrated import assert_migrated
from tests.server.store.sqlite.files import opened
from whist_server.store.interface import FORMAT

SAMPLES = Path(__file__).parents[1] / "released"
# Opens the store, and is killed as it comes to each statement in turn, on a copy for each.
KILLED = """
import itertools, os, pathlib, shutil, sys
from whist_server.store.sqlite import file

def connect(path, connect=file.connect):
    db, count = connect(path), itertools.count()
    db.execute("PRAGMA cache_size = 1")  # so that unfinished work reaches the files
    db.set_trace_callback(lambda _: next(count) == fatal and os.kill(os.getpid(), 9))
    return db

file.connect = connect
for fatal in itertools.count():
    path = pathlib.Path(shutil.copy(sys.argv[1], f"{sys.argv[2]}/{fatal}.db"))
    if not os.fork():
        file.claim(path)
        os._exit(0)
    if os.wait()[1] != 9:
        break
"""


def as_released(path, version):
    """What the new store must give, read with the old format's own SQL."""
    names = {1: ("tables", "code", "table_id"), 2: ("logs", "name", "log_id")}
    logs, name, key = names[version]
    with closing(sqlite3.connect(path)) as db:

        def rows(columns, table, rest=""):
            joined = f"{logs} JOIN {table} AS t ON {logs}.id = t.{key}"
            return db.execute(f"SELECT {name}, {columns} FROM {joined} {rest}").fetchall()

        entries = {*rows("position, entry", "entries"), *rows("position, entry", "journal")}
        saved = {
            log: (state, [e for n, at, e in sorted(entries) if n == log and at > position])
            for log, position, state in rows("position, state", "checkpoints")
        }
        records = rows("'deal/' || number, record", "deals")
        records += rows("key, record", "items") if version == 2 else []
        (used_at,) = db.execute(f"SELECT max(used_at) FROM {logs}").fetchone()
    return saved, records, used_at


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("journal_mode", ["wal", "delete"], ids=["a store", "a backup"])
async def test_a_kill_at_any_step_of_the_migration_loses_nothing(tmp_path, journal_mode, version):
    old = shutil.copy(SAMPLES / f"format-{version}.sqlite", tmp_path)
    with closing(sqlite3.connect(old)) as db:
        db.execute(f"PRAGMA journal_mode = {journal_mode}")
    released = as_released(old, version)
    subprocess.run([sys.executable, "-c", KILLED, old, tmp_path], check=True)
    killed = list(tmp_path.glob("*.db"))
    assert len(killed) > 15
    for path in [old, *killed]:
        async with opened(path, keep_seconds=3600) as store:  # far less than they have lain unused
            assert await store.healthy()
            await assert_migrated(store, *released)
    # Earlier releases read this from the header, and refuse it.
    assert int.from_bytes(Path(old).read_bytes()[60:64]) == FORMAT


async def test_listings_come_before_older_ones_and_after_new_ones(tmp_path):
    old = shutil.copy(SAMPLES / "format-2.sqlite", tmp_path)
    with closing(sqlite3.connect(old)) as db, db:
        db.execute("INSERT INTO listings SELECT 100 - id, id, CAST(name AS BLOB) FROM logs")
        latest_first = [
            name.encode() for (name,) in db.execute("SELECT name FROM logs ORDER BY id")
        ]
    async with opened(old) as store:
        await Copy.new(store, index={"open_tables": (-store.now(), b"new")})
        listed = await store.read_index("open_tables", 99)
    assert [each.value for each in listed] == [b"new", *latest_first]
