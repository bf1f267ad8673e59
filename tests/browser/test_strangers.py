"""Open tables from the home page, the operator's words, and muting."""

from playwright.async_api import expect

from tests.browser.visitor import DESKTOP, PHONE, PLAIN_HOST, in_browser
from tests.harness.deals import a_deal

pytestmark = in_browser


async def test_two_who_look_for_a_table_meet_and_the_first_has_cards_meanwhile(
    visit, own_server, language
):
    server = await own_server()
    ala = await (await visit(PHONE, language)).open(f"http://{PLAIN_HOST}:{server.port}")
    bob = await (await visit(PHONE, language)).open(server.http)
    await ala.press("find-table")
    table = await ala.at_table()
    assert await ala.hand()
    await bob.press("find-table")
    assert await bob.at_table() == table


async def test_home_shows_open_tables_only_while_there_are_some_and_one_leads_to_a_seat(
    visit, own_server
):
    server = await own_server(contact="<b>Zoe</b>", what_is_stored="Names, for a month.")
    private = await server.host(name="Private")
    bob = await (await visit(DESKTOP)).open(server.http)
    await expect(bob.find(".operator")).to_contain_text("run by: <b>Zoe</b>")
    await expect(bob.find(".operator")).to_contain_text("Names, for a month.")
    await bob.press("people")
    await expect(bob.action("play-friends")).to_be_visible()
    await expect(bob.find(".open-tables, [data-action=find-table]")).to_have_count(0)

    host = await server.host(name="<i>Ala", listed=True, wait=True)
    await expect(bob.action("open-table")).to_have_text("<i>AlaShort Whist · 3 seats free")
    await bob.action("open-table").press("Enter")
    await bob.press("join")
    assert await bob.at_table() == host.table != private.table


async def test_a_host_offers_the_table_and_whoever_is_removed_is_told_why_they_stay_out(
    sit, visit, own_server
):
    server = await own_server()
    ala = await sit([a_deal()], PHONE, at=server)
    await ala.press("menu", "players")
    await ala.flip("listed")
    await ala.hears("news.listed.on")
    eve = await (await visit(DESKTOP, "pl")).open(server.http)
    await eve.press("open-table", "join")
    await eve.at_table()
    await eve.press("menu", "players")
    await expect(eve.find("input[name=listed]")).to_be_checked()
    await expect(eve.find("input[name=listed]")).to_be_disabled()

    await ala.page.keyboard.press("Escape")
    await ala.press("menu", "players", "remove", "confirm")
    await eve.reads(".notice", "door.barred.removed")
    await expect(eve.find("[data-action=join], [data-action=take-seat]")).to_have_count(0)
    await eve.press("play-now")
    assert await eve.at_table() != ala.table


async def test_a_muted_player_is_neither_seen_nor_heard_under_any_name(sit, server):
    ala = await sit([a_deal()], PHONE)
    eve, ola = [await server.join(ala, name, protocol=2) for name in ("Eve", "Ola")]
    await eve.do("chat", text="first rudeness")
    await ala.press("chat", "mute")
    await ala.reads("[data-action=mute]", "chat.unmute", name="Eve")
    await ala.page.reload()
    await ala.my_turn()
    await ala.hears("prompt.lead")
    await eve.do("rename", name="Rudeness")
    await eve.do("chat", text="second rudeness")
    await ola.do("chat", text="Hello")
    await expect(ala.find("#spoken")).to_contain_text("Hello")
    await expect(ala.find("#spoken")).not_to_contain_text("rudeness", ignore_case=True)
    assert await ala.find(".bubble").all_text_contents() == ["Hello"]
    await ala.press("chat")
    await expect(ala.find(".talk")).to_contain_text("Hello")
    await expect(ala.find(".talk")).not_to_contain_text("rudeness")
    await ala.press("mute")
    await expect(ala.find(".talk")).to_contain_text("second rudeness")


async def test_where_listing_is_off_nothing_offers_it(visit, own_server):
    server = await own_server(listing=False)
    ala = await (await visit()).open(f"http://{PLAIN_HOST}:{server.port}")
    await ala.press("people")
    await expect(ala.action("play-friends")).to_be_visible()
    await expect(ala.action("find-table")).to_have_count(0)
    await expect(ala.find(".operator")).to_have_count(0)
    await ala.press("close", "play-now", "menu", "players")
    await expect(ala.find("input[name=locked]")).to_be_enabled()
    await expect(ala.find("input[name=listed]")).to_have_count(0)
