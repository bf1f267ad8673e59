"""What `store/interface.py` promises, asked of every store."""

import asyncio
import time

import pytest

from tests.harness.waiting import eventually
from tests.server.store.follower import (
    TABLE,
    Copy,
    record,
)
from whist_server.store.interface import Outcome


async def test_an_unknown_table_is_restored_as_none_and_asking_does_not_make_it(place, store):
    copy = await Copy.of(store)
    assert (copy.heard, copy.saved) == (["restore"], None)
    assert await copy.append() is Outcome.STORED
    copy.log.close()
    store = await place.open()
    assert (store.count(TABLE), (await Copy.of(store)).saved) == (0, None)


async def test_what_was_stored_is_there_after_a_restart(place, store):
    entries = [b"one", b"two words\r\n", bytes(range(256)), b"x" * 100_000]
    await Copy.new(store, *entries)
    saved = (await Copy.of(await place.open())).saved
    assert (saved.snapshot, saved.entries) == (b"start", entries)


async def test_a_reopened_log_goes_on_where_it_ended(store):
    (await Copy.new(store, b"one")).log.close()
    copy = await Copy.of(store)
    assert await copy.append(b"two") is Outcome.STORED
    copy.log.close()
    assert (await Copy.of(store)).saved.entries == [b"one", b"two"]


async def test_a_reader_is_not_told_its_own_entries(store):
    copy = await Copy.new(store, b"one")
    await copy.store()
    assert copy.heard == ["restore", *[Outcome.STORED] * 3]


async def test_a_snapshot_replaces_its_entry_and_all_before(store):
    copy = await Copy.new(store, b"one")
    await copy.store(b"two", snapshot=b"after two")
    await copy.store(b"three")
    copy.log.close()
    saved = (await Copy.of(store)).saved
    assert (saved.snapshot, saved.entries) == (b"after two", [b"three"])


async def test_the_next_append_may_start_inside_done(store):
    copy, second = await Copy.new(store), []
    copy.log.append(None, lambda _: second.append(copy.start(b"one")))
    assert await (await eventually(lambda: second))[0] is Outcome.STORED


async def test_tables_written_together_stay_apart_and_are_counted(place, store):
    codes = [f"T{number}" for number in range(50)]
    await asyncio.gather(*(Copy.new(store, code.encode(), code=code) for code in codes))
    await eventually(lambda: store.count(TABLE) == 50)
    store = await place.open()
    assert store.count(TABLE) == 50
    for code in codes:
        assert (await Copy.of(store, code)).entries == [code.encode()]


async def test_a_callback_that_raises_harms_no_other_table(store):
    first, second = await Copy.new(store, code="A"), await Copy.new(store, code="B")
    first.log.append(None, lambda _: 1 / 0)
    assert await second.append(b"one") is Outcome.STORED


async def test_a_node_alone_leads_and_knows_who_is_connected(place, store):
    copy = await Copy.new(store)
    copy.log.announce({"ala": 2, "b o=b": 1})
    assert copy.log.connected == {"ala": 2, "b o=b": 1}
    copy.log.announce({"bob": 1})
    await copy.store(b"one")
    assert (copy.log.connected, copy.log.leads) == ({"bob": 1}, True)
    copy = await Copy.of(await place.open())
    assert (copy.log.connected, copy.log.leads) == ({}, True)


async def test_used_at_is_from_before_this_opening(place, store):
    before = store.now()
    (await Copy.new(store)).log.close()
    store = await place.open()
    reopened = store.now()
    assert before - 0.001 <= (await Copy.of(store)).saved.used_at <= reopened


async def test_the_clock_starts_at_unix_time_and_runs_only_while_a_server_does(place, store):
    assert store.now() == pytest.approx(time.time(), abs=30)
    started = store.now()
    await eventually(lambda: store.now() > started + 0.05)
    visitor = await place.open(visiting=True)
    stopped = visitor.now()
    await asyncio.sleep(0.3)
    assert started + 0.049 < stopped == visitor.now() == (await place.open(visiting=True)).now()


async def test_an_unused_table_expires_with_its_records_while_an_open_one_stays(place):
    store = await place.open(keep_seconds=2)
    in_use = await Copy.new(store, b"one", code="OPEN")
    unused = await Copy.new(store, code="UNUSED")
    await unused.store(b"score", snapshot=b"after", records={"1": b"record"})
    await eventually(lambda: store.count(TABLE) == 2)
    unused.log.close()
    await eventually(lambda: store.count(TABLE) == 1)
    unused = await Copy.of(store, "UNUSED")
    assert (unused.saved, await record(store, "1", "UNUSED")) == (None, None)
    in_use.log.close()
    assert (await Copy.of(store, "OPEN")).entries == [b"one"]


async def test_a_working_store_is_healthy(store):
    assert await asyncio.gather(*(store.healthy() for _ in range(20))) == [True] * 20
