import asyncio

import pytest

from tests.harness.deals import a_deal
from whist_server.bots import Choice, Reason
from whist_server.tables.service import bot_turns


async def test_a_bots_card_is_never_played_for_one_who_takes_its_seat(serve_here, monkeypatch):
    monkeypatch.setitem(bot_turns._PAUSES, "slow", 0.5)
    server = await serve_here()
    host = await server.host(deals=[a_deal(dealer="N")], pace="slow", wait=True)
    friend = await server.guest()
    await host.send("start")
    await friend.enter("join", table=host.table, name="Friend", seat="E")
    await asyncio.sleep(1)
    await friend.do("ready")
    assert not [card for card in friend.all("card_played") if card["seat"] == "E"]


@pytest.mark.parametrize(
    ("level", "name", "fault"),
    [
        ("normal", "choose", lambda *_: 1 / 0),
        ("expert", "levels.by_the_maxims", lambda *_: 1 / 0),
        ("normal", "choose", lambda *_: Choice("AS", Reason.RANDOM)),
    ],
)
async def test_a_bot_that_fails_still_plays_a_legal_card(
    serve_here, monkeypatch, level, name, fault
):
    monkeypatch.setattr(f"whist_server.bots.{name}", fault)
    host = await (await serve_here()).host(level=level)
    await host.play(1)
    await host.finished(1)
    assert len(set(host.played)) == 52
