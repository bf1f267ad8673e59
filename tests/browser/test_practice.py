"""From a deal's mistakes to practice, on a phone."""

import copy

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
    quick = f"{table}?pace=instant"
    await ala.press("review", "analyse")
    await ala.action("try-again").first.wait_for()
    await ala.page.evaluate("(to) => history.replaceState(history.state, '', to)", quick)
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
    await ala.press("back")
    await expect(ala.page).to_have_url(table)
    await expect(ala.action("try-again").first).to_be_focused()
    await ala.press("try-again")
    await ala.my_turn()
    await ala.page.reload()
    await ala.reads(".slip", "practice.ask")
    await ala.press("back")
    await expect(ala.page).to_have_url(table)


async def test_back_from_trying_again_returns_to_the_mistake_in_the_records_review(sit, server):
    ala = await blunder(sit, "pl")
    await ala.open(f"{server.http}/record?pace=instant")
    await ala.press("past-deal", "analyse", "try-again")
    await ala.my_turn()
    await ala.play("4H")  # as good as the three, which is the maxim's card
    await ala.reads(".slip", "verdict.equal")
    await ala.reads(".slip", "reason.partner_untopped", who="Fogg")
    await expect(ala.find(".slip [data-term=expert]")).to_be_visible()
    await ala.press("play-on")
    await ala.my_turn()
    await ala.press("skip")
    await ala.reads(".slip", "practice.ask")
    await ala.page.go_back()
    await expect(ala.action("try-again").first).to_be_in_viewport()
    await ala.press("close", "past-deal")
    await expect(ala.action("analyse")).to_be_visible()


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
        await ala.press(*(("play-on", "skip") if place == 2 else ("next",)))
    await ala.reads(".lounge", "practice.done", total=5)


async def test_a_position_that_is_asked_again_after_a_refusal_counts_once(sit, server):
    ala = await blunder(sit, "en")
    refuse = True

    def between(page_side):
        server_side = page_side.connect_to_server()

        def sent(text):
            nonlocal refuse
            if refuse and '"cards"' in text:
                refuse, text = False, text.replace("3H", "AH")  # partner's card
            server_side.send(text)

        page_side.on_message(sent)

    await ala.page.route_web_socket("**", between)
    await ala.open(f"{server.http}/learn/practice?pace=instant&topic=third_hand")
    right = 0
    for place in range(5):
        await ala.reads(".lesson-heading", "practice.place", n=place + 1)
        await ala.find(".slip[data-stage=choose]").wait_for()
        if not place:
            await ala.play("3H")
            await ala.press("play-on", "once-more")
        await ala.my_turn()
        await ala.play(None if place else "3H")
        await ala.action("next").wait_for()
        right += await ala.find(".slip[data-stage=judged]").count()
        await ala.press("next")
    await ala.reads(".lounge", "practice.done", n=right, total=5)


async def test_beside_a_friend_a_mistake_has_a_tab_of_its_own_which_back_closes(visit, server):
    rules = {"game": "tricks", "length": 4}
    host = await server.host(name="Ala", deals=[DEAL], rules=rules)
    ala = await (await visit(PHONE, "pl")).take_over(server, host)
    await ala.my_turn()
    await ala.play("KH")
    await ala.rush()
    await (await server.guest()).enter("join", table=ala.table, name="Bob")
    await ala.reads("main", "deal_of")
    await ala.find("main").get_by_text("Bob").first.wait_for()
    await ala.press("review", "analyse")
    async with ala.page.context.expect_page() as opened:
        await ala.press("try-again")
    tab = copy.copy(ala)
    tab.page = await opened.value
    await tab.reads(".slip", "practice.ask")
    await expect(tab.find(".tags")).to_be_hidden()  # every position would be "deal 1 of 4"
    async with tab.page.expect_event("close"):
        await tab.action("back").evaluate("(back) => void setTimeout(() => back.click())")
