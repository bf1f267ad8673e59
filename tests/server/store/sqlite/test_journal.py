import asyncio
import sqlite3
from contextlib import closing
from random import Random

import pytest

from tests.harness.waiting import eventually
from tests.server.store.follower import KINDS, TABLE
from whist_server.store.interface import Outcome, StoreOptions, Write
from whist_server.store.sqlite import SqliteStore, chores, journal


class Reader:
    def restore(self, saved):
        self.saved = saved and [saved.snapshot, *saved.entries]


@pytest.mark.parametrize("fsync", [False, True])
async def test_a_log_reads_the_same_wherever_its_entries_are(tmp_path, monkeypatch, fsync):
    """In the journal, filed, or some of each; with filing under way, and after a restart."""
    for name, value in [("_TICK_SECONDS", 0.002), ("_JOURNAL_ROWS", 40), ("_FILED_AT_ONCE", 2)]:
        monkeypatch.setattr(chores, name, value)
    monkeypatch.setattr(journal, "_ROWS_A_STATEMENT", 2)
    path, rng, written = tmp_path / "t.db", Random(1), {}
    store = SqliteStore(path, StoreOptions(KINDS, fsync=fsync))

    async def visit(code):
        log = await store.open(TABLE, code, reader := Reader())
        assert reader.saved == written.get(code)
        for _ in range(rng.randrange(4)):
            entry = rng.randbytes(8)
            snapshot = rng.randbytes(8) if code not in written or rng.random() < 0.05 else None
            outcome = asyncio.get_running_loop().create_future()
            log.append(Write(entry, snapshot), outcome.set_result)
            assert await outcome is Outcome.STORED
            written[code] = [snapshot] if snapshot else [*written[code], entry]
        log.close()

    def count(table):
        with closing(sqlite3.connect(path)) as db:
            return db.execute(f"SELECT count(*) FROM {table}").fetchone()[0]

    for turn in range(120):
        await asyncio.gather(*map(visit, rng.sample("ABCDEFGHIJKL", 6)))
        await asyncio.sleep(0.001)
        if turn % 50 == 49:
            await store.close()
            store = SqliteStore(path, StoreOptions(KINDS, fsync=fsync))
    await eventually(lambda: not count("journal"), "the journal to empty")
    assert count("entries") == sum(len(log) - 1 for log in written.values())
    await store.close()
