"""The store's clock, with several nodes, and with a Valkey whose own clock really jumps."""

import asyncio
import time

import pytest

from tests.harness.valkey import Valkey
from tests.harness.waiting import eventually
from tests.server.store.follower import CODE, TABLE, Copy
from whist_server.store.interface import StoreError

YEAR = 366 * 86400


@pytest.fixture
async def valkey(tmp_path):
    async with Valkey(tmp_path, fake_clock=True) as valkey:
        yield valkey


async def beats(valkey):
    """Waits until the nodes have advanced the stored clock a few times."""
    start = int(await valkey.ask("GET", "whist:clock"))

    async def holds():
        return int(await valkey.ask("GET", "whist:clock")) > start + 300

    await eventually(holds, "the clock to advance")


async def shift(valkey, seconds):
    valkey.shift_clock(seconds)
    assert (await valkey.ask("TIME"))[0] == pytest.approx(time.time() + seconds, abs=60)


async def test_three_nodes_make_it_run_no_faster_than_one(node, valkey):
    began = time.monotonic()
    start = (await node()).now()
    stores = [await node(), await node()]
    await beats(valkey)
    await beats(valkey)
    for store in stores:
        assert 0.3 < store.now() - start <= time.monotonic() - began


@pytest.mark.parametrize("jump", [YEAR, -3600])
async def test_a_jump_of_valkeys_clock_ages_no_log_and_no_lease(node, relay, valkey, jump):
    store, other = await node(lease=2), await node(relay.url)
    (await Copy.new(store, code="CLOSED", records={"a": b"b"})).log.close()
    here, there = await Copy.new(store), await Copy.of(other)
    there.log.announce({"bob": 1})
    await eventually(lambda: here.log.connected)
    before, heard = store.now(), list(here.heard)
    await shift(valkey, jump)
    await beats(valkey)
    assert (await store.codes(TABLE), here.heard) == (["CLOSED", CODE], heard)
    assert before < store.now() < before + 60
    relay.cut()
    await eventually(lambda: not here.log.connected, "a dead node's lease to run out")


async def test_a_year_switched_off_after_a_kill_ages_nothing(node, valkey):
    store = await node(farewell=0.01)
    (await Copy.new(store, b"one")).log.close()
    await beats(valkey)
    before = store.now()
    await valkey.kill()
    await store.close()
    valkey.shift_clock(YEAR)
    await valkey.start()
    store = await node()
    assert store.now() == pytest.approx(before, abs=5)
    await beats(valkey)
    assert (await store.read(TABLE, CODE)).entries == [b"one"]


async def test_the_clock_stops_while_valkey_is_away(node, valkey):
    store = await node(quiet=0.2)
    await valkey.kill()
    await asyncio.sleep(0.4)
    stopped = store.now()
    await asyncio.sleep(0.05)
    assert store.now() == stopped
    await valkey.start()
    await eventually(lambda: store.now() > stopped)


async def test_a_running_node_does_not_age_an_old_backup_put_under_it(node, valkey):
    store = await node()
    await valkey.ask("DECRBY", "whist:clock", 35 * 86400_000)

    async def refused():
        try:
            await store.read(TABLE, CODE)
        except StoreError as error:
            return "old backup" in str(error)

    await eventually(refused)
    assert (await node()).now() == pytest.approx(store.now() - 35 * 86400, abs=60)
