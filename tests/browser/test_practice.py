"""From a deal's mistakes to practice, on a phone."""

from playwright.async_api import expect

from tests.browser.visitor import PHONE, PLAYABLE, in_browser
from tests.server.practice.test_practice import DEAL

pytestmark = in_browser


async def blunder(sit, language):
    """The king goes under partner's ace."""
    ala = await sit([DEAL], PHONE, language)
    await ala.my_turn()
    await ala.play("KH")
    await ala.rush()
    return ala


async def test_a_mistake_in_a_review_is_tried_again_and_played_out(sit):
    ala = await blunder(sit, "pl")
    table = ala.page.url
    await ala.press("review", "analyse")
    await ala.action("try-again").first.wait_for()
    await ala.page.evaluate("history.replaceState(history.state, '', '?pace=instant')")
    await ala.press("try-again")
    await ala.reads(".slip", "practice.ask")
    assert len(await ala.hand()) == 13
    await ala.play("KH")
    await ala.reads(".slip", "verdict.mistake")
    await ala.reads(".slip", "slip.threw_high_card")
    await ala.press("once-more")
    await ala.my_turn()
    await ala.play("3H")
    await ala.reads(".slip", "reason.partner_untopped", who="Fogg")
    await ala.press("play-on")
    await ala.page.wait_for_function(
        f"""() => {{
            document.querySelector("{PLAYABLE}")?.click();
            return document.querySelector(".slip[data-stage=over]");
        }}""",
        polling=10,
    )
    took = await ala.find("[data-show=tricks] [data-side=NS]").inner_text()
    await expect(ala.find(".slip")).to_contain_text(f"wzięła {took} lew")
    await ala.page.reload()
    await ala.reads(".slip", "practice.ask")
    await ala.press("back")
    await expect(ala.page).to_have_url(table)


async def test_the_record_leads_to_five_positions_with_my_own_mistake_first(sit, server):
    ala = await blunder(sit, "en")
    await ala.open(f"{server.http}/record?pace=instant")
    await ala.reads(".standing h2", "standing.too_early")
    await ala.touch(ala.find("[data-topic=third_hand]"))
    await ala.reads(".slip", "practice.ask.mine")
    for place in range(1, 6):
        await ala.reads(".lesson-heading", "practice.place", n=place, total=5)
        await ala.find(".slip[data-stage=choose]").wait_for()
        await ala.my_turn()
        await ala.play()
        await ala.press("next")
    await ala.reads(".lounge", "practice.done", total=5)
