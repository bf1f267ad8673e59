"""What is in Valkey."""

from tests.harness.waiting import eventually
from tests.server.store.follower import CODE, TABLE, Copy


async def test_no_key_has_a_ttl_and_a_deleted_log_leaves_none(node, valkey):
    store = await node()
    shared = set(await valkey.ask("KEYS", "*"))
    more = {"records": {"a": b"b"}, "index": {"due": (1, b"")}, "expendable": True, "keep": 60}
    copy = await Copy.new(store, b"one", **more)
    assert {await valkey.ask("TTL", key) for key in await valkey.ask("KEYS", "*")} == {-1}
    copy.log.close()
    await store.delete(TABLE, CODE)
    assert set(await valkey.ask("KEYS", "*")) == shared | {b"whist:scrub"}


async def test_a_dead_node_leaves_nothing_behind(node, relay, valkey):
    await node(lease=1)
    await Copy.of(await node(relay.url))
    relay.cut()

    async def clean():
        return await valkey.ask("ZCARD", "whist:leases") == 1

    await eventually(clean)
    assert not await valkey.ask("KEYS", "whist:*:*")


async def test_a_wrong_guess_at_a_code_leaves_nothing_behind(node, valkey):
    copy = await Copy.of(await node())
    assert await valkey.ask("KEYS", "whist:*:*")
    copy.log.close()

    async def clean():
        return not await valkey.ask("KEYS", "whist:*:*")

    await eventually(clean)


async def test_a_running_node_stops_writing_once_a_newer_release_has_taken_over(node, valkey):
    store = await node()
    await valkey.ask("SET", "whist:format", 4)

    async def unhealthy():
        return not await store.healthy()

    await eventually(unhealthy)
