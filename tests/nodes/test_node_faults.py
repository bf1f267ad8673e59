"""A node is killed, frozen or restarted."""

import asyncio
import signal

from tests.nodes.tables import finish, partners


async def test_a_killed_nodes_players_lose_no_card_and_resume_elsewhere(nodes, valkey):
    survivor, doomed = await nodes(valkey, valkey)
    tables = [await partners(survivor, doomed) for _ in range(5)]
    for south, north in tables:
        await south.play(10**6)
        await north.play(10**6)
    await north.until(lambda: len(north.played) > 5 or north.number > 1)
    await doomed.kill()

    for south, north in tables:
        await north.reader
        back = await survivor.resume(north)
        assert back.snapshot["seq"] >= north.seq
        await south.until(lambda south=south, back=back: south.seq >= back.seq)
        seen = north.all("card_played")
        assert seen == south.all("card_played")[: len(seen)]
        await finish(south, back, deal=back.number + 1)


async def test_a_killed_nodes_player_is_away_and_the_bots_carry_on(nodes, valkey):
    survivor, doomed = await nodes(valkey, valkey, grace=0.1)
    south, _ = await partners(survivor, doomed)  # North came last, so that node has the bots
    await doomed.kill()
    await finish(south)
    assert [e["player"]["status"] for e in south.all("seat")] == ["present", "away", "stand_in"]


async def test_a_frozen_node_wakes_and_does_no_harm(nodes, valkey):
    steady, frozen = await nodes(valkey, valkey, grace=0.1)
    south, north = await partners(steady, frozen)
    await south.play(0)
    turn = await north.until(lambda: north.legal and north.turn)
    frozen.process.send_signal(signal.SIGSTOP)
    await north.send("play", card=turn["legal"][-1], turn=turn["seq"], id="late")
    await south.finished(1)
    frozen.process.send_signal(signal.SIGCONT)

    await north.finished(1)
    refusal = await north.until(lambda: north.all("error"))
    assert refusal[0]["code"] in ("not_your_turn", "stale_turn")
    assert north.played == south.played
    await south.until(lambda: south.status("N") == "present")
    await finish(south, north, deal=2)
    statuses = [event["player"]["status"] for event in south.all("seat")]
    assert statuses == ["present", "away", "stand_in", "present"]


async def test_restarting_the_nodes_one_by_one_costs_only_a_reconnect(nodes, valkey):
    first, second = await nodes(valkey, valkey)
    south, north = await partners(first, second)
    await north.play(0)
    await south.play_until(12)

    assert await first.stop() == 0
    south, before = await second.resume(south), south
    assert (south.played, south.turn["seq"]) == (before.played, before.turn["seq"])
    await south.play_until(24)
    await first.start()

    assert await second.stop() == 0
    south, north = await asyncio.gather(first.resume(south), first.resume(north))
    await second.start()
    await finish(south, await second.resume(north))
    assert south.played[: len(before.played)] == before.played
