"""Valkey, or the way to it, fails."""

import asyncio
from contextlib import suppress

import pytest
from redis.exceptions import BusyLoadingError

from tests.harness.valkey import Valkey
from tests.harness.waiting import eventually
from tests.server.store.follower import (
    CODE,
    TABLE,
    Copy,
    record,
)
from whist_server.store.interface import Outcome, StoreError

LOG = f"whist:log:{CODE}"


async def test_a_lost_answer_is_made_good_by_finding_the_mark(node, relay):
    copy = await Copy.new(await node(relay.url))
    relay.lose_answer_to(b"the card")
    assert await copy.append(b"the card") is Outcome.STORED
    await copy.store(b"next")
    assert copy.entries == (await Copy.of(await node())).entries == [b"the card", b"next"]


async def test_after_a_lost_answer_later_entries_come_after_done(node, relay):
    copy = await Copy.new(await node(relay.url))
    other = await Copy.of(await node())
    await copy.store()
    relay.lose_answer_to(b"the card", then_refuse=True)
    outcome = copy.start(b"the card")
    await eventually(lambda: other.entries)
    await other.store(b"next")
    relay.mend()
    await outcome
    assert [x for x in copy.heard if x != "presence"][-2:] == [Outcome.STORED, b"next"]


async def test_an_append_given_up_for_lost_arrives_as_anothers(node, relay):
    copy = await Copy.new(await node(relay.url, doubt=0.1))
    relay.lose_answer_to(b"the card", then_refuse=True)
    assert await copy.append(b"the card") is Outcome.FAILED
    relay.mend()
    await eventually(lambda: copy.entries == [b"the card"])
    await copy.store()
    assert copy.entries == [b"the card"]


async def test_an_append_that_turns_up_late_is_fenced_off(node, relay):
    copy = await Copy.new(await node(relay.url))
    relay.hold(b"the card")
    assert await copy.append(b"the card") is Outcome.FAILED
    await relay.release()
    assert (await Copy.of(await node())).entries == []


async def test_an_announcement_that_turns_up_late_does_not_undo_a_newer(node, relay):
    copy = await Copy.new(await node(relay.url))
    relay.hold(b"earlier")
    copy.log.announce({"earlier": 1})
    await eventually(lambda: relay.held)
    copy.log.announce({"later": 1})
    other = await Copy.of(await node())
    await eventually(lambda: other.log.connected == {"later": 1})
    await relay.release()
    await other.store()
    assert other.log.connected == {"later": 1}


async def test_while_the_link_is_cut_everything_fails_and_afterwards_all_works(node, relay):
    store = await node(relay.url, doubt=0.1)
    copy = await Copy.new(store)
    relay.cut()
    assert [await copy.append(b"one"), await copy.append()] == [Outcome.FAILED] * 2
    assert not await store.healthy()
    for attempt in (record(store, "1"), Copy.of(store, "OTHER")):
        with pytest.raises(StoreError):
            await attempt
    relay.mend()
    await eventually(store.healthy)
    assert await copy.append(b"two") is Outcome.STORED
    assert (await Copy.of(store, "OTHER")).saved is None


async def test_a_silent_valkey_is_given_up(node, valkey):
    store = await node(silence=2, farewell=0.1)
    copy = await Copy.new(store)
    valkey.freeze()
    assert await copy.append() is Outcome.FAILED
    assert not await store.healthy()
    valkey.thaw()
    await eventually(store.healthy)
    await copy.store(b"one")


@pytest.mark.parametrize(
    ("setting", "bad", "good"), [("maxmemory", 1, 0), ("min-replicas-to-write", 1, 0)]
)
async def test_a_valkey_that_refuses_writes_is_unhealthy(node, valkey, setting, bad, good):
    store = await node(doubt=0.1)
    copy = await Copy.new(store)
    await valkey.ask("CONFIG", "SET", setting, bad)
    assert await copy.append(b"one") is Outcome.FAILED
    assert not await store.healthy()
    await valkey.ask("CONFIG", "SET", setting, good)
    await eventually(store.healthy)
    await copy.store(b"two")
    assert (await Copy.of(await node())).entries == [b"two"]


async def test_a_node_leaves_a_demoted_primary_for_the_new_one(node, relay, valkey, tmp_path):
    copy = await Copy.new(await node(relay.url), b"one")
    await valkey.ask("CONFIG", "SET", "repl-diskless-sync-delay", 0)
    async with Valkey(tmp_path / "heir", "--replicaof", "127.0.0.1", str(valkey.port)) as heir:

        async def holds(length):
            with suppress(BusyLoadingError):
                return await heir.ask("XLEN", LOG) == length

        await eventually(lambda: holds(2))
        await heir.ask("REPLICAOF", "NO", "ONE")
        relay.valkey = heir
        await valkey.ask("REPLICAOF", "127.0.0.1", heir.port)

        async def stored():
            return await copy.append(b"two") is Outcome.STORED

        await eventually(stored)
        assert await holds(3)
        assert copy.entries == [b"one", b"two"]


async def test_flushed_scripts_are_loaded_again(node, valkey):
    store = await node()
    copy = await Copy.new(store)
    await valkey.ask("SCRIPT", "FLUSH")
    await copy.append(b"refused or stored")
    await eventually(store.healthy)
    await copy.store(b"one")


async def test_a_lost_tail_is_noticed_even_when_the_log_has_grown_as_long_again(
    node, relay, valkey
):
    copy = await Copy.new(await node(relay.url), b"kept")
    earlier = valkey.copy_files()
    copy.log.announce({"ala": 1})
    await copy.store(b"lost")
    relay.cut()
    await valkey.kill()
    await valkey.start_from(earlier)
    other = await Copy.of(await node())
    await other.store(b"instead")
    relay.mend()
    await eventually(lambda: copy.entries == [b"kept", b"instead"])
    assert copy.heard.count("restore") == 2
    await eventually(lambda: other.log.connected == {"ala": 1})


async def test_an_append_never_builds_on_a_log_that_has_gone(node, valkey):
    copy = await Copy.new(await node(beat=60), b"one")
    await valkey.ask("DEL", LOG)
    assert await copy.append(b"two") is Outcome.OVERTAKEN
    assert (copy.heard[-2], copy.saved, await valkey.ask("EXISTS", LOG)) == ("restore", None, 0)


async def test_a_valkey_that_comes_back_empty_is_noticed_unasked(node, valkey):
    store = await node()
    copy = await Copy.new(store, b"one")
    copy.log.announce({"ala": 1})
    await valkey.kill()
    await valkey.start_from(None)
    await eventually(lambda: not copy.entries)
    assert (copy.saved, store.count(TABLE)) == (None, 0)
    assert (await Copy.of(await node())).log.connected == {"ala": 1}


@pytest.mark.parametrize(
    "damage", [("XDEL", LOG, "2-0"), ("XDEL", LOG, "1-0"), ("SET", LOG, "not a stream")]
)
async def test_a_damaged_table_is_refused_and_harms_no_other(node, valkey, damage):
    store = await node()
    (await Copy.new(store, b"one", b"two")).log.close()
    other = await Copy.new(store, code="OTHER")
    await valkey.ask(*damage)
    with pytest.raises(StoreError):
        await Copy.of(store)
    assert await other.append(b"one") is Outcome.STORED


async def test_racing_nodes_agree_on_one_log_however_often_their_connections_break(node, valkey):
    copies = [await Copy.new(await node())] + [await Copy.of(await node()) for _ in range(2)]
    outcomes = {}

    async def write(name, copy):
        while len(copy.entries) < 600:
            entry = b"%d after %d try %d" % (name, len(copy.entries), len(outcomes))
            copy.log.announce({f"key{len(copy.entries) // 9}": 1})
            outcomes[entry] = None
            outcomes[entry] = await copy.append(entry)

    writers = asyncio.gather(*(write(name, copy) for name, copy in enumerate(copies)))
    for length in range(20, 600, 20):
        await eventually(lambda length=length: len(copies[0].entries) >= length)
        await valkey.ask("CLIENT", "KILL", "TYPE", "pubsub")
    await writers

    log = (await Copy.of(await node())).entries
    assert [int(entry.split()[2]) for entry in log] == list(range(600))
    assert all(copy.entries == log for copy in copies)
    assert {entry for entry, outcome in outcomes.items() if outcome is Outcome.STORED} <= set(log)
    assert Outcome.OVERTAKEN not in {outcomes[entry] for entry in log}
