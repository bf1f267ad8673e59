"""One person on any device: the key, My devices, Carry on, and My record."""

import asyncio
import json
import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.async_api import expect

from tests.browser.visitor import DESKTOP, DOUBLE_TAP_SECONDS, PHONE, in_browser

pytestmark = in_browser

NOTE_KEYS = """() => {
    const { setItem } = Storage.prototype;
    window.keysKept = [];
    Storage.prototype.setItem = function (...pair) {
        setItem.apply(this, pair);
        keysKept.push(localStorage["whist.key"] + localStorage["whist.spareKeys"]);
    };
}"""


async def key_of(visitor):
    found = await visitor.page.wait_for_function("() => JSON.parse(localStorage['whist.key'] ?? 0)")
    return await found.json_value()


async def in_cookie(visitor, key):
    while key not in [cookie["value"] for cookie in await visitor.page.context.cookies()]:
        await visitor.page.wait_for_timeout(20)


async def stored(visitor):
    return await visitor.page.evaluate("JSON.stringify([localStorage, sessionStorage])")


async def paste(visitor, link, within="main"):
    await visitor.find(f"{within} input[name=device-link]").fill(link)
    await visitor.page.keyboard.press("Enter")


async def playing(visit, server, *args):
    ala = await (await visit(*args)).open(f"{server.http}/?pace=instant")
    await ala.press("play-now")
    await ala.at_table()
    return ala


async def private_link(visitor):
    await visitor.press("devices", "show-link")
    await visitor.reads("dialog .notice", "devices.warning")
    link = await visitor.find("input[name=link]").input_value()
    await visitor.press("close")
    return link


async def test_seat_and_record_outlive_the_clearing_of_script_storage(visit, server):
    asked = []
    ala = await visit()
    ala.page.on("request", lambda request: asked.append(request.url))
    await ala.open(f"{server.http}/?pace=instant")
    await ala.press("play-now")
    await ala.at_table()
    await ala.rush()
    await in_cookie(ala, key := await key_of(ala))
    await ala.page.evaluate("localStorage.clear()")
    await ala.open(server.http)
    await ala.press("carry-on")
    await expect(ala.action("ready")).to_be_visible()
    assert await key_of(ala) == key
    assert not [url for url in asked if key[16:] in url]
    assert key not in await ala.page.evaluate("document.cookie")


async def test_a_link_makes_another_device_me_until_i_make_a_new_key(visit, server, language):
    phone = await playing(visit, server, PHONE, language)
    hand = await phone.hand()
    await phone.press("menu")
    link = await private_link(phone)
    laptop = await (await visit(DESKTOP, language)).open(link)
    await laptop.press("confirm")
    assert "key" not in laptop.page.url
    await laptop.press("carry-on")
    assert sorted(await laptop.hand()) == sorted(hand)  # a phone's rows may reorder the suits

    await phone.press("menu", "devices")
    await phone.find("input[name=name]").fill("Ala")
    await phone.page.keyboard.press("Enter")
    await expect(laptop.find(".seat[data-seat=S]")).to_contain_text("Ala")

    old = await key_of(phone)
    await phone.press("menu", "devices")
    # Both buttons are scrolled to the same spot, where a quick second tap would be dropped.
    await asyncio.sleep(DOUBLE_TAP_SECONDS)
    await phone.press("new-key", "confirm")
    await phone.hears("devices.key.done")
    await phone.press("close")
    await phone.play()
    await laptop.reads("[data-trouble]", "key.new_key")
    assert old != await key_of(phone)
    assert old[:16] not in await stored(laptop)

    await laptop.press("devices")
    await expect(laptop.action("erase")).to_have_count(0)
    await paste(laptop, await key_of(phone), "dialog")
    await laptop.press("confirm", "carry-on")
    assert sorted(await laptop.hand()) == sorted(await phone.hand())


@pytest.mark.parametrize("looking", [True, False])
async def test_a_device_whose_player_is_erased_says_so_and_keeps_nothing(visit, server, looking):
    ala = await visit(prefs={"name": "Alicja", "large": True})
    await ala.remember("hallList", ["Olive Grant"])
    await ala.open(f"{server.http}/?pace=instant")
    await ala.press("play-now")
    table, key = await ala.at_table(), await key_of(ala)
    await in_cookie(ala, key)
    if not looking:
        await ala.open("about:blank")
    await (await server.player(key)).ask("erase", "erased")
    if not looking:
        await ala.open(server.http)
    await ala.reads("[data-trouble]", "key.erased")
    await in_cookie(ala, await key_of(ala))
    kept = await stored(ala)
    assert [each for each in ("Alicja", "Olive", table, key[:16]) if each in kept] == []
    await ala.press("afresh")
    await ala.page.reload()
    await expect(ala.find("html.large [data-action=choices]")).to_contain_text("Guest")
    await expect(ala.find("[data-trouble]")).to_have_count(0)


async def test_a_new_key_made_in_one_tab_keeps_the_other_at_the_table(visit, server):
    ala = await playing(visit, server)
    old, other = await key_of(ala), await ala.another_tab()
    hand = await other.hand()
    await ala.open(server.http)
    await ala.page.evaluate(NOTE_KEYS)
    await ala.press("devices", "new-key", "confirm")
    await ala.hears("devices.key.done")
    await other.page.bring_to_front()
    assert await other.play() in hand
    new = await key_of(other)
    assert new != old
    assert new[:16] == old[:16]
    # The other tab may look between any two writes, and must find the new key.
    found = [new in kept for kept in await ala.page.evaluate("keysKept")]
    assert all(found[found.index(True) :])


async def test_a_link_names_what_it_replaces_and_that_player_can_be_had_back(visit, server):
    other = await server.player()
    ola = await (await visit()).open(server.http)
    own = await server.player(await key_of(ola))
    await own.ask("open_tournament", "tournament", format="drive", title="Friday")
    await own.ask("learned", "me", lesson="tricks")
    await ola.open(f"{server.http}/#key={other.key}")
    await expect(ola.find("dialog")).to_contain_text("1 drive that they organise and 1 lesson")
    await ola.press("confirm")
    await in_cookie(ola, other.key)
    await ola.press("devices", "earlier-player", "confirm")
    await expect(ola.find("main")).to_contain_text("Friday")
    assert await key_of(ola) == own.key


async def test_a_key_that_nobody_knows_gets_a_button_that_works_on_any_page(visit, server):
    ala = await visit()
    await ala.remember("key", "0" * 48)
    await ala.open(f"{server.http}/c/daily")
    await ala.reads("[data-trouble]", "key.unknown")
    await ala.press("afresh", "play-challenge")
    await ala.hand()


async def test_the_app_on_an_iphones_home_screen_asks_for_the_link_first(visit, server):
    key = await key_of(await playing(visit, server))
    for link in (key, None):
        app = await visit()
        await app.page.add_init_script("navigator.standalone = true")
        await app.open(server.http)
        await app.reads("main", "app.question")
        await expect(app.action("play-now")).to_have_count(0)
        if link:
            await paste(app, link)
        await app.press("confirm" if link else "new-player")
        await expect(app.action("carry-on" if link else "play-now")).to_be_visible()


async def test_the_daily_goes_by_my_own_date(visit, server):
    for zone in ("Pacific/Kiritimati", "Pacific/Pago_Pago"):  # a day apart, or two
        ala = await (await visit(timezone_id=zone)).open(f"{server.http}/c/daily")
        today = datetime.now(ZoneInfo(zone))
        await expect(ala.find(".banner")).to_contain_text(f"{today:%B} {today.day} ")


async def test_a_pasted_link_to_an_old_address_asks_before_replacing_a_player(visit, server):
    key = await key_of(await playing(visit, server))
    ola = await playing(visit, server)
    own = await key_of(ola)
    for answer, expected in (("cancel", own), ("confirm", key)):
        await ola.open(server.http)
        await expect(ola.action("carry-on")).to_be_visible()
        await ola.press("devices")
        field = ola.find("input[name=device-link]")
        await field.fill(f"https://old.example/#key={key[:20]}")
        await field.press("Enter")
        await ola.reads("dialog", "devices.paste.wrong")
        await field.fill(f" Mine: https://old.example/#key={key[:20]} {key[20:]}.")
        await field.press("Enter")
        await ola.reads("dialog", "adopt.replaces")
        await ola.press(answer)
        await in_cookie(ola, expected)
        assert await key_of(ola) == expected


async def test_a_day_on_the_wrong_store_loses_nothing(visit, own_server, tmp_path):
    server = await own_server()
    ala = await playing(visit, server)
    hand, right = await ala.hand(), server.store
    await server.stop()
    server.store = tmp_path / "wrong.db"
    await server.start()
    await ala.reads("main", "error.unknown_table")
    await ala.open(server.http)
    await ala.press("afresh")
    await expect(ala.action("afresh")).to_have_count(0)
    await key_of(ala)
    await expect(ala.action("carry-on")).to_have_count(0)
    await server.stop()
    server.store = right
    await server.start()
    await ala.open(server.http)
    await ala.press("carry-on")
    assert await ala.hand() == hand


async def test_carry_on_lists_every_seat_with_who_is_there_and_gives_one_up(visit, server):
    ala = await visit()
    key = await key_of(await ala.open(server.http))
    oldest = await (await server.player(key)).enter("create", name="Ala", level="hard")
    for _ in range(4):
        host = await (await server.player(key)).enter("create", name="Ala", wait=True)
    await server.join(host, "Bob")
    (await server.join(host, "Cat")).drop()
    await host.until(lambda: host.status("W") == "away")
    await ala.page.reload()
    await ala.reads("[data-action=all-tables]", "carry_on.all", n=5)
    await ala.press("all-tables")
    await expect(ala.find(".tables .there")).to_have_text("There now: Bob")
    await expect(ala.find(".tables .ground").first).to_have_css("fill", "rgb(39, 80, 143)")
    hard = ala.find(".tables li").filter(has_text=ala.say("carry_on.bots", level="Hard"))
    await hard.locator("button").press("Enter")
    await ala.press("confirm")
    await oldest.until(lambda: oldest.all("left"))
    await expect(ala.action("carry-on")).to_have_count(4)


async def test_my_record_lists_my_drives_and_names_a_tournaments_deals(visit, server):
    ala = await (await visit()).open(f"{server.http}/c/daily?pace=instant")
    organiser = await server.player(await key_of(ala))
    await organiser.ask("open_tournament", "tournament", format="drive", title="Friday")
    await ala.press("play-challenge")
    await ala.rush()
    await ala.open(f"{server.http}/record")
    await expect(ala.find("[data-show='record.drives']")).to_contain_text("Friday")
    await ala.reads("[data-action=past-deal]", "record.of.daily")
    await ala.press("past-deal", "close")
    await ala.reads("h1", "record")


async def test_my_record_counts_a_deal_once_opens_it_and_can_be_saved_and_erased(visit, server):
    ala = await visit()
    await ala.remember("record", {"hard": {"won": 2, "lost": 1, "pointsWon": 9, "pointsLost": 3}})
    await ala.open(f"{server.http}/?pace=instant")
    await ala.press("play-now")
    await ala.at_table()
    await (await ala.another_tab()).at_table()
    await ala.page.bring_to_front()
    hand = await ala.hand()
    await ala.rush()
    await ala.press("menu", "leave", "confirm", "record")
    await expect(ala.find("[data-show=deals]")).to_have_text("1 deal played")
    await expect(ala.find("[data-against=normal] td").first).to_have_text(re.compile("[01]/1"))
    await expect(ala.find("[data-against=hard] td").last).to_have_text("2/3")
    assert (await ala.find(".run rect").bounding_box())["height"] > 0
    aces = sum(card[0] == "A" for card in hand)
    await expect(ala.find("[data-show=luck]")).to_contain_text(f"Aces: {aces},")
    await ala.press("past-deal")
    await expect(ala.find(f"dialog [data-seat=S] [data-held='{hand[0]}']")).to_be_visible()

    await ala.press("close", "devices")
    async with ala.page.expect_download() as saving:
        await ala.press("my-data")
    data = json.loads((await (await saving.value).path()).read_text("utf-8"))
    assert set(data["cards"][0]["hands"]["S"]) == set(hand)
    key = await key_of(ala)
    await ala.press("erase", "confirm")
    await ala.hears("devices.erase.done")
    assert await (await server.guest()).refusal("hello", key=key) == "bad_token/unknown_key"
    await ala.open(f"{server.http}/record")
    await ala.reads("main", "record.empty")
    await expect(ala.find("[data-against]")).to_have_count(0)
