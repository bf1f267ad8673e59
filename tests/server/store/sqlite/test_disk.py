"""Checkpoints, damage, a file that has gone, and the sweep."""

import asyncio
import resource
import shutil
import sqlite3
import threading
from contextlib import closing

import pytest
from structlog.testing import capture_logs

from tests.harness.waiting import eventually
from tests.server.store.follower import (
    CODE,
    TABLE,
    TOURNAMENT_TABLE,
    Copy,
)
from tests.server.store.sqlite.files import as_if_killed, opened, zero_root_page
from whist_server.store.interface import Outcome, StoreError
from whist_server.store.sqlite import chores, disk, file, rows, writer


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setattr(disk, "_TICK_SECONDS", 0.01)
    return tmp_path / "data" / "tables.db"


@pytest.fixture
def small_wal(monkeypatch):
    for module in (disk, writer):
        monkeypatch.setattr(module, "WAL_BYTES", 100_000)


async def unhealthy(store):
    async def holds():
        return not await store.healthy()

    await eventually(holds, "the store to be unhealthy")


def wal_header(path):
    with file.beside(path, "wal").open("rb") as wal:
        return wal.read(32)


async def test_no_commit_on_the_loop_checkpoints_or_begins_a_new_wal(path, small_wal, monkeypatch):
    """Those are the two things for which a commit waits for the disk."""
    run, on_loop = writer.Writer.run, []

    def watched(self, work, then):
        def watched_work():
            before = wal_header(path), path.stat().st_mtime_ns
            result = work()
            if threading.current_thread() is threading.main_thread():
                on_loop.append((wal_header(path), path.stat().st_mtime_ns) == before)
            return result

        run(self, watched_work, then)

    monkeypatch.setattr(writer.Writer, "run", watched)
    async with opened(path) as store:
        copy, headers = await Copy.new(store), {wal_header(path)}
        for _ in range(3):
            await copy.store(bytes(200_000))
            await asyncio.sleep(0.1)  # so that the next commit is the first after a checkpoint
            await copy.store(b"one")
            await eventually(lambda: wal_header(path) not in headers)
            headers.add(wal_header(path))
        assert (await store.read(TABLE, CODE)).entries == copy.entries
    assert set(on_loop) == {True}


async def test_a_commit_waits_for_a_checkpoint_and_the_loop_does_not(path, small_wal, monkeypatch):
    checkpoint, begun, disk_done = writer.Writer.checkpoint, threading.Event(), threading.Event()

    def slow(self, **how):
        begun.set()
        disk_done.wait(30)
        return checkpoint(self, **how)

    async with opened(path) as store:
        monkeypatch.setattr(writer.Writer, "checkpoint", slow)
        copy = await Copy.new(store, bytes(200_000))
        await eventually(begun.is_set)
        outcome = copy.start(b"two")
        await asyncio.sleep(0.05)
        assert not outcome.done()
        disk_done.set()
        assert await outcome is Outcome.STORED


async def test_the_sync_of_each_second_holds_up_no_commit(path, monkeypatch):
    begun, disk_done = threading.Event(), threading.Event()
    monkeypatch.setattr(disk.os, "fsync", lambda _: (begun.set(), disk_done.wait(30)))
    async with opened(path) as store:
        copy = await Copy.new(store)
        await eventually(begun.is_set)
        await copy.store(b"one")
        disk_done.set()


async def test_running_out_of_open_files_stops_no_move(path, monkeypatch):
    synced, limits = [], resource.getrlimit(resource.RLIMIT_NOFILE)
    monkeypatch.setattr(disk.os, "fsync", synced.append)
    async with opened(path) as store:
        copy = await Copy.new(store)
        await store._check
        resource.setrlimit(resource.RLIMIT_NOFILE, (3, limits[1]))
        try:
            for _ in range(3):
                synced.clear()
                await copy.store(b"one")
                await eventually(lambda: synced)
            assert await store.healthy()
        finally:
            resource.setrlimit(resource.RLIMIT_NOFILE, limits)


def test_a_sync_goes_past_the_drives_cache_on_macos(tmp_path):
    with closing(file.connect(tmp_path / "tables.db")) as db:
        for pragma in ("fullfsync", "checkpoint_fullfsync"):
            assert db.execute(f"PRAGMA {pragma}").fetchone() == (1,)


@pytest.mark.parametrize("what", ["the folder", "the file", "the WAL", "another file"])
async def test_a_store_that_has_gone_is_noticed_and_takes_no_more_moves(path, what):
    with capture_logs() as lines:
        async with opened(path) as store:
            copy = await Copy.new(store)
            await store._check  # or it would rightly call what is left damaged
            if what == "the folder":
                shutil.rmtree(path.parent)
            else:
                (file.beside(path, "wal") if what == "the WAL" else path).unlink()
            if what == "another file":
                path.write_text("Dear diary")
            await eventually(lambda: lines)
            assert (await store.healthy(), await copy.append(b"one")) == (False, Outcome.FAILED)
    assert [line["event"] for line in lines] == ["store_failed"]
    assert what != "another file" or path.read_text() == "Dear diary"


async def test_play_goes_on_when_the_folder_is_moved_back(path):
    async with opened(path) as store:
        copy = await Copy.new(store)
        await store._check
        moved = path.parent.rename(path.parent.with_name("moved"))
        await unhealthy(store)
        moved.rename(path.parent)
        await eventually(store.healthy)
        await copy.store(b"one")


async def test_whichever_page_is_zeroed_the_store_is_refused_or_unhealthy(path, tmp_path):
    async with opened(path) as store:
        await Copy.new(store, b"one", records={"a": bytes(9000)}, index={"b": (1, b"c")})
    async with opened(path):
        sound = as_if_killed(path, tmp_path / "sound").read_bytes()
    with closing(sqlite3.connect(path)) as db:
        names = [name for (name,) in db.execute("SELECT name FROM sqlite_master")]
    assert len(names) > 12
    for name in names:
        (hurt := tmp_path / f"{name}.db").write_bytes(sound)
        zero_root_page(hurt, name)
        with capture_logs() as lines:
            try:
                async with opened(hurt) as store:
                    await unhealthy(store)
                advice = lines[0]["advice"]
            except StoreError as error:
                advice = str(error)
        assert "whist restore" in advice, name


async def test_damage_that_a_move_meets_makes_the_store_unhealthy_for_good(path):
    async with opened(path) as store:
        copy = await Copy.new(store)
        await store._check
        zero_root_page(path, "records")
        assert await copy.append(b"score", records={"1": b"record"}) is Outcome.FAILED
        await copy.store(b"a move that other pages take")
        assert not await store.healthy()


async def test_the_sweep_lets_moves_in_between_its_steps_and_logs_one_line(path):
    async with opened(path) as store:
        await asyncio.gather(*(Copy.new(store, code=f"T{number}") for number in range(200)))
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE logs SET used_at = 0")
    with capture_logs() as lines:
        async with opened(path) as store:
            copy, counts = await Copy.new(store), [201]
            while not lines:
                await copy.store(b"move")
                counts.append(store.count(TABLE))
    assert len(set(counts)) > 200 / chores._SWEPT_AT_ONCE / 4
    assert [(line["event"], line["count"]) for line in lines] == [("tables_expired", 200)]


async def test_a_deleted_logs_many_records_go_in_steps(path, monkeypatch):
    def records():
        with closing(sqlite3.connect(path)) as db:
            return db.execute("SELECT count(*) FROM records").fetchone()[0]

    monkeypatch.setattr(rows, "RECORDS_AT_ONCE", 4)
    async with opened(path) as store:
        copy = await Copy.new(store, kind=TOURNAMENT_TABLE)
        for number in range(20):
            await copy.store(b"entry", records={str(number): b"record"})
        await store.delete(TOURNAMENT_TABLE, CODE)
        assert records() in (16, 12)  # the sweep may have taken a step
        await eventually(lambda: not records())
