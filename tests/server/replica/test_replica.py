"""A kind of log that has nothing to do with whist: a list that grows."""

import asyncio
from typing import Any

import msgspec
import pytest

from tests.harness.waiting import eventually
from whist_server import kinds
from whist_server.clock import Clock
from whist_server.refusal import Refusal, not_allowed, unknown_table
from whist_server.replica import Codec, Registry, Replica, encode
from whist_server.store import open_store
from whist_server.store.interface import StoreOptions, Write


class Numbers(msgspec.Struct):
    items: list = []

    def apply(self, entry):
        self.items.append(entry)


LIST = Codec(kinds.PLAYER, Numbers, Any, unknown_table)


class Growing(Replica):
    def write_for(self, state, entry, snapshot_due):
        return Write(
            encode(entry), encode(Numbers([*state.items, entry])) if snapshot_due else None
        )


def count(numbers):
    return len(numbers.items)


@pytest.fixture
async def store(tmp_path):
    yield (store := await open_store(str(tmp_path / "logs.db"), StoreOptions(kinds.KINDS)))
    await store.close()


@pytest.fixture
def lists(store):
    clock = Clock(store.now)
    return Registry(LIST, store, clock, lambda code: Growing(LIST, code, store, clock))


async def test_moves_are_decided_in_order_each_on_what_the_last_left(lists):
    await asyncio.gather(*(lists["A"].ask(count, Numbers()) for _ in range(450)))
    await eventually(lambda: not lists.awake)
    assert (await lists["A"].fresh()).items == list(range(450))


async def test_a_log_is_begun_only_from_a_blank_and_a_refusal_leaves_nothing(lists):
    def refuse(_):
        raise not_allowed("never", "No.")

    with pytest.raises(Refusal, match="no such table"):
        await lists["A"].ask(count)
    with pytest.raises(Refusal, match="No"):
        await lists["A"].ask(refuse, Numbers())
    assert await lists.read("A") is None


@pytest.mark.parametrize(("entry", "most"), [(1, 200), ("x" * 1000, 17)])
async def test_snapshots_bound_a_log_in_entries_and_in_bytes(lists, store, entry, most):
    longest = 0
    for _ in range(2 * most + 5):
        await lists["A"].ask(lambda _: entry, Numbers())
        longest = max(longest, len((await store.read(kinds.PLAYER, "A")).entries))
    assert longest == most


async def test_a_held_log_stays_awake_and_one_that_slept_refuses_rather_than_hangs(lists):
    with lists.held("A") as replica:
        await replica.ask(count, Numbers())
        await asyncio.sleep(0)
        assert lists.awake == {"A": replica}
    assert not lists.awake
    with pytest.raises(Refusal):
        await replica.fresh()
