"""The score in words, the sheet, and an evening of several rubbers."""

import pytest
from playwright.async_api import expect

from tests.browser.visitor import PHONE, in_browser
from tests.harness.deals import a_suit_each

pytestmark = in_browser


@pytest.fixture
def after_a_rubber(visit, server):
    """Ala and her partner Bob have just won two trebles."""

    async def play(device):
        host = await server.host(name="Ala", wait=True, deals=[a_suit_each(), a_suit_each("N")])
        bob = await server.join(host, "Bob")
        await host.do("start")
        for player in (host, bob):
            await player.play(2)
        await host.finished(2)
        return await (await visit(device)).take_over(server, host), bob

    return play


async def test_the_last_deal_and_the_sheet_show_their_arithmetic(after_a_rubber):
    ala, _ = await after_a_rubber(PHONE)
    await expect(ala.find(".sum")).to_have_text("3 treble + 3 treble + 2 for the rubber = 8 points")
    await ala.press("last-deal")
    await ala.reads(".reason", "void.out_by_tricks")
    await expect(ala.find(".taken .card")).to_have_count(13)
    await expect(ala.find(".taken [data-scores]")).to_have_count(7)
    await expect(ala.find(".honours .abridged")).to_have_text(["Bob"] * 4)
    await expect(ala.find(".honours .card").first).to_have_accessible_name("ace of spades")
    await ala.press("sheet")
    sheet = ala.find("dialog")
    await expect(sheet.locator("td.game")).to_have_text([ala.say("game.why.3")] * 2)
    await expect(sheet).to_contain_text("treble 3 + treble 3 + 2 for the rubber = 8 points")
    await expect(sheet.locator("[data-total] b")).to_have_text(["+8", "−8", "+8", "−8"])


async def test_a_newcomer_is_not_given_the_honours_of_the_bot_before_them(visit, server):
    host = await server.host(name="Ala", deals=[a_suit_each("N")])
    await host.play(1)
    await host.finished(1)
    ala = await (await visit()).take_over(server, host)
    await server.join(ala, "Bob", seat="N")
    await expect(ala.find(".seat[data-seat=N]")).to_contain_text("Bob")
    await expect(ala.find(".honours .abridged")).to_have_text(["Fogg"] * 4)


async def test_between_rubbers_totals_follow_people_to_their_new_seats(after_a_rubber, device):
    ala, bob = await after_a_rubber(device)
    await ala.press("seats")
    await ala.touch(ala.find("[data-seat=E] [data-action=change-seat]"))
    await expect(ala.find(".chair[data-seat=E]")).to_contain_text("Ala")
    await expect(ala.find("[data-show=games] b")).to_have_text(["2", "0"])

    await ala.press("menu", "players")
    await ala.find("dialog [data-seat=N] select").select_option("S")
    await bob.until(lambda: bob.seat == "S", "the move")
    await ala.press("close", "cut")
    await expect(ala.find(".chair .chip")).to_have_count(4)

    await bob.do("ready")
    await ala.next_deal()
    if device is PHONE:
        await ala.press("sheet")
    for name in ("Ala", "Bob"):
        await expect(ala.find("[data-total]").filter(has_text=name)).to_contain_text("+8")
