"""The server as it runs on a device, and its deals on their way to the record."""

import json
from random import Random

import pytest

from tests.harness.waiting import eventually
from whist_server.config import Rate

RULES = [
    {},
    {"game": "classic", "length": 3},
    {"game": "tricks", "length": 3, "trumps": ["S", "NT"]},
]


async def play(browser, deals, **table):
    ala = await browser.start(rng=Random(1))
    await ala.enter("create", name="Ala", pace="instant", **table)
    await ala.play(deals)
    await ala.finished(deals)
    assert len(browser.outbox()) == deals
    return ala


async def send(player, deal, **changes):
    return await player.refusal(
        "add_deal", **{k: v for k, v in (deal | changes).items() if k != "type"}
    )


async def test_a_closed_tab_loses_no_card_that_it_has_shown(browser):
    ala = await browser.start()
    await ala.enter("create", name="Ala", pace="instant")
    await ala.play_until(20)
    again = await browser.start()
    assert (again.me["key"], again.me["tables"][0]["table"]) == (ala.me["key"], ala.table)
    await again.enter("resume", table=ala.table, token=ala.token)
    assert (again.played, again.legal) == (ala.played, ala.legal)


async def test_a_deal_is_ready_for_the_server_before_its_score_is_shown(browser):
    ala, waiting = await browser.start(), []
    await ala.enter("create", name="Ala", pace="instant")

    def see(frame):
        if '"type":"score"' in frame:
            waiting.append(len(browser.outbox()))

    browser.device.connect(see).receive(json.dumps({"type": "watch", "table": ala.table}))
    await ala.play(2)
    await ala.finished(2)
    assert waiting == [1, 2]


async def test_play_goes_on_while_nothing_can_be_saved_and_the_next_save_has_it_all(browser):
    ala = await browser.start()
    await ala.enter("create", name="Ala", pace="instant")
    browser.full = True
    await ala.play(1)
    await ala.finished(1)
    await ala.ask("me", "me")
    browser.full = False
    await ala.do("learned", lesson="tricks")
    again = await browser.start()
    await again.enter("resume", table=ala.table, token=ala.token)
    assert (again.me["deals"], (await again.ask("review", "review", deal=1))["number"]) == (1, 1)
    assert len(browser.outbox()) == 1


async def test_only_what_the_downloads_bring_is_granted_and_par_waits_for_the_search(browser):
    ala = await play(browser, 1)
    assert await ala.refusal("configure", partner="hard") == "not_allowed/level_not_here"
    assert await ala.refusal("par", deal=1) == "not_allowed/needs_server"
    assert (await ala.ask("record", "record"))["recent"][0].get("par") is None

    ala = await browser.start(["easy", "normal", "hard"])
    assert await ala.refusal("create", name="Ala", level="expert") == "not_allowed/level_not_here"
    await ala.enter("create", name="Ala", level="hard", pace="instant")
    await ala.play(1)
    await ala.finished(1)
    assert await ala.refusal("analyse", deal=1, seat="S") == "not_allowed/needs_server"
    code = (await ala.ask("review", "review", deal=1))["deal_codes"]["S"]

    async def first_has_par():
        return (await ala.ask("record", "record"))["recent"][-1].get("par")

    await eventually(first_has_par)
    without = await browser.start()
    refusals = {
        await without.refusal("resume", table=ala.table, token=ala.token),
        await without.refusal("create", name="Ala", deal_code=code),
    }
    assert refusals == {"not_allowed/level_not_here"}


@pytest.mark.parametrize("rules", RULES, ids=["short", "classic", "tricks"])
async def test_the_server_counts_each_deal_once_as_the_device_did_and_apart(
    browser, serve_here, rules
):
    here = await play(browser, 14, level="easy", rules=rules, seat="E")
    ala = await (await serve_here()).player()
    for deal in [*browser.outbox()[:3], *browser.outbox()]:
        assert await send(ala, deal) is None

    async def with_par():
        record = await ala.ask("record", "record")
        return all(deal.pop("par", None) for deal in record["recent"]) and record

    record, theirs = await eventually(with_par), await here.ask("record", "record")
    assert record["on_device"] == theirs["results"]
    assert theirs["results"]["easy"]["games" if rules else "rubbers"]["played"] > 0
    assert record["recent"] == [deal | {"on_device": True} for deal in theirs["recent"]]
    assert (record["deals"], record["results"], record["luck"], record["over_par"]) == (
        14,
        {},
        {},
        [],
    )
    for number in (2, 14):
        reviews = [
            await who.ask("review", "review", deal=number, record=True) for who in (ala, here)
        ]
        for review in reviews:
            del review["id"], review["score"]["players"]["E"]["person"]
        assert reviews[0] == reviews[1]


async def test_a_deal_that_could_not_have_been_played_is_refused_and_so_are_too_many(
    browser, serve_here
):
    await play(browser, 1)
    (deal,) = browser.outbox()
    server = await serve_here(rate_limits=True, device_deals=Rate(8, 0))
    server.wall = lambda: 1_800_000_000
    assert await send(await server.guest(), deal) == "not_allowed/no_hello"
    ala, cards, layout = await server.player(), deal["cards"], deal["layout"]
    for wrong in (
        {"cards": [cards[1], cards[0], *cards[2:]]},
        {"cards": [*cards[:51], cards[0]]},
        {"points": {"NS": 5, "EW": 0}},
        {"rules": {"game": "tricks", "length": 99}},
        {"layout": layout | {"turn_up": None}},
        {"layout": layout | {"hands": layout["hands"] | {"N": layout["hands"]["S"]}}},
    ):
        assert await send(ala, deal, **wrong) == "bad_message", wrong
    assert await send(ala, deal, names={}) == "bad_message/bad_name"
    assert await send(ala, deal, ended_at=2**39, ended_rubber=True, reasons=["<b>"] * 52) is None
    assert await send(ala, deal, number=2) == "rate_limited"
    (past,) = (await ala.ask("record", "record"))["recent"]
    assert past["ended_at"] == 1_800_000_000
    assert set((await ala.ask("review", "review", deal=1, record=True))["reasons"]) == {None}
