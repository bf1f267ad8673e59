"""The three games, taking back and claiming, as a player meets them."""

import re

from playwright.async_api import expect

from tests.browser.visitor import DESKTOP, PHONE, READY, in_browser
from tests.harness.deals import a_deal, a_suit_each

pytestmark = in_browser

HAND = "[data-hand] button"


def game(name, length=None, trumps=None):
    return {"protocol": 2, "rules": {"game": name, "length": length, "trumps": trumps}}


async def test_a_chosen_game_is_dealt_remembered_and_shown_at_the_door(visit, server, language):
    ala = await (await visit(PHONE, language)).open(f"{server.http}/?pace=instant")
    await ala.press("choices")
    await ala.pick("game", "classic")
    await ala.pick("partner", "easy")
    await expect(ala.find("select[name=length]")).to_be_hidden()
    await ala.press("more")
    await ala.find("select[name=length]").select_option("9")
    await ala.find("select[name=trumps]").select_option("NT")
    await ala.page.reload()
    await ala.reads("[data-action=choices]", "game.classic.named", n=9)
    await ala.press("play-now")
    await ala.at_table()
    await ala.reads("[data-show=trump]", "no_trumps")
    await ala.hears("say.no_trumps")
    lobby = await (await server.guest()).ask("peek", "lobby", table=ala.table)
    assert (lobby["settings"]["length"], lobby["seats"]["N"]["level"]) == (9, "easy")

    await ala.press("menu", "rules")
    await ala.reads("dialog", "rules.classic.text", n=9)
    await ala.reads("dialog", "rules.no_trumps")
    await expect(ala.find("dialog h3").filter(has_text=ala.say("rules.rubber"))).to_have_count(0)
    ola = await (await visit(DESKTOP, language)).open(ala.page.url)
    await ola.reads("main", "game.classic.named", n=9)
    await ola.reads("main", "news.partner", level=ola.words["level.easy"])


async def test_a_game_of_tricks_is_told_deal_by_deal_to_its_tie(sit):
    deals = [a_suit_each("E"), a_suit_each("S")]
    ala = await sit(deals, DESKTOP, table=game("tricks", 2, ["NT"]) | {"wait": True})
    await ala.reads(".interval", "trumps.always", trumps="no trumps")
    await ala.press("start")
    await ala.reads(".tags", "deal_of", n=1, length=2)
    await ala.press("claim")
    await expect(ala.find(".interval")).to_contain_text("We took 13 tricks to 0")
    await expect(ala.find(".interval")).to_contain_text("One deal to go")
    await expect(ala.find(".interval")).not_to_contain_text("honours")
    await ala.next_deal()
    await ala.rush()
    await ala.reads(".interval h2", "tied")
    await ala.hears("tied")
    await expect(ala.find("#spoken")).not_to_contain_text("0 deals to go")
    await ala.reads(READY, "next_game")
    await ala.press("sheet")
    await expect(ala.find(".sheet")).to_contain_text("The game is tied, 13–13.")
    async with ala.page.expect_download() as saved:
        await ala.press("rubber-pbn")
    assert re.fullmatch(r"whist-[\d-]+-deals-1-2\.pbn", (await saved.value).suggested_filename)
    await ala.page.keyboard.press("Escape")
    await ala.next_deal()
    await ala.reads(".tags", "deal_of", n=1, length=2)
    await ala.press("sheet")
    await ala.reads(".sheet", "sheet.empty.game")


async def test_a_claim_is_offered_only_when_it_stands_and_is_played_out(sit):
    ala = await sit([a_suit_each("S")], DESKTOP, table=game("classic", 7))
    await ala.my_turn()
    await expect(ala.action("claim")).to_have_count(0)
    await ala.play()
    await expect(ala.action("claim")).to_be_visible()
    for _ in range(9):  # a screen reader's log keeps only the last few tricks
        await ala.play()
    await ala.press("claim")
    await ala.reads(".interval h2", "won.game.we")
    await ala.hears("claim.mine")
    await expect(ala.find(".interval")).not_to_contain_text("treble")


async def test_take_back_is_one_tap_against_bots_and_marks_the_sheet(sit, device):
    ala = await sit([a_deal()], device)
    hand = await ala.hand()
    for _ in range(2):
        await ala.my_turn()
        await ala.play()
    for held in (12, 13):
        await expect(ala.find(".tools [data-action=take-back]")).to_be_visible()
        await ala.press("take-back")
        await expect(ala.find(HAND)).to_have_count(held)
    assert await ala.hand() == hand
    await ala.hears("take_back.mine")
    await ala.press("take-back")
    await ala.hears("error.nothing_to_take_back")
    await ala.rush()
    await ala.reads(".interval", "assisted")
    await ala.press("sheet")
    await expect(ala.find(".sheet tr .assisted")).to_have_count(1)
    await ala.reads(".sheet", "assisted")


async def test_other_people_are_asked_even_behind_a_panel(sit, visit, server):
    ala = await sit([a_deal()], PHONE)
    ola = await (await visit(DESKTOP)).join(server, ala, "Ola")
    card = await ala.play()
    await ola.my_turn()
    await ala.press("take-back")
    await ala.reads(".prompt", "take_back.waiting", names="Ola")
    await ola.reads(".prompt", "take_back.asks", name="Ala")
    await ola.press("refuse")
    await ala.hears("take_back.refused", name="Ola")
    await ala.press("take-back", "withdraw")
    await ola.hears("take_back.withdrawn", name="Ala")
    await expect(ala.card(card)).to_have_count(0)

    await ala.press("take-back")
    await ola.page.reload()
    await ola.press("menu", "agree")
    await expect(ala.card(card)).to_be_visible()
    await ola.hears("take_back.done", name="Ala")


async def test_a_forced_card_that_was_taken_back_does_not_play_itself_again(sit):
    ala = await sit([a_deal()], DESKTOP, prefs={"playForced": True})
    await ala.page.clock.install()
    await ala.page.wait_for_function(
        f"""() => {{
            const legal = document.querySelectorAll("{HAND}:not([aria-disabled])");
            if (legal.length > 1) legal[0].click();
            return legal.length === 1 && legal[0].click() === undefined;
        }}""",
        polling=10,
    )
    await ala.press("take-back")
    await ala.hears("take_back.mine")
    hand = await ala.hand()
    await ala.page.clock.run_for(2000)
    await ala.inside("net/socket.js", "({ socket }) => socket.ask({ type: 'ping' })")
    assert await ala.hand() == hand


async def test_one_tap_is_offered_against_bots_and_holds_only_there(sit, server):
    ala = await sit([a_deal()], PHONE)
    first, second, *_ = await ala.hand()
    await ala.touch(ala.card(first))
    await ala.press("one-tap")
    await ala.touch(ala.card(second))
    await expect(ala.card(second)).to_have_count(0)
    await ala.press("take-back")
    await server.join(ala)
    await ala.hears("news.joined")
    await ala.touch(ala.card(second))
    await ala.reads(".prompt", "prompt.raised")
    await expect(ala.action("one-tap")).to_have_count(0)
    await ala.press("menu", "settings")
    await expect(ala.find("input[name=oneTapBots]")).to_be_checked()
