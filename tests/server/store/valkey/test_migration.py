"""From formats 1 and 2. `test_released.py` plays on at their tables."""

import asyncio
import itertools
import json
from pathlib import Path

import pytest
from redis.exceptions import ResponseError

from tests.server.store.follower import KINDS, TABLE, Copy
from tests.server.store.migrated import assert_migrated
from whist_server.store import open_store
from whist_server.store.interface import StoreError, StoreOptions
from whist_server.store.valkey import migration

SAMPLES = Path(__file__).parents[1] / "released"
# Enough more tables for several steps. Each is listed, and the last may go to make room.
MORE = """
for n = 1, 250 do
  redis.call('XADD', 'whist:{T' .. n .. '}:log', '1-0', 'm', 'mark', 'e', '', 'c', n)
  redis.call('HSET', 'whist:{T' .. n .. '}:about', 'listing', n)
  redis.call('ZADD', 'whist:tables', ARGV[1], 'T' .. n)
  redis.call('ZADD', 'whist:listed', n, 'T' .. n)
end
redis.call('HSET', 'whist:{T250}:about', 'expendable', 1)
redis.call('ZADD', 'whist:tables', ARGV[1], 'EXPIRED')
for _, key in ipairs(redis.call('KEYS', 'whist:{*')) do redis.call('EXPIRE', key, 3600) end
"""


async def load(valkey, version):
    """Puts a released sample into Valkey, and returns what the new store must give."""
    sample = json.loads((SAMPLES / f"format-{version}.valkey.json").read_text("utf-8"))
    saved, records, used_ms = {f"T{n}": (b"%d" % n, []) for n in range(1, 251)}, [], 0
    await valkey.ask("FLUSHALL")
    for command, key, *words in sample["commands"]:
        await valkey.ask(command, key, *words)
        name, _, part = key.removeprefix("whist:{").partition("}:")
        if part == "log" and "c" in words[1::2]:
            saved[name] = (words[6].encode(), [])
        elif part == "log" and name in saved:
            saved[name][1].append(words[4].encode())
        elif part in ("deals", "items"):
            records.append((name, "deal/" * (part == "deals") + words[0], words[1].encode()))
        elif command == "ZADD" and not key.endswith(":ending"):
            used_ms = max(used_ms, int(words[0]))
    await valkey.ask("EVAL", MORE, 0, used_ms)
    return saved, records, used_ms / 1000


@pytest.mark.parametrize("version", [1, 2])
async def test_nodes_that_start_at_once_finish_a_migration_killed_at_any_step(
    node, valkey, version
):
    for steps in itertools.count():
        released = await load(valkey, version)
        moved = [await valkey.ask("EVAL", migration.STEP.source, 0) for _ in range(steps)]
        await valkey.kill()
        await valkey.start()
        if sum(moved) < len(released[0]):
            with pytest.raises(StoreError, match="earlier format"):
                await open_store(valkey.url, StoreOptions(KINDS, visiting=True))
        stores = await asyncio.gather(node(), node(), node())
        await assert_migrated(stores[0], *released)
        assert not await valkey.ask("KEYS", "whist:{*")
        assert (await valkey.ask("INFO", "keyspace"))["db0"]["expires"] == 0
        for store in stores:
            await store.close()
        if 0 in moved:
            break
    assert steps == 4


async def test_listings_keep_their_order_and_logs_their_terms(node, valkey):
    await load(valkey, 2)
    ends = await valkey.ask("ZSCORE", "whist:tournaments:ending", "tournament:ANJKQNWWJN7C")
    store = await node()
    await Copy.new(store, index={"open_tables": (-store.now(), b"new")})
    listed = [each.value for each in await store.read_index("open_tables", 999)]
    assert listed == [b"new", *(b"%d" % n for n in range(250, 0, -1))]
    assert await valkey.ask("ZSCORE", "whist:ending:tournament", "tournament:ANJKQNWWJN7C") == ends
    assert await store.make_room(TABLE)
    assert await store.existing(TABLE, ["T249", "T250"]) == {"T249"}


async def test_an_old_node_can_make_no_log_once_the_migration_has_begun(valkey):
    await load(valkey, 2)
    await valkey.ask("EVAL", migration.STEP.source, 0)
    for kind in KINDS:
        with pytest.raises(ResponseError, match="WRONGTYPE"):
            await valkey.ask("ZADD", f"whist:{kind.name}s", 1, "NEW")  # as its first append does
