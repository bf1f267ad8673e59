"""Home and the door: what is offered, and links and codes as people really pass them on."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.visitor import DESKTOP, in_browser
from tests.harness.deals import a_deal

pytestmark = in_browser


def in_fours(code, between=" "):
    return between.join(code[start : start + 4] for start in range(0, len(code), 4))


async def enter_code(visitor, server, text):
    await visitor.open(server.http)
    await visitor.press("enter-code")
    await visitor.find("input[name=code]").fill(text)
    await visitor.page.keyboard.press("Enter")


async def test_a_first_visit_has_ten_controls_at_most_whoever_else_is_playing(visit, own_server):
    server = await own_server(contact="Zoe")
    await server.host(listed=True, wait=True)
    ala = await (await visit()).open(server.http)
    await expect(ala.find(".operator")).to_be_visible()  # the last part to come
    controls = ala.find("a, button, input, select, summary, [role=button], [tabindex='0']")
    assert await controls.locator("visible=true").count() <= 10


async def test_the_language_is_a_tap_from_the_first_screen_and_is_kept(visit, server):
    host = await server.host()
    for address, action in ((server.http, "play-now"), (f"{server.http}/t/{host.table}", "join")):
        ala = await (await visit()).open(address)
        await expect(ala.action("language")).to_have_text("Polski")
        await ala.press("language")
        await expect(ala.action("language")).to_have_text("English")
        await ala.page.reload()
        await expect(ala.action(action)).to_have_text(re.compile("Graj teraz|Usiądź"))


async def test_a_host_is_asked_for_a_name_once_when_it_first_matters(visit, server):
    ala = await (await visit()).open(server.http)
    await ala.press("play-now", "invite")
    await ala.find("input[name=name]").fill("Ala")
    await ala.press("named")
    await expect(ala.find(".seat[data-seat=S]")).to_contain_text("Ala")

    shy = await (await visit()).open(server.http)
    await shy.press("play-friends", "named", "invite")
    await expect(shy.action("copy")).to_be_visible()


async def test_the_others_at_my_table_see_the_portrait_that_i_chose(visit, server):
    ala = await (await visit()).open(server.http)
    await ala.press("choices")
    await ala.pick("portrait", "feather")
    chosen = await ala.find("[data-value=feather] + span .cuts").get_attribute("d")
    await ala.press("done", "play-now")
    await ala.at_table()
    bob = await (await visit()).join(server, ala)  # with the same name, Guest
    await expect(bob.find(".seat[data-seat=S] .cuts")).to_have_attribute("d", chosen)
    await expect(bob.find(".seat[data-seat=N] .cuts")).not_to_have_attribute("d", chosen)


async def test_a_nameless_player_is_a_guest_in_each_readers_language(visit, server):
    ola = await (await visit(DESKTOP, "pl")).open(server.http)
    await ola.press("play-now")
    await ola.at_table()
    bob = await (await visit(DESKTOP)).join(server, ola, "Bob")
    await expect(ola.find(".seat[data-seat=S]")).to_contain_text("Gość")
    await expect(bob.find(".seat[data-seat=S]")).to_contain_text("Guest")


async def test_my_choices_show_under_play_now(visit, server):
    ala = await (await visit(DESKTOP)).open(server.http)
    await ala.press("choices")
    await ala.pick("level", "expert")
    await ala.find("input[name=name]").fill("<b>Ala")
    await ala.page.keyboard.press("Enter")
    await expect(ala.action("choices")).to_contain_text("<b>Ala · Short Whist · Expert")


async def test_a_link_opens_whatever_a_message_has_stuck_to_it(visit, server):
    code = (await server.host(name="Ala")).table
    bob = await visit()
    for path in (f't/{code}"', f"T/{code}", f"t/{code.lower()}).", f"t/{in_fours(code, '-')}/"):
        await bob.open(f"{server.http}/{path}")
        await bob.reads("h1", "door.title", name="Ala")
    await bob.reads("main", "table_code", code=in_fours(code))


async def test_a_code_is_found_in_whatever_is_pasted(visit, server):
    code = (await server.host(name="Ala")).table
    bob = await visit()
    for text in (
        f"Table code: {code}",
        f"Kod stołu: {in_fours(code)}.",
        f"Table {in_fours(code)}",
        f"„{in_fours(code, '-').lower()}”",
        f"<https://elsewhere.test/T/{code}>, at 8:30",
    ):
        await enter_code(bob, server, text)
        await bob.reads("h1", "door.title", name="Ala")


async def test_a_wrong_code_stays_in_a_field_to_be_corrected(visit, server):
    code = (await server.host(name="Ala")).table
    bob = await visit()
    await enter_code(bob, server, code[:-1])
    await bob.reads("h1", "door.dead")
    field = bob.find("input[name=code]")
    await expect(field).to_have_value(in_fours(code[:-1]))
    await field.press("End")
    await field.press_sequentially(code[-1])
    await field.press("Enter")
    await bob.reads("h1", "door.title", name="Ala")


async def test_a_deals_link_forgives_a_full_stop_and_a_damaged_one_can_be_corrected(visit, server):
    host = await server.host(deals=[a_deal()])
    await host.play(1)
    await host.finished(1)
    review = await host.ask("review", "review", deal=1)
    code, hand = review["deal_codes"]["S"], set(review["hands"]["S"])
    bob = await (await visit()).open(f"{server.http}/?pace=instant&deal={code}.")
    assert set(await bob.hand()) == hand

    await bob.open(f"{server.http}/?deal={code[:-1]}")
    await bob.reads(".notice", "error.bad_deal_code")
    field = bob.find("input[name=code]")
    await expect(field).to_have_value(in_fours(code[:-1]))
    await field.fill(in_fours(code))
    await field.press("Enter")
    await bob.at_table()
    await expect(bob.find("[data-hand] button")).to_have_count(13)
    assert set(await bob.hand()) == hand


async def test_enter_in_the_doors_name_field_takes_the_seat(visit, server):
    host = await server.host(wait=True)
    bob = await (await visit(DESKTOP)).open(f"{server.http}/t/{host.table}")
    await bob.find("input[name=name]").fill("Bob")
    await bob.page.keyboard.press("Enter")
    await bob.at_table()
    assert (await server.watch(host)).snapshot["seats"]["N"]["name"] == "Bob"


@pytest.mark.parametrize("honours", [True, False])
async def test_the_door_shows_the_house_rules(visit, server, honours):
    host = await server.host(wait=True, honours=honours, level="hard")
    bob = await (await visit()).open(f"{server.http}/t/{host.table}")
    await bob.reads("[data-show=rules]", "game.with_honours" if honours else "game.without_honours")
    await bob.reads("[data-show=rules]", "door.level", level="Hard")


async def test_the_door_says_when_everybody_has_left(visit, server):
    host = await server.host()
    bob = await (await visit()).open(f"{server.http}/t/{host.table}")
    await bob.reads(".banner", "door.open")
    await host.do("leave")
    await bob.reads(".banner", "door.deserted")
