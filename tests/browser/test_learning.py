"""Hints, PBN and my record: on a phone, in both languages."""

import re

from playwright.async_api import expect

from tests.browser.visitor import PHONE, in_browser
from tests.harness.deals import a_deal, a_suit_each

pytestmark = in_browser

DEAL = a_deal(1, "W")


async def test_a_hint_marks_a_card_and_says_why(visit, server, language):
    host = await server.host(deals=[DEAL])
    await host.until(lambda: host.legal)
    hint = await host.ask("hint", "hint")
    ala = await (await visit(PHONE, language)).take_over(server, host)
    await ala.press("hint")
    await expect(ala.find("[data-hinted]")).to_have_attribute("data-card", hint["card"])
    await ala.reads(".prompt", f"reason.{hint['reason']}")


async def test_hints_against_people_wait_for_the_host(sit, server, language):
    ala = await sit([DEAL], PHONE, language)
    await ala.my_turn()
    await server.join(ala, seat="W")
    await ala.press("hint")
    await ala.reads(".prompt", "error.hints_off")

    await ala.press("menu", "players")
    await ala.flip("hints")
    await ala.press("close")
    await ala.reads(".tags", "tag.hints")
    await ala.press("hint")
    await expect(ala.find("[data-hinted]")).to_be_visible()


async def test_a_rubber_is_recorded_once_and_can_be_reviewed_and_saved(sit, language):
    ala = await sit([a_suit_each(), a_suit_each()], PHONE, language, table={"level": "easy"})
    await ala.rush()
    await ala.next_deal()
    await ala.rush()

    async def saved(*actions):
        async with ala.page.expect_download() as download:
            await ala.press(*actions)
        file = await download.value
        deals = re.fullmatch(r"whist-\d{4}-\d\d-\d\d-\d{6}-(.+)\.pbn", file.suggested_filename)[1]
        return deals, (await file.path()).read_text("utf-8").count("[Deal ")

    assert await saved("sheet", "rubber-pbn") == ("deals-1-2", 2)
    assert await saved("review", "deal-pbn") == ("deal-1", 1)
    await ala.press("next-deal")
    await ala.reads("dialog h2", "review.title", n=2)

    table = ala.page.url
    await ala.page.reload()
    table = ala.page.url
    await ala.press("menu", "home", "record")
    await expect(ala.action("past-deal")).to_contain_text([ala.say("record.preset")] * 2)
    await expect(ala.find("[data-against]")).to_have_count(0)
    await ala.open(table)
    await ala.next_deal()
    await ala.press("sheet", "earlier")
    await ala.reads("dialog h2", "review.title", n=2)
