"""The store's clock, when the machine's jumps and when the server is killed."""

import time

import pytest

from tests.harness.waiting import eventually
from tests.server.store.follower import CODE, TABLE, Copy
from tests.server.store.sqlite.files import as_if_killed, opened
from whist_server.store.sqlite import back_up, chores, restore


@pytest.mark.parametrize("jump", [366 * 86400, -3600])
async def test_no_jump_of_the_machines_clock_ages_a_store_or_its_backup(
    tmp_path, monkeypatch, jump
):
    monkeypatch.setattr(chores, "_TICK_SECONDS", 0.01)

    async def assert_young(store):
        (await Copy.new(store, code="BRIEF", keep=0.01)).log.close()
        await eventually(lambda: store.count(TABLE) < 2, "a sweep")
        assert await store.codes(TABLE) == [CODE]
        assert before <= store.now() < before + 60

    async with opened(path := tmp_path / "tables.db") as store:
        before = store.now()
        (await Copy.new(store)).log.close()
        back_up(path, tmp_path / "backup")
        monkeypatch.setattr(time, "time", lambda true=time.time: true() + jump)
        await assert_young(store)
    async with opened(path) as store:
        await assert_young(store)
    restore(tmp_path / "backup", path)
    before -= 5
    async with opened(path) as store:
        await assert_young(store)


async def test_an_idle_server_keeps_saving_the_clock(tmp_path, monkeypatch):
    monkeypatch.setattr(chores, "_CLOCK_SECONDS", 0.05)
    async with opened(path := tmp_path / "tables.db") as store:
        passed, commits = store.now() + 0.1, store._writer.commits
        await eventually(lambda: store._writer.commits > commits + 3)
        killed = as_if_killed(path, tmp_path / "killed")
    async with opened(killed, visiting=True) as store:
        assert store.now() > passed
