import json

from tests.harness.deals import a_deal
from tests.harness.tabletop import cards_named


async def test_no_frame_holds_a_hidden_card_or_anothers_token_after_a_reconnect_too(serve_here):
    server, deal = await serve_here(), a_deal()
    host = await server.host(deals=[deal], wait=True)
    viewers = [host, await server.watch(host), await server.join(host, seat="E")]
    await host.do("start")
    await viewers[2].play(1)
    await host.play_until(20)
    viewers += [await server.resume(host), await server.watch(host)]
    await host.play(1)
    for viewer in viewers:
        await viewer.finished(1)
        known = {deal["turn_up"], *deal["hands"].get(viewer.seat, [])}
        for message in viewer.log:
            if message["type"] == "card_played":
                known.add(message["card"])
            if message["type"] == "snapshot" and message["deal"]:
                known |= cards_named(message["deal"]["played"])
            assert cards_named(message) <= known
        assert (host.token in json.dumps(viewer.log)) == (viewer.seat == "S")


async def test_a_removed_player_hears_left_on_every_connection_and_not_the_next_deal(serve_here):
    server = await serve_here()
    host = await server.host()
    friend = await server.join(host)
    tabs = [friend, await server.resume(friend)]
    await host.play(2)
    await friend.play(1)
    await host.until(lambda: host.all("ready"))
    await host.do("remove", seat="N")
    assert host.number == 2
    for tab in tabs:
        await tab.ask("ping", "pong")
        assert (tab.log[-2], tab.number) == ({"type": "left", "reason": "removed", "id": None}, 1)
    assert await friend.refusal("resume", table=host.table, token=friend.token) == "bad_token"


async def test_those_who_change_seats_are_greeted_again_and_dealt_their_new_seats_cards(serve_here):
    server, deal = await serve_here(), a_deal()
    host = await server.host(wait=True, deals=[deal])
    friend = await server.join(host)
    await host.do("change_seat", seat="N")
    await host.do("start")
    await friend.finished(0)
    assert (host.seat, friend.seat, (await server.resume(host)).seat) == ("N", "S", "N")
    assert friend.all("deal")[0]["hand"] == deal["hands"]["S"]


async def test_watchers_and_a_seats_connections_are_bounded(serve_here):
    server = await serve_here(max_watchers=1, max_tabs=1)
    host, late = await server.host(), await server.guest()
    await server.watch(host)
    assert await late.refusal("watch", table=host.table) == "rate_limited/too_many_watchers"
    refusal = await late.refusal("resume", table=host.table, token=host.token)
    assert refusal == "rate_limited/too_many_tabs"
    await late.enter("join", table=host.table, name="Late")
