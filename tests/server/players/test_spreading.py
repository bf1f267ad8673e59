import asyncio

import msgspec
import pytest

from tests.harness.waiting import eventually
from whist_server import kinds
from whist_server.config import Config
from whist_server.node import Node
from whist_server.players.state.player import Entry
from whist_server.store.interface import Kind, Outcome
from whist_server.workers.pool import Pools


async def test_a_node_will_not_start_with_a_kind_that_nothing_erases_from(serve_here, monkeypatch):
    store = (await serve_here()).node.store
    monkeypatch.setattr(kinds, "KINDS", (*kinds.KINDS, Kind("diary", "diary:")))
    with pytest.raises(LookupError, match="diary"):
        Node(store, Config(), Pools())


async def test_only_mentions_of_what_has_gone_are_pruned_and_erasing_finds_the_rest(serve_here):
    server = await serve_here()
    host, ala = await server.host(wait=True), await server.player()
    players, player = server.node.players, ala.key[:16]
    await (await ala.enter("join", table=host.table, name="Alicja")).do("leave")
    await players.ask(player, lambda _: Entry(seats={host.table: None}))  # as a minute later
    for number in range(200):
        await players.will_mention(player, kinds.TOURNAMENT, f"GONE{number}")

    async def pruned():
        return len((await players.logs.read(player)).mentions) <= 40

    await eventually(pruned)
    assert (await players.logs.read(player)).mentions[0] == ("table", host.table)
    await ala.ask("erase", "erased")
    assert "Alicja" not in str((await server.watch(host)).snapshot)


async def test_erasing_reaches_a_friends_record_of_stored_format_2(serve_here):
    """Its copies of deals held no player's id, and neither player listed the other."""
    server = await serve_here()
    ala, ola = await server.player(), await server.player()
    await ala.enter("create", name="Alicja", pace="instant", wait=True)
    await ola.enter("join", table=ala.table, name="Ola")
    await ala.do("start")
    await asyncio.gather(ala.play(1), ola.play(1), ala.finished(1), ola.finished(1))
    for guest, other in ((ala, ola), (ola, ala)):
        await guest.ask("record", "record")
        (deal,) = await server.node.records.deals(guest.key[:16], [1])
        old = msgspec.to_builtins(deal) | {"player_ids": {}}
        del old["people"]
        entry = Entry(
            pruned=[("player", other.key[:16])],
            forgotten=(other.key[:16], {}),
            records={"deal/1": msgspec.json.encode(old)},
        )
        await server.node.players.ask(guest.key[:16], lambda _, entry=entry: entry)

    await ala.ask("erase", "erased")
    for kind, of_record in (("record", True), ("review", True), ("review", False)):
        answer = str(await ola.ask(kind, kind, deal=1, record=of_record))
        assert ("Ola" in answer, "Alicja" in answer) == (True, False)


async def test_an_erasure_that_is_stored_though_the_store_failed_is_done_and_said_to_be(
    serve_here, monkeypatch
):
    server = await serve_here()
    host, ala = await server.host(wait=True), await server.player()
    await ala.enter("join", table=host.table, name="Alicja")
    replica = server.node.players.logs[ala.key[:16]]
    append = replica.log.append

    def in_doubt(write, done):
        """As Valkey's log does when it finds the entry after it has given the write up."""

        def fail(_):
            monkeypatch.undo()
            done(Outcome.FAILED)
            replica.follow(write.entry)

        append(write, fail if write else done)

    monkeypatch.setattr(replica.log, "append", in_doubt)
    assert (await ala.ask("erase", "erased"))["type"] == "erased"
    assert "Alicja" not in str((await server.watch(host)).snapshot)
    assert server.node.store.count(kinds.PLAYER) == 0
