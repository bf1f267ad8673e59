"""Several nodes on one log."""

import asyncio

from tests.harness.waiting import eventually
from tests.server.store.follower import (
    CODE,
    Copy,
)
from whist_server.store.interface import Outcome
from whist_server.store.valkey.scripts import ENTRIES_KEPT


async def test_another_nodes_entries_arrive_unasked_and_in_order(node):
    writer = await Copy.new(await node())
    reader = await Copy.of(await node())
    await writer.store(b"one and a half\n")
    await writer.store(b"two", snapshot=b"after two")
    await eventually(lambda: len(reader.entries) == 2)
    assert reader.heard == ["restore", b"one and a half\n", b"two"]


async def test_of_two_that_race_one_wins_and_the_other_is_brought_up_to_date(node):
    copies = [await Copy.new(await node()), await Copy.of(await node())]
    outcomes = await asyncio.gather(copies[0].start(b"0"), copies[1].start(b"1"))
    assert set(outcomes) == {Outcome.STORED, Outcome.OVERTAKEN}
    winner = b"%d" % outcomes.index(Outcome.STORED)
    assert copies[0].entries == copies[1].entries == [winner]


async def test_of_two_that_race_to_make_a_table_one_wins(node):
    copies = [await Copy.of(await node()) for _ in range(2)]
    starts = [copy.start(b"opening", snapshot=b"%d" % n) for n, copy in enumerate(copies)]
    outcomes = await asyncio.gather(*starts)
    loser = copies[outcomes.index(Outcome.OVERTAKEN)]
    assert loser.saved.snapshot == b"%d" % outcomes.index(Outcome.STORED)


async def test_four_that_keep_racing_each_build_only_on_all_that_went_before(node):
    copies = [await Copy.new(await node())] + [await Copy.of(await node()) for _ in range(3)]

    async def count(copy):
        while len(copy.entries) < 300:
            copy.log.announce({f"key{len(copy.entries) // 7}": 1})
            assert await copy.append(b"%d" % len(copy.entries)) is not Outcome.FAILED

    await asyncio.gather(*map(count, copies))
    for copy in [*copies, await Copy.of(await node())]:
        assert copy.entries == [b"%d" % number for number in range(300)]
        assert copy.heard.count("restore") == 1


async def test_the_check_never_passes_on_an_old_copy(node):
    writer = await Copy.new(await node())
    reader = await Copy.of(await node())
    for number in range(50):
        await writer.store(b"%d" % number)
        await reader.store()
        assert reader.entries == writer.entries


async def test_a_node_that_lags_across_a_snapshot_still_gets_entries(node, relay):
    writer = await Copy.new(await node())
    reader = await Copy.of(await node(relay.url))
    relay.cut()
    await writer.store(b"one")
    await writer.store(b"two", snapshot=b"after two")
    await writer.store(b"three")
    relay.mend()
    await eventually(lambda: b"three" in reader.entries)
    assert reader.heard == ["restore", b"one", b"two", b"three"]


async def test_a_node_that_lags_beyond_what_is_kept_starts_afresh(node, relay, valkey):
    writer = await Copy.new(await node())
    reader = await Copy.of(await node(relay.url))
    relay.cut()
    for _ in range(ENTRIES_KEPT * 2):
        await writer.store(b"early")
    await writer.store(b"cut", snapshot=b"after the cut")
    await writer.store(b"late")
    relay.mend()
    await eventually(lambda: reader.entries)
    assert (reader.saved.snapshot, reader.entries) == (b"after the cut", [b"late"])
    assert await valkey.ask("XLEN", f"whist:log:{CODE}") == ENTRIES_KEPT + 2


async def test_an_entry_that_comes_while_the_log_is_opening_is_not_missed(node):
    writer, store = await Copy.new(await node()), await node()
    for number in range(30):
        reader, _ = await asyncio.gather(Copy.of(store), writer.store(b"%d" % number))
        await eventually(lambda reader=reader: reader.entries == writer.entries)
        reader.log.close()


async def test_a_closed_log_hears_nothing(node):
    writer, store = await Copy.new(await node()), await node()
    reader = await Copy.of(store)
    stored = writer.start(b"one")
    reader.log.announce({"ala": 1})
    reader.log.close()
    await stored
    await Copy.new(store, code="OTHER")  # whatever was on its way to this node has now come
    assert reader.heard == ["restore"]


async def test_databases_are_apart(node, valkey):
    first = await Copy.new(await node(valkey.url + "/3"), b"one")
    assert (await Copy.of(await node())).saved is None
    assert (await Copy.of(await node(valkey.url + "/3"))).entries == first.entries


async def test_a_node_has_one_connection_however_many_tables(node, valkey):
    store = await node()
    await asyncio.gather(*(Copy.new(store, code=f"T{number}") for number in range(200)))
    assert (await valkey.ask("INFO"))["connected_clients"] == 2  # the other is this question's
