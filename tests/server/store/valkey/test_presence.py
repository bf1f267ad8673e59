"""Who is connected on which node, and which node thinks for the bots."""

import asyncio

import pytest

from tests.harness.waiting import eventually
from tests.server.store.follower import (
    Copy,
)
from whist_server.store.interface import Outcome


@pytest.fixture
def pair(node, relay):
    """Ala on a steady node, and then Bob, whose node leads, behind the relay."""

    async def seat(**timings):
        steady = await Copy.new(await node(**timings))
        shaky = await Copy.of(await node(relay.url, **timings))
        for copy, key in ((steady, "ala"), (shaky, "bob")):
            copy.log.announce({key: 1})
            await copy.store()
        await eventually(
            lambda: steady.log.connected == shaky.log.connected == {"ala": 1, "bob": 1}
        )
        return steady, shaky

    return seat


async def test_presence_is_known_elsewhere_no_later_than_the_next_entry(node):
    first, seen = await Copy.new(await node()), []
    second = await Copy.of(await node())
    second.follow = lambda _: seen.append(second.log.connected)
    first.log.announce({"ala": 1})
    await first.store(b"ala joins")
    assert await eventually(lambda: seen) == [{"ala": 1}]
    assert "presence" in second.heard


async def test_a_decision_that_rests_on_an_old_roster_is_overtaken(node, relay):
    first = await Copy.new(await node())
    second = await Copy.of(await node(relay.url))
    await first.store()
    with relay.paused():
        first.log.announce({"ala": 1})
        await first.store()
        outcome = second.start(b"ala is away")
    assert await outcome is Outcome.OVERTAKEN
    assert second.log.connected == {"ala": 1}


async def test_announcing_the_same_again_sends_nothing(node, valkey):
    copy = await Copy.new(await node(beat=60))
    copy.log.announce({"ala": 1})
    await copy.store()
    await valkey.ask("CONFIG", "RESETSTAT")
    for _ in range(100):
        copy.log.announce({"ala": 1})
    await copy.store()
    assert (await valkey.ask("INFO", "commandstats"))["cmdstat_evalsha"]["calls"] == 1


async def test_a_key_on_two_nodes_stays_until_both_have_let_go(pair):
    first, second = await pair()
    second.log.announce({"ala": 1, "bob": 1})
    await second.store()
    await first.store()
    assert first.log.connected == second.log.connected == {"ala": 2, "bob": 1}
    first.log.announce({})
    await first.store()
    assert first.log.connected == {"ala": 1, "bob": 1}
    second.log.close()
    await eventually(lambda: not first.log.connected)


async def test_the_last_node_to_announce_players_leads_and_a_watchers_node_does_not(pair, node):
    first, second = await pair()
    watcher = await Copy.of(await node())

    async def leaders():
        for copy in (first, second, watcher):
            await copy.store()
        return [copy.log.leads for copy in (first, second, watcher)]

    assert await leaders() == [False, True, False]
    first.log.announce({"ala": 1, "bob": 1})
    assert await leaders() == [True, False, False]


async def test_the_bots_move_away_from_a_quiet_node_before_its_players_are_gone(pair, relay):
    steady, _ = await pair(quiet=1)
    relay.cut()
    await eventually(lambda: steady.log.leads)
    assert (steady.log.connected, steady.heard[-1]) == ({"ala": 1, "bob": 1}, "presence")


async def test_players_go_with_their_nodes_lease_and_come_back_with_it(pair, relay):
    steady, _ = await pair(lease=1)
    relay.cut()
    await eventually(lambda: steady.log.connected == {"ala": 1})
    relay.mend()
    await eventually(lambda: steady.log.connected == {"ala": 1, "bob": 1})


async def test_a_node_that_stalled_past_its_lease_announces_again(pair, relay):
    steady, _ = await pair(lease=1)
    with relay.paused():
        await eventually(lambda: steady.log.connected == {"ala": 1})
    await eventually(lambda: steady.log.connected == {"ala": 1, "bob": 1})


async def test_a_table_closed_during_a_cut_leaves_no_ghost(pair, relay):
    steady, shaky = await pair(lease=1)
    relay.cut()
    assert await shaky.append() is Outcome.FAILED
    shaky.log.close()
    relay.mend()
    await eventually(lambda: steady.log.connected == {"ala": 1})


async def test_a_node_that_shuts_down_gives_its_lease_back(node):
    staying, store = await Copy.new(await node()), await node()
    (await Copy.of(store)).log.announce({"bob": 1})
    await eventually(lambda: staying.log.connected)
    await store.close()
    await eventually(lambda: not staying.log.connected)


async def test_valkeys_own_absence_is_not_held_against_a_node(node, relay, valkey):
    store = await node(quiet=0.3, lease=1.5)
    shaky = await Copy.new(await node(relay.url))
    shaky.log.announce({"bob": 1})
    await shaky.store()
    relay.cut()  # so that the other node is the first back
    await valkey.kill()
    await asyncio.sleep(2)
    await valkey.start()
    await eventually(store.healthy)
    assert (await Copy.of(store)).log.connected == {"bob": 1}
