"""How people really use a page: Back, double taps, other keyboards, a translator, a reload."""

from playwright.async_api import expect

from tests.browser.visitor import DESKTOP, PHONE, PLAYABLE, in_browser
from tests.harness.deals import a_deal, a_suit_each

pytestmark = in_browser


async def test_back_closes_a_panel_and_then_leaves_the_table(visit, server):
    ala = await (await visit()).open(f"{server.http}/?pace=instant")
    await ala.press("play-now", "menu", "settings")
    await expect(ala.find("[name=large]")).to_be_visible()
    await ala.page.evaluate("history.back()")
    await expect(ala.find("dialog[open]")).to_have_count(0)
    await ala.play()

    await ala.press("menu", "close")
    await ala.page.evaluate("history.back()")
    await expect(ala.action("play-now")).to_be_visible()


async def test_a_double_tap_does_a_thing_once(sit, own_server):
    server = await own_server()
    ala = await sit([a_deal()], DESKTOP, at=server)
    await ala.fetched("menu-")
    await ala.action("menu").dblclick()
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
    await ala.press("close", "invite")
    await expect(ala.find("[data-reach]")).not_to_contain_text("friend")


async def test_a_links_language_lasts(visit, server):
    ala = await (await visit()).open(f"{server.http}/?lang=pl&pace=instant")
    await ala.press("play-now", "menu", "home")
    await ala.page.go_back()
    await ala.page.reload()
    await expect(ala.find(".board")).to_contain_text("Lewy")


async def test_a_browsers_translation_stays_until_the_text_changes(sit):
    ala = await sit([a_deal()], DESKTOP)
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
