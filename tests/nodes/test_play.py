"""One table on several nodes, with nothing going wrong."""

import asyncio

from tests.harness.deals import a_deal
from tests.harness.waiting import eventually
from tests.nodes.tables import finish, partners


async def test_four_players_on_four_nodes(nodes, valkey):
    first, *others = await nodes(*[valkey] * 4)
    host = await first.host(wait=True)
    players = [host] + [await node.join(host) for node in others]
    await host.do("start")
    await finish(*players, deal=2)
    assert all(player.all("card_played") == host.all("card_played") for player in players)
    assert [len(player.all("snapshot")) for player in players] == [1] * 4
    review = await players[3].ask("review", "review", deal=2)
    assert [play["card"] for play in review["played"]] == host.played


async def test_races_for_a_seat_and_for_a_turn_have_one_winner(nodes, valkey):
    both = await nodes(valkey, valkey)
    for _ in range(10):
        host = await both[0].host(deals=[a_deal()], wait=True)
        rivals = [await node.guest() for node in both]
        claims = [r.refusal("join", table=host.table, name="Rival", seat="W") for r in rivals]
        assert set(await asyncio.gather(*claims)) == {None, "seat_taken"}

        tabs = [host, await both[1].resume(host)]
        await host.do("start")
        for tab in tabs:
            await tab.until(lambda tab=tab: tab.legal)
        plays = [tab.refusal("play", card=host.legal[n]) for n, tab in enumerate(tabs)]
        assert set(await asyncio.gather(*plays)) == {None, "not_your_turn"}
        assert len(host.played) == 1
        assert tabs[1].played == host.played


async def test_each_bots_move_is_worked_out_once(nodes, valkey):
    both = await nodes(valkey, valkey)
    players = await partners(*both, level="normal")
    await finish(*players, deal=2)
    thoughts = [await node.metric('bot_thinking_seconds_count{level="normal"}') for node in both]
    assert 52 <= sum(thoughts) < 60  # a node that stalls for seconds hands the bots over


async def test_a_player_is_away_only_once_no_node_has_them(nodes, valkey):
    first, second = await nodes(valkey, valkey)
    south, north = await partners(first, second)
    tab = await first.resume(north)
    north.drop()
    await eventually_empty(second)
    await south.do("chat", text="Still there?")
    assert [event["player"]["status"] for event in south.all("seat")] == ["present"]
    tab.drop()
    await south.until(lambda: south.status("N") == "away")


async def eventually_empty(node):
    async def empty():
        return not await node.metric("tables")

    await eventually(empty)
