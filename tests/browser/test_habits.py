"""How people really use a page: Back, double taps, other keyboards, a translator, a reload."""

import pytest
from playwright.async_api import expect

from tests.browser.visitor import DESKTOP, PHONE, PLAYABLE, in_browser
from tests.harness.deals import a_deal, a_suit_each

pytestmark = in_browser

# Put off, or leaving the page would cut short the call that asks for it.
BACK = "void setTimeout(() => history.back(), 50)"


async def test_back_closes_a_panel_and_then_leaves_the_table(visit, server):
    ala = await (await visit()).open(f"{server.http}/?pace=instant")
    await ala.press("play-now", "menu", "settings")
    await expect(ala.find("[name=large]")).to_be_visible()
    await ala.page.evaluate(BACK)
    await expect(ala.find("dialog[open]")).to_have_count(0)
    await ala.play()

    await ala.press("menu", "close")
    await ala.page.evaluate(BACK)
    await expect(ala.action("play-now")).to_be_visible()


async def test_a_double_tap_does_a_thing_once(sit, own_server):
    server = await own_server()
    ala = await sit([a_deal()], DESKTOP, at=server)
    await ala.fetched("menu-")
    await ala.action("menu").dblclick()
    await ala.action("going").dblclick()
    await ala.action("new-game").dblclick()
    await ala.reads("dialog h2", "new_game.question")
    await ala.action("confirm").dblclick()
    await ala.page.wait_for_url(lambda url: ala.table not in url)
    await ala.rush()
    await ala.press("review")
    second = ala.page.url
    await ala.action("replay").dblclick()
    await ala.page.wait_for_url(lambda url: url != second)
    assert len(await ala.hand()) == 13
    assert await ala.page.evaluate("JSON.parse(localStorage['whist.seats']).length") == 3


async def test_a_link_opens_with_whatever_a_message_left_on_it(visit, server):
    host = await server.host(deals=[a_deal()])
    await host.play(1)
    await host.finished(1)
    deal = (await host.ask("review", "review", deal=1))["deal_codes"]["S"]
    ala = await visit()
    for path in (f'/t/{host.table}"', f"/T/{host.table.lower()}", f"/t/{host.table})."):
        await ala.open(server.http + path)
        await expect(ala.action("join")).to_be_visible()
    await ala.open(f"{server.http}/?deal={deal.upper()}.")
    assert sorted(await ala.hand()) == sorted(a_deal()["hands"]["S"])


async def test_keys_work_after_the_menu_on_any_layout_and_between_deals(sit):
    ala = await sit([a_suit_each()], DESKTOP)
    keyboard = ala.page.keyboard
    await ala.my_turn()
    await ala.action("menu").press("Enter")
    await expect(ala.find(".tiles")).to_be_visible()
    await keyboard.press("Escape")
    await keyboard.press("ArrowRight")
    await expect(ala.find(PLAYABLE).first).to_be_focused()
    russian_h = {"key": "\N{CYRILLIC SMALL LETTER ER}", "code": "KeyH"}
    await ala.find(":focus").dispatch_event("keydown", russian_h)
    await expect(ala.find("[data-hinted]")).to_be_visible()

    await ala.rush()
    await ala.find("#spoken").evaluate("log => log.replaceChildren()")
    await keyboard.press("s")
    await ala.hears("won.game.we")


async def test_a_change_of_language_leaves_no_english_behind(visit, server):
    ala = await (await visit(PHONE)).open(f"{server.http}/?pace=instant")
    await ala.press("play-now")
    await ala.find(PLAYABLE).first.tap()
    await ala.press("menu", "settings")
    await ala.pick("language", "pl")
    await expect(ala.find(".prompt")).to_contain_text("Dotknij ponownie")
    await expect(ala.find(".seat[data-place=bottom] b")).to_have_text("Gość")
    await ala.press("close", "invite", "named")
    await expect(ala.find("[data-reach]")).not_to_contain_text("friend")


async def test_a_links_language_lasts(visit, server):
    ala = await (await visit()).open(f"{server.http}/?lang=pl&pace=instant")
    await ala.press("play-now", "menu", "home")
    await ala.page.go_back()
    await ala.page.reload()
    await expect(ala.find(".board")).to_contain_text("Lewy")


async def test_a_browsers_translation_stays_until_the_text_changes(visit, server):
    ala = await visit(DESKTOP)
    await ala.remember("learner", 2)  # so that some lines are split around their terms
    await ala.take_over(server, await server.host(name="Ala", deals=[a_deal()]))
    await expect(ala.find(".board .term").first).to_be_visible()
    await ala.page.evaluate("""() => {
        const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
        const texts = [];
        while (walker.nextNode()) texts.push(walker.currentNode);
        for (const text of texts.filter((text) => !text.parentNode.closest("[translate=no]"))) {
            const font = document.createElement("font");
            text.replaceWith(Object.assign(font, { textContent: `«${text.data}»` }));
        }
    }""")
    await ala.play()
    await ala.my_turn()
    await expect(ala.action("menu")).to_have_text("«Menu»")
    await expect(ala.find(".seat[data-place=bottom] b")).to_have_text("Ala")
    await expect(ala.find(".hand .card font")).to_have_count(0)
    assert sorted(await ala.find("[data-show=tricks] b").all_text_contents()) == ["1", "«0»"]


async def test_the_screen_is_kept_awake_after_a_tap_where_it_was_refused_before(visit, server):
    ala = await visit()
    await ala.page.add_init_script("""
        window.locks = 0;
        navigator.wakeLock.request = async () => {
            if (window.event?.type !== "click") throw new DOMException("", "NotAllowedError");
            locks += 1;
            return {};
        };
    """)
    await ala.take_over(server, await server.host())
    assert await ala.page.evaluate("locks") == 0
    await ala.play()
    assert await ala.page.evaluate("locks") == 1


async def test_a_double_tap_takes_one_card_back(visit, server):
    host = await server.host(deals=[a_deal()])
    await host.play_until(8)
    ala = await (await visit(DESKTOP)).take_over(server, host)
    await ala.page.evaluate("""() => {
        const { send } = WebSocket.prototype;
        window.asked = 0;
        WebSocket.prototype.send = function (text) {
            window.asked += text.includes("take_back");
            send.call(this, text);
        };
    }""")
    await ala.action("take-back").dblclick()
    await expect(ala.find("[data-hand] button")).to_have_count(12)
    assert await ala.page.evaluate("asked") == 1


async def test_back_closes_one_thing_at_a_time(visit, server):
    host = await server.host(deals=[a_deal()])
    await host.play(1)
    await host.finished(1)
    ala = await (await visit(DESKTOP)).open(server.http)
    await ala.take_over(server, host)

    async def back(gone, stays):
        await ala.find(gone).wait_for()
        await ala.page.evaluate(BACK)
        await expect(ala.find(gone)).to_be_hidden()
        await expect(ala.find(stays)).to_be_visible()

    await ala.press("sheet", "review")
    await back("dialog .review", "dialog .sheet")
    await ala.press("review")
    await ala.find("dialog .review").wait_for()
    await ala.press("close")
    await back("dialog .sheet", ".board")
    await ala.press("menu", "rules")
    await ala.find("dialog [data-term]").first.press("Enter")
    await back("#meaning", "dialog .rules")
    await back("dialog .rules", ".board")
    await back(".board", "[data-action=play-now]")


async def test_a_link_that_was_cut_short_leads_home(visit, server):
    ala = await visit()
    for path in ("/t/", "/t/a/b", "/nowhere"):
        assert (await ala.page.goto(server.http + path)).status == 404
        await ala.action("home").click()
        await expect(ala.action("play-now")).to_be_visible()


@pytest.mark.parametrize("calls", [True, False])
async def test_in_another_tab_an_arrival_and_my_turn_are_heard_unless_turned_off(
    sit, server, calls
):
    ala = await sit([a_deal()], DESKTOP, prefs={"calls": calls})
    await ala.fetched("menu-")
    await ala.page.evaluate("""() => {
        window.bursts = 0;
        AudioBufferSourceNode.prototype.start = () => (window.bursts += 1);
    }""")
    bob = await server.join(ala, "Bob", seat="W")
    await ala.play()
    assert await ala.page.evaluate("bursts") == 0
    await ala.page.evaluate("void Object.defineProperty(document, 'hidden', { value: true })")

    async def heard():
        await ala.page.wait_for_function("(calls) => bursts > 0 === calls", arg=calls)
        await ala.page.evaluate("bursts = 0")

    cy = await server.join(ala, "Cy", seat="N")
    await ala.hears("news.joined", name="Cy")
    await heard()
    for friend in (bob, cy):
        await friend.play()
    await ala.my_turn()
    await heard()


async def test_i_am_told_when_a_friend_plays_instead_of_answering(sit, server):
    ala = await sit([a_deal()], DESKTOP)
    bob = await server.join(ala, "Bob", seat="W")
    await ala.play()
    await ala.press("take-back")
    await ala.action("withdraw").wait_for()
    await bob.play()
    await ala.reads("#toasts", "take_back.overtaken", name="Bob")


async def test_the_order_of_my_hand_is_my_choice(sit):
    ala = await sit([a_deal()], DESKTOP)
    usual = await ala.hand()
    await ala.press("menu", "settings")
    await ala.pick("trumps", "right")
    await ala.pick("ranks", "rising")
    await ala.page.reload()
    assert await ala.hand() == usual[::-1]


async def test_the_prompt_names_whoever_is_to_play_at_every_moment(sit):
    ala = await sit([a_deal()], DESKTOP, table={"pace": "fast"})
    await ala.my_turn()
    await ala.page.evaluate("""() => {
        window.said = {};
        const look = () => {
            const [prompt, trick] = [".prompt p", ".trick"].map((it) => document.querySelector(it));
            if (prompt.textContent.startsWith("Waiting") && !window.over) {
                (said[trick.childElementCount] ??= {})[prompt.textContent] = true;
            }
            window.over ||= Boolean(document.querySelector("[data-winner]"));
        };
        const all = { subtree: true, childList: true };
        new MutationObserver(look).observe(document.querySelector(".play"), all);
    }""")
    await ala.play()
    await ala.page.wait_for_function("() => window.over")
    names = enumerate(("Ralph", "Fogg", "Stuart"), 1)
    assert await ala.page.evaluate("said") == {
        str(down): {f"Waiting for {name}": True} for down, name in names
    }
