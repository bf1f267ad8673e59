"""What lies on the table, and how it moves."""

from itertools import pairwise

import pytest
from playwright.async_api import expect

from tests.browser.visitor import DESKTOP, PHONE, PHONE_ON_SIDE, PLAYABLE, in_browser
from tests.harness.deals import a_deal, a_suit_each

pytestmark = in_browser

BOXES = "things => things.map((thing) => thing.getBoundingClientRect().toJSON())"
CARDS_IN_THE_AIR = "document.getAnimations().filter((a) => a.constructor === Animation).length"


async def centre(locator):
    box = await locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


async def test_won_tricks_lie_crosswise_with_a_gap_after_six(visit, server):
    host = await server.host(deals=[a_suit_each()])
    await host.play_until(32)
    ala = await (await visit(DESKTOP)).take_over(server, host)
    boxes = await ala.find(".pile[data-side=NS] .card").evaluate_all(BOXES)
    assert [box["width"] > box["height"] for box in boxes] == [False, True] * 4
    middles = [box["x"] + box["width"] / 2 for box in boxes]
    steps = [round(b - a) for a, b in pairwise(middles)]
    assert steps[5] > 3 * max(steps[:5] + steps[6:])
    await expect(ala.find(".pile[data-side=EW] .card")).to_have_count(0)

    await ala.find(".pile[data-side=NS]").click()
    await expect(ala.find("dialog [data-played]")).to_have_count(4)


@pytest.mark.parametrize("large", [False, True])
async def test_no_lifted_card_hides_anothers_index(sit, large):
    ala = await sit([a_deal(4, "W")], PHONE, prefs={"large": large}, reduced_motion="reduce")
    await ala.my_turn()
    await ala.find(PLAYABLE).last.tap()
    for width in (320, 360):
        await ala.resize({"viewport": {"width": width, "height": 640}})
        hidden = await ala.find("[data-hand] button").evaluate_all("""(cards) => cards.filter((card) => {
            const { x, width, bottom } = card.querySelector(".small-face .index path").getBoundingClientRect();
            return !card.contains(document.elementFromPoint(x + width / 2, bottom - 1));
        }).map((card) => card.dataset.card)""")  # noqa: E501
        assert hidden == []


async def test_a_card_is_played_by_dragging_and_comes_back_if_let_go_early(sit):
    ala = await sit([a_deal()], DESKTOP)
    await ala.my_turn()
    await ala.fetched("menu-")  # dragging comes before it
    card, mouse = (await ala.hand())[5], ala.page.mouse
    x, y = await centre(ala.card(card))
    for rise in (0, 250):
        await mouse.move(x, y)
        await mouse.down()
        await mouse.move(x + 4, y - 40)
        await expect(ala.find("[data-dragged]")).to_have_attribute("data-card", card)
        await mouse.move(x, y - rise)
        await mouse.up()
        if not rise:
            await ala.press("hint")
            await expect(ala.find("[data-hinted]")).to_be_visible()
            assert len(await ala.hand()) == 13
    await expect(ala.card(card)).to_have_count(0)


async def test_a_short_flick_of_a_finger_plays_a_card(sit):
    ala = await sit([a_deal()], PHONE)
    await ala.my_turn()
    await ala.fetched("menu-")  # dragging comes before it
    card = (await ala.hand())[2]
    x, y = await centre(ala.card(card))
    devtools = await ala.page.context.new_cdp_session(ala.page)
    now = await ala.page.evaluate("Date.now() / 1000")
    for n, kind in enumerate(["touchStart", "touchMove", "touchMove", "touchEnd"]):
        points = [] if kind == "touchEnd" else [{"x": x, "y": y - 18 * n}]
        touch = {"type": kind, "touchPoints": points, "timestamp": now + 0.015 * n}
        await devtools.send("Input.dispatchTouchEvent", touch)
    await expect(ala.card(card)).to_have_count(0)


async def test_the_cards_go_round_until_a_key_skips_it_and_the_prompt_never_blinks(sit):
    ala = await sit([a_deal(4, "W")], DESKTOP, table={"wait": True, "pace": "fast"})
    await expect(ala.action("start")).to_be_visible()
    flying = await ala.page.evaluate(f"""() => new Promise((done) => {{
        window.prompts = [];
        new MutationObserver(() => {{
            const text = document.querySelector(".prompt")?.textContent;
            if (text || prompts.length) prompts.push(text);
        }}).observe(document.body, {{ subtree: true, childList: true }});
        document.querySelector("[data-action=start]").click();
        const watch = setInterval(() => {{
            const before = {CARDS_IN_THE_AIR};
            if (!before) return;
            clearInterval(watch);
            dispatchEvent(new KeyboardEvent("keydown", {{ key: "x" }}));
            done([before, {CARDS_IN_THE_AIR}]);
        }});
    }})""")
    assert flying[0] > 0 == flying[1]
    await ala.play()
    await ala.reads(".prompt", "prompt.trick")
    assert all(await ala.page.evaluate("prompts"))


async def test_the_last_trick_is_one_trick_while_a_fourth_card_lands(visit, server):
    players = await server.four(pace="fast", deals=[a_deal()])
    watcher = await (await visit()).open(f"{server.http}/t/{players['S'].table}")
    await watcher.press("watch")
    await watcher.find(".felt").evaluate("""(felt) => new MutationObserver((_, observer) => {
        const won = felt.querySelectorAll(".pile .card").length;
        if (!won || felt.querySelectorAll("[data-played]").length < 4) return;
        observer.disconnect();
        felt.querySelector(".pile").click();
    }).observe(felt, { childList: true, subtree: true })""")
    for player in players.values():
        await player.play(0, lambda guest: guest.legal[0] if len(guest.played) < 8 else None)

    await expect(watcher.find("dialog [data-played]")).to_have_count(4)
    shown = await watcher.find("dialog [data-played]").evaluate_all(
        "cards => cards.map((card) => [card.dataset.played, 'winner' in card.dataset])"
    )
    south = players["S"]
    seat_of = {event["card"]: event["seat"] for event in south.all("card_played")}
    winner = south.all("trick_won")[south.played.index(shown[0][0]) // 4]["seat"]
    assert [seat_of[card] for card, won in shown if won] == [winner]


@pytest.mark.parametrize("screen", [PHONE, PHONE_ON_SIDE], ids=["upright", "on-its-side"])
async def test_a_rubbers_result_comes_first_with_the_players_in_sight(visit, server, screen):
    host = await server.host(deals=[a_suit_each(), a_suit_each()])
    await host.play(2)
    await host.finished(2)
    ala = await (await visit(screen, "pl", prefs={"large": True})).take_over(server, host)
    await ala.reads(".interval h2", "won.rubber.we")
    await expect(ala.find(".wreath")).to_have_text("8")
    await expect(ala.find(".shower")).to_be_attached()
    parts = await ala.find(".interval h2, .result, .plate, [data-action=ready]").all()
    assert len(parts) == 7
    for part in parts:
        await expect(part).to_be_in_viewport(ratio=0.99)


async def test_a_deals_result_leads_with_the_points_won(sit):
    ala = await sit([a_deal(3, "S")], DESKTOP)
    await ala.rush()
    await expect(ala.find(".interval h2")).to_have_text("They win 2 points")
    await expect(ala.find(".counters [data-won]")).to_have_count(2)
    await ala.hears("score.standing", points="We 0, They 2")


async def test_a_hint_a_notice_and_the_red_bar_cover_nothing_needed(sit, own_server):
    server = await own_server()
    ala = await sit([a_deal(4, "W")], PHONE, "pl", at=server, reduced_motion="reduce")

    async def covered_by(cover, also=", .tools"):
        await expect(ala.find(cover)).to_be_in_viewport(ratio=1)
        [over] = await ala.find(cover).evaluate_all(BOXES)
        needed = ".board, .seat, .trick .card, .hand .index" + also
        return [
            box
            for box in await ala.find(needed).evaluate_all(BOXES)
            if min(box["bottom"], over["bottom"]) - max(box["top"], over["top"]) > 1
        ]

    await ala.my_turn()
    await server.join(ala, "W" * 40)
    assert await covered_by("#toasts p", also=", .prompt p") == []
    await ala.press("hint")
    assert await covered_by(".prompt[data-mood=note] p") == []
    await server.stop()
    assert await covered_by("#trouble:not(:empty)") == []


@pytest.mark.parametrize("system", ["light", "dark"])
async def test_the_qr_code_stays_black_on_white_in_a_browsers_forced_dark_mode(
    sit, own_server, system
):
    server = await own_server(public_url="https://whist.example")
    ala = await sit([a_deal()], DESKTOP, at=server, prefs={"theme": "light"}, color_scheme=system)
    devtools = await ala.page.context.new_cdp_session(ala.page)
    await devtools.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    await ala.press("invite")
    greys = await ala.greys(".qr")
    assert greys[len(greys) // 10] < 30
    assert greys[len(greys) // 2] > 220
