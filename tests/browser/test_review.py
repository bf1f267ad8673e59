"""The review of a deal, its analysis, and the same deal again: on a phone, in both languages."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.visitor import DESKTOP, MODULE, PHONE, PHONE_ON_SIDE, in_browser
from tests.harness.deals import a_deal, a_suit_each
from whist_protocol import rank_of

pytestmark = in_browser

DEAL = a_deal(1, "W")
NARROW = PHONE | {"viewport": {"width": 320, "height": 568}}


@pytest.fixture
def reviewing(visit, server, language):
    """Ala, who threw her highest card each time, with the review open; and the server's copy."""

    async def open_review():
        host = await server.host(name="Ala", deals=[DEAL])
        await host.play(1, lambda guest: max(guest.legal, key=rank_of))
        await host.finished(1)
        review = await host.ask("review", "review", deal=1)
        ala = await (await visit(PHONE, language)).take_over(server, host)
        await ala.press("review")
        await expect(ala.find("[data-held]")).to_have_count(52)
        return ala, review

    return open_review


async def test_a_review_steps_both_ways_and_gives_the_bots_reasons(reviewing):
    ala, review = await reviewing()
    by_touch = [("forward", 1), ("farForward", 4), ("farForward", 8), ("back", 7), ("farBack", 4)]
    for action, step in by_touch:
        await ala.press(action)
        await expect(ala.find("[data-held]")).to_have_count(52 - step)
    for key, step in [
        ("End", 52),
        ("ArrowUp", 48),
        ("ArrowLeft", 47),
        ("Home", 0),
        ("ArrowRight", 1),
    ]:
        await ala.page.keyboard.press(key)
        await expect(ala.find("[data-held]")).to_have_count(52 - step)

    for index, reason in enumerate(review["reasons"]):
        if index % 4 == 0:
            await ala.page.keyboard.press("ArrowDown")
        if reason:
            said = ala.find(f".commentary [data-index='{index}'] .motive")
            await expect(said).to_have_text(re.compile(r"^\S.*\.$"))
            await expect(said).not_to_have_text(ala.words["reason.other"])
            await expect(said).to_have_css("display", "inline")
    assert sum(map(bool, review["reasons"])) == 39


async def test_the_analysis_marks_what_mattered_and_plots_the_deal(reviewing, server):
    ala, _ = await reviewing()
    await ala.reads(".analysis", "par.we")
    await ala.press("analyse")
    await expect(ala.find(".plot circle")).to_have_count(14)
    analysis = await (await server.watch(ala)).ask("analyse", "analysis", deal=1, seat="S")
    mistakes = [verdict for verdict in analysis["verdicts"] if verdict["mistake"]]
    await expect(ala.find(".plot .blunder")).to_have_count(len(mistakes))
    await expect(ala.find(".analysis details [data-action=verdict]")).to_have_count(
        len(analysis["verdicts"])
    )

    await ala.press("verdict")
    await ala.reads(f".commentary [data-index='{mistakes[0]['index']}']", "verdict.mistake")
    await expect(ala.find("[data-best]")).to_have_attribute("data-held", mistakes[0]["best"])


async def test_a_deal_is_played_again_from_any_seat_and_by_its_link(reviewing, visit, language):
    ala, review = await reviewing()
    await ala.touch(ala.find(".passing-on summary"))
    link = await ala.find("input[name=link]").input_value()
    assert "by=Ala" in link
    await ala.pick("from-seat", "E")
    await ala.press("replay")
    assert sorted(await ala.hand()) == sorted(DEAL["hands"]["E"])

    friend = await (await visit(PHONE, language)).open(f"{link}&pace=instant")
    assert sorted(await friend.hand()) == sorted(DEAL["hands"]["S"])
    await friend.reads(".tags", "tag.preset")
    await friend.page.reload()
    await friend.rush()
    took = review["score"]["tricks"]["NS"]
    await expect(friend.find("[data-show=par]")).to_contain_text(re.compile(rf"Ala\D+{took} "))
    await friend.open(link.partition("&")[0][:-3])
    await friend.reads("main", "error.bad_deal_code")


async def test_replaying_a_deal_does_not_take_me_from_my_friends(reviewing, server):
    ala, _ = await reviewing()
    await server.join(ala, "Bob")
    await ala.hears("news.joined", name="Bob")
    async with ala.page.context.expect_page() as opened:
        await ala.press("replay")
    await expect((await opened.value).locator("[data-hand] button")).to_have_count(13)
    assert ala.table in ala.page.url


async def test_a_tricks_cards_are_listed_as_played_and_name_who_matters(reviewing):
    ala, review = await reviewing()
    index = next(at for at, facts in enumerate(review["facts"]) if facts and "seat" in facts)
    for _ in range(index // 4 + 1):
        await ala.press("farForward")
    listed = await ala.find(".commentary li").evaluate_all(
        "all => all.map(li => +li.dataset.index)"
    )
    assert listed == list(range(index - index % 4, index - index % 4 + 4))
    named = review["seats"][review["facts"][index]["seat"]]["name"]
    await expect(ala.find(f".commentary [data-index='{index}'] .motive")).to_contain_text(named)


@pytest.mark.parametrize("device", [NARROW, PHONE_ON_SIDE, DESKTOP], ids=["320", "side", "desk"])
async def test_nothing_moves_or_is_cut_and_the_next_deals_hands_are_in_sight(sit, device):
    ala = await sit([a_suit_each(), DEAL], device, "pl")
    await ala.rush()
    await ala.next_deal()
    await ala.rush()
    await ala.press("review", "previous-deal")
    await ala.reads("dialog h2", "review.title", n=1)
    await expect(ala.find(".holding [data-held]").last).to_be_in_viewport()
    cut = "rows => rows.filter(row => row.scrollWidth > row.clientWidth + 1).length"
    assert await ala.find(".holding, .steps, .review").evaluate_all(cut) == 0
    where = await ala.action("forward").bounding_box()
    for action in ("forward", "farForward", "farForward", "next-deal"):
        await ala.press(action)
        assert await ala.action("forward").bounding_box() == where
    await ala.reads("dialog h2", "review.title", n=2)
    for hand in await ala.find(".open-hand").all():
        await expect(hand).to_be_in_viewport(ratio=0.99)
    corners = "all => all.map(one => `${one.offsetLeft} ${one.offsetTop}`)"
    assert len(set(await ala.find(".open-hand").evaluate_all(corners))) == 4


async def test_a_latecomer_is_not_judged_on_the_bots_cards(server, visit):
    host = await server.host(deals=[DEAL], level="easy")
    await host.play_until(30)
    late = await server.join(host, "Ola", seat="E")
    await host.play(1)
    await late.play(1)
    await late.finished(1)
    review = await late.ask("review", "review", deal=1)
    (stint,) = (each for each in review["earlier"] if each["seat"] == "E")
    ola = await (await visit()).take_over(server, late)
    await ola.press("review", "farForward", "analyse")
    await ola.reads(".analysis", "analysis.others")
    await expect(ola.find(".commentary")).to_contain_text(stint["player"]["name"])
    await expect(ola.find(".commentary")).not_to_contain_text("Ola")
    judged = await ola.find(".verdicts button").evaluate_all(
        "all => all.map(b => +b.dataset.index)"
    )
    assert all(index >= stint["until"] for index in judged)


async def test_a_review_from_elsewhere_opens_with_no_table_and_marks_hurried_cards(server, visit):
    host = await server.host(deals=[DEAL], rules={"trumps": ["NT"]}, protocol=2)
    await host.play(1)
    await host.finished(1)
    review = await host.ask("review", "review", deal=1)
    review["reasons"][0] = "hurried"
    ala = await (await visit()).open(server.http)
    await expect(ala.action("play-now")).to_be_visible()
    opening = f"""(stage, review) =>
        stage.loadPanel({MODULE}("panels/review/review.js"), {{ review, seat: "E" }})"""
    await ala.inside("lib/stage.js", opening, review)
    await expect(ala.find(".open-hand[data-place=bottom]")).to_have_attribute("data-seat", "E")
    await ala.reads(".commentary", "review.dealt.no_trumps")
    await expect(ala.action("analyse")).to_have_count(0)
    await ala.press("forward")
    await ala.reads(".commentary .mark", "review.hurried")


async def test_a_review_opened_while_the_server_is_down_loads_on_its_return(own_server, sit):
    server = await own_server()
    ala = await sit([DEAL], at=server)
    await ala.rush()
    await ala.press("review")
    await expect(ala.find("[data-held]")).to_have_count(52)
    await ala.press("close")
    await server.stop()
    await ala.press("review")
    await ala.reads("dialog", "loading")
    await server.start()
    await expect(ala.find("[data-held]")).to_have_count(52)


async def test_the_last_rubbers_sheet_outlasts_a_new_rubber_and_its_tab(sit):
    ala = await sit([a_suit_each(), a_suit_each()], PHONE)
    for _ in range(2):
        await ala.rush()
        await ala.next_deal()
    ala = await ala.another_tab()
    await ala.press("sheet")
    await ala.touch(ala.find(".sheet summary"))
    await expect(ala.find(".sheet details [data-action=review]")).to_have_count(2)
    await ala.reads(".sheet details .result", "won.rubber.we")
    await ala.press("review")
    await ala.reads("dialog h2", "review.title", n=1)
