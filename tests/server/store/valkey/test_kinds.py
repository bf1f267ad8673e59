"""What deleting, making room and the secret mean when there are several nodes."""

from tests.harness.waiting import eventually
from tests.server.store.follower import (
    CODE,
    PLAYER,
    TABLE,
    Copy,
    record,
)
from whist_server.store.interface import Outcome


async def test_a_deletion_reaches_another_node_and_overtakes_its_append(node, relay):
    store = await node()
    await Copy.new(store, b"one", kind=PLAYER)
    other = await Copy.of(await node(relay.url), kind=PLAYER)
    with relay.paused():
        await store.delete(PLAYER, CODE)
        outcome = other.start(b"two", snapshot=b"back")
    assert (await outcome, other.saved) == (Outcome.OVERTAKEN, None)
    assert await store.read(PLAYER, CODE) is None


async def test_a_node_that_was_cut_off_learns_of_a_deletion(node, relay):
    await Copy.new(store := await node())
    other = await Copy.of(await node(relay.url))
    relay.cut()
    await store.delete(TABLE, CODE)
    relay.mend()
    await eventually(lambda: other.saved is None)


async def test_a_log_is_in_use_and_safe_for_as_long_as_its_node_lives(node, relay):
    store = await node(lease=1)
    await Copy.new(await node(relay.url, lease=1), expendable=True)
    assert (await store.in_use(TABLE), await store.make_room(TABLE)) == ([CODE], False)
    relay.cut()

    async def unused():
        return not await store.in_use(TABLE)

    await eventually(unused)
    await eventually(lambda: store.make_room(TABLE))
    assert await store.read(TABLE, CODE) is None


async def test_nodes_share_the_secret_and_give_it_back_to_a_valkey_that_lost_it(node, valkey):
    secret = (await node()).secret
    assert (await node()).secret == secret
    await valkey.ask("FLUSHALL")
    await eventually(lambda: valkey.ask("EXISTS", "whist:secret"))
    assert (await node()).secret == secret


async def test_a_full_valkey_is_still_read_and_deleted_from(node, valkey):
    store = await node()
    (await Copy.new(store, b"one", records={"a": b"b"}, index={"due": (1, b"")})).log.close()
    (await Copy.new(store, code="SPARE", expendable=True)).log.close()
    await valkey.ask("CONFIG", "SET", "maxmemory", 1)
    for each in (store, late := await node()):
        copy = await Copy.of(each)
        assert (await copy.append(b"two"), await copy.append()) == (Outcome.FAILED, Outcome.STORED)
        assert (copy.entries, await record(each, "a")) == ([b"one"], b"b")
        assert await each.read_index("due", 1) == [(TABLE, CODE, b"")]
    assert not await late.healthy()
    await copy.store(b"forget", snapshot=b"less", scrub=True)
    assert await late.make_room(TABLE)
    await late.delete(TABLE, CODE)
    assert await late.codes(TABLE) == []
