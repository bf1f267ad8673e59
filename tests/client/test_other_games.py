import pytest

from tests.client.tables import finish_deal, link, on_lead, until
from whist_client import Refused, create, join, watch
from whist_protocol import Rules, Snapshot, commands


async def test_it_meets_another_game_only_when_asked_to(server):
    host = await server.host(rules={"game": "classic"})
    for entry in (join(link(server, host), "Old"), watch(link(server, host))):
        with pytest.raises(Refused) as refusal:
            await entry.__aenter__()
        assert refusal.value.reason == "client_too_old"
    await host.do("ping")
    assert not host.all("seat")  # it never sat down, so it saw no hand
    async with join(link(server, host), "New", any_game=True) as client:
        assert client.view.rules == Rules("classic", 7)


async def test_a_deals_code_of_another_game_is_declined_too(server):
    async with on_lead(server, rules=Rules("tricks", 1, ("NT",))) as client:
        await finish_deal(client)
        code = (await client.send(commands.AskReview(1))).deal_codes["S"]
    with pytest.raises(Refused) as refusal:
        await create(server.http, "Old", deal_code=code).__aenter__()
    assert refusal.value.reason == "client_too_old"


async def test_it_plays_at_no_trumps_through_a_take_back_and_a_restart(server):
    async with on_lead(server, rules=Rules("tricks", 1, ("NT",)), partner="easy") as client:
        view, hand = client.view, client.view.hand
        assert (view.trump, view.deal.turn_up, view.table.seats["N"].level) == ("NT", None, "easy")
        await client.play(hand[0])
        await client.send(commands.TakeBack())
        assert (view.hand, view.legal, view.played) == (hand, hand, [])
        await until(client, lambda news: isinstance(news, Snapshot) and news.deal.assisted)
        await server.stop()
        await server.start()
        await finish_deal(client)
        assert sum(view.table.points.values()) == 13
        assert view.table.sheet[-1].game
