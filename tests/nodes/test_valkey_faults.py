"""Valkey restarts, forgets, falls silent or can't be reached, in the middle of a game."""

import subprocess

from tests.harness.deals import a_deal
from tests.harness.servers import WHIST
from tests.harness.valkey import Valkey
from tests.nodes.tables import finish, health, partners


async def mid_deal(first, second):
    south, north = await partners(first, second)
    await north.play(0)
    await south.play_until(8)
    await north.until(lambda: north.seq == south.seq)
    return south, north


async def test_play_goes_on_by_itself_after_valkey_restarts(nodes, valkey):
    both = await nodes(valkey, valkey)
    south, north = await mid_deal(*both)
    await valkey.kill()
    assert await south.refusal("play", card=south.legal[0]) == "unavailable/store_down"
    stranger = await both[1].guest()
    assert await stranger.refusal("watch", table=south.table) == "unavailable/store_down"
    await health(503, *both)

    await valkey.start()
    await health(200, *both)
    await finish(south, north)
    assert len(south.all("snapshot")) == len(north.all("snapshot")) == len(south.all("seat")) == 1


async def test_a_bots_turn_that_fell_in_an_outage_is_played_afterwards(nodes, valkey):
    (node,) = await nodes(valkey)
    host = await node.host(pace="fast", seat="S", deals=[a_deal(dealer="S")])
    await valkey.kill()
    await health(503, node)
    await valkey.start()
    await host.until(lambda: host.legal)
    assert len(host.played) == 3


async def test_a_node_whose_link_is_cut_refuses_and_then_catches_up(nodes, valkey, relay):
    cut_off, steady = await nodes(relay, valkey)
    south, north = await mid_deal(cut_off, steady)
    relay.cut()
    assert await south.refusal("play", card=south.legal[0]) == "unavailable/store_down"
    await health(503, cut_off)
    await north.do("chat", text="Are you there?")

    relay.mend()
    await south.until(lambda: south.all("chat"))
    await finish(south, north)
    assert len(south.all("snapshot")) == 1


async def test_a_move_whose_answer_was_lost_is_neither_doubled_nor_forgotten(nodes, valkey, relay):
    shaky, steady = await nodes(relay, valkey)
    south, north = await mid_deal(shaky, steady)
    relay.lose_answer_to(b"Soon found")
    await south.refusal("chat", text="Soon found")
    await south.until(lambda: south.all("chat"))

    relay.lose_answer_to(b"Found late", then_refuse=True)
    assert await south.refusal("chat", text="Found late") == "unavailable/store_down"
    relay.mend()
    await health(200, shaky)
    await finish(south, north)
    for player in (south, north):
        assert [chat["text"] for chat in player.all("chat")] == ["Soon found", "Found late"]


async def test_after_a_lost_tail_everybody_gets_a_fresh_snapshot(nodes, valkey):
    both = await nodes(valkey, valkey)
    south, north = await mid_deal(*both)
    kept, earlier = list(south.played), valkey.copy_files()
    await south.play_until(24)
    await north.until(lambda: north.seq == south.seq)
    await valkey.kill()
    await valkey.start_from(earlier)

    for player in (south, north):
        await player.until(lambda player=player: len(player.all("snapshot")) == 2)
        assert player.played == kept
    await finish(south, north)


async def test_when_valkey_comes_back_empty_players_are_told_and_can_start_anew(nodes, valkey):
    both = await nodes(valkey, valkey)
    players = await mid_deal(*both)
    await valkey.kill()
    await valkey.start_from(None)
    for player in players:
        left = await player.until(lambda player=player: player.all("left"))
        assert left[0]["reason"] == "table_gone"
    await finish(*await partners(*both))


async def test_a_node_stops_cleanly_while_valkey_is_silent_or_gone(nodes, valkey):
    first, second = await nodes(valkey, valkey)
    south, north = await mid_deal(first, second)
    valkey.freeze()
    await south.send("play", card=south.legal[0])
    assert await first.stop() == 0
    assert await north.refusal("chat", text="Hello?") == "unavailable/store_down"
    await valkey.kill()
    assert await second.stop() == 0


async def test_the_password_is_never_printed(serve, tmp_path):
    async with Valkey(tmp_path / "locked", password="sesame") as valkey:
        url = f"redis://:sesame@127.0.0.1:{valkey.port}/1"
        node = await serve(store=url)
        await node.host()
    await health(503, node)
    assert await node.stop() == 0
    assert {"store_setting", "store_failed"} <= {line["event"] for line in node.logged()}

    command = [*WHIST, "serve", "--port", "0", "--store", url]
    refused = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (refused.returncode, len(refused.stderr.splitlines())) == (1, 1)
    assert "sesame" not in node.welcome + node.log.read_text() + refused.stdout + refused.stderr
