import shutil
import sqlite3
import stat
from contextlib import closing

import pytest
from structlog.testing import capture_logs

from tests.server.store.follower import (
    CODE,
    KINDS,
    TABLE,
    Copy,
)
from tests.server.store.sqlite.files import as_if_killed, contents, opened
from whist_server.store import open_store
from whist_server.store.interface import StoreError, StoreOptions
from whist_server.store.sqlite import back_up


async def a_text_file(path):
    path.write_text("Dear diary")


async def another_programs_database(path):
    with closing(sqlite3.connect(path)) as db:
        db.executescript("PRAGMA journal_mode = WAL; CREATE TABLE recipes (name)")


async def a_newer_format(path):
    await (await open_store(str(path), StoreOptions(KINDS))).close()
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 4")


@pytest.mark.parametrize(
    ("make", "why"),
    [
        (a_text_file, "not a Short Whist store"),
        (another_programs_database, "not a Short Whist store"),
        (a_newer_format, "format 4, and needs a newer release"),
    ],
)
async def test_a_file_that_we_cannot_take_is_refused_untouched(tmp_path, make, why):
    await make(tmp_path / "tables.db")
    before = contents(tmp_path)
    with pytest.raises(StoreError, match=why):
        await open_store(str(tmp_path / "tables.db"), StoreOptions(KINDS))
    assert contents(tmp_path) == before


async def test_a_second_server_is_refused_by_any_path_until_the_first_has_died(serve, tmp_path):
    server = await serve()
    (link := tmp_path / "link.db").symlink_to(server.store)
    with pytest.raises(StoreError, match="another server"):
        await open_store(str(link), StoreOptions(KINDS))
    await server.host()
    await server.kill()
    store = await open_store(str(link), StoreOptions(KINDS))
    assert store.count(TABLE) == 1
    await store.close()


async def test_a_new_store_makes_its_folder_and_only_its_owner_can_read_the_cards(tmp_path):
    path = tmp_path / "a folder?#%" / "stół.db"
    for _ in range(2):
        await (await open_store(str(path), StoreOptions(KINDS))).close()
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


async def test_a_hard_link_is_refused_and_the_first_name_still_works(tmp_path):
    async with opened(path := tmp_path / "tables.db") as store:
        await Copy.new(store, b"one")
        (link := tmp_path / "link.db").hardlink_to(path)
        with pytest.raises(StoreError, match="hard link"):
            await open_store(str(link), StoreOptions(KINDS))
    async with opened(path) as store:
        assert store.count(TABLE) == 1


async def test_an_empty_file_becomes_a_store_but_not_without_a_word(tmp_path):
    (path := tmp_path / "tables.db").touch()
    with capture_logs() as lines:
        async with opened(path):
            assert [(line["event"], line["log_level"]) for line in lines] == [
                ("store_empty", "warning")
            ]


@pytest.mark.parametrize("put", ["a backup", "a plain copy", "nothing"])
async def test_a_crashed_servers_wal_is_never_laid_over_another_file(tmp_path, put):
    async with opened(path := tmp_path / "tables.db") as store:
        await Copy.new(store, b"one")
    shutil.copy(path, tmp_path / "a plain copy")
    async with opened(path) as store:
        back_up(path, tmp_path / "a backup")
        await (await Copy.of(store)).store(b"two")
        crashed, untouched = (as_if_killed(path, tmp_path / name) for name in "ab")
    crashed.unlink() if put == "nothing" else shutil.copy(tmp_path / put, crashed)
    before = contents(crashed.parent)
    with pytest.raises(StoreError, match="whist restore"):
        await open_store(str(crashed), StoreOptions(KINDS))
    assert contents(crashed.parent) | {"tables.db-shm": 0} == before | {"tables.db-shm": 0}
    async with opened(untouched) as store:
        assert (await store.read(TABLE, CODE)).entries == [b"one", b"two"]
