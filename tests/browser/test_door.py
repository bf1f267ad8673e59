"""The door: one person gets one seat, and nobody is led into another hand."""

import asyncio

from playwright.async_api import expect

from tests.browser.visitor import DESKTOP, PHONE, in_browser
from tests.harness.deals import a_deal

pytestmark = in_browser

ANOTHER_HAND = "[data-action=join], [data-action=take-seat]"
HANDS = a_deal()["hands"]


async def at_the_door(visit, server, host, *args):
    return await (await visit(*args)).open(f"{server.http}/t/{host.table}")


async def people_at(server, host):
    seats = (await server.watch(host)).snapshot["seats"]
    return {seat: player["name"] for seat, player in seats.items() if player["kind"] == "human"}


async def test_two_tabs_that_greet_the_server_at_once_are_one_player_in_one_seat(visit, server):
    host = await server.host(wait=True)
    first, hellos, both = await visit(), [], asyncio.Event()

    async def slow_link(page_side):
        server_side = page_side.connect_to_server()

        async def hold(frame):
            if '"hello"' in frame:
                hellos.append(frame)
                if len(hellos) == 2:
                    both.set()
            await both.wait()
            server_side.send(frame)

        page_side.on_message(hold)

    await first.page.context.route_web_socket("**/ws", slow_link)
    await first.open(f"{server.http}/t/{host.table}")
    second = await first.another_tab()
    await expect(second.action("join")).to_be_visible()
    await first.press("join")
    await second.at_table()  # by itself, once the door has looked again
    assert ['"key":null' in hello for hello in hellos[:2]] == [True, True]
    assert list(await people_at(server, host)) == ["N", "S"]


async def test_my_own_name_leads_to_my_seat_which_my_other_device_shares(sit, visit, server):
    phone = await sit([a_deal()], PHONE)
    bob = await server.join(phone, "Bob")
    laptop = await at_the_door(visit, server, phone, DESKTOP)
    await laptop.find("input[name=name]").fill(" ala")
    await laptop.press("join")
    await laptop.reads("h1", "door.are_you", name="Ala")
    await laptop.press("knock")
    await laptop.reads("main", "door.asked.device")
    await phone.reads("dialog", "knock.own")
    await phone.press("let-in")
    assert set(await laptop.hand()) == set(await phone.hand()) == set(HANDS["S"])
    assert await people_at(server, bob) == {"N": "Bob", "S": "Ala"}

    await phone.press("menu", "players", "shut-out")
    await laptop.reads("main", "left.replaced")
    await expect(laptop.find(ANOTHER_HAND)).to_have_count(0)


async def test_a_true_namesake_sits_down_with_one_more_tap(visit, server):
    host = await server.host(name="Ala", wait=True)
    other = await at_the_door(visit, server, host)
    await other.find("input[name=name]").fill("Ala")
    await other.press("join", "not-me")
    await other.at_table()
    assert await people_at(server, host) == {"N": "Ala", "S": "Ala"}


async def test_the_table_lets_the_absent_back_and_no_refusal_offers_another_hand(
    visit, sit, server, language
):
    host = await sit([a_deal()], PHONE, language)
    bob = await server.join(host, "Bob", seat="E")
    bob.drop()
    await host.reads(".seat[data-seat=E]", "status.away")
    back = await at_the_door(visit, server, host, PHONE, language)
    await expect(back.find(".paper button").first).to_contain_text("Bob")
    await expect(back.action("join")).to_be_visible()  # a newcomer still needs one tap
    await back.press("knock")
    await host.press("keep-out")
    await back.reads("main", "left.not_let_in")
    await back.page.reload()
    await back.reads("h1", "door.which")
    await expect(back.find(ANOTHER_HAND)).to_have_count(0)

    await back.press("knock")
    await host.reads("dialog", "knock.question", name="Bob")
    await host.press("close", "answer-knock", "let-in")
    assert set(await back.hand()) == set(HANDS["E"])
    await host.hears("news.let_in", name="Bob")
    await expect(host.action("answer-knock")).to_have_count(0)

    await server.resume(bob)
    await back.reads("main", "left.replaced")
    await expect(back.find(ANOTHER_HAND)).to_have_count(0)


async def test_a_friend_whose_chair_was_taken_is_asked_for_by_name(sit, visit, server):
    ala = await sit(None, DESKTOP, table={"wait": True})
    (await server.join(ala, "Alicja", seat="N")).drop()
    await ala.press("free-seat", "confirm")
    await ala.touch(ala.find("[data-seat=N][data-kind=bot] [data-action=change-seat]"))
    await expect(ala.find(".chair[data-seat=N]")).to_contain_text("You")
    back = await at_the_door(visit, server, ala)
    await back.press("have-seat")
    await back.touch(back.action("knock").filter(has_text="Alicja"))
    await ala.reads("dialog", "knock.question", name="Alicja")
    await ala.press("let-in")
    await back.at_table()
    assert sorted((await people_at(server, ala)).values()) == ["Ala", "Alicja"]


async def test_alone_with_bots_i_get_my_seat_back_in_another_browser(visit, server):
    host = await server.host(name="Ala", deals=[a_deal()])
    watcher = await server.watch(host)
    host.drop()
    await watcher.until(lambda: watcher.status("S") == "away")
    again = await at_the_door(visit, server, host)
    await expect(again.find(".paper .primary")).to_have_attribute("data-action", "knock")
    await again.press("knock")
    assert set(await again.hand()) == set(HANDS["S"])


async def test_the_warning_of_a_seen_hand_follows_each_person(sit, server):
    ala = await sit([a_deal()], DESKTOP)
    ann = await server.player()
    await ann.enter("join", table=ala.table, name="Ann", seat="N")
    await ann.do("leave")
    await ann.enter("join", table=ala.table, name="Ann", seat="E")
    await (await server.join(ala, "Bob", seat="N")).do("leave")
    await ann.do("rename", name="Anna")
    warnings = [f"{name} has seen North\u2019s cards." for name in ("Anna", "Bob")]
    await expect(ala.find(".tags .warning")).to_have_text(warnings)


async def test_the_door_says_that_the_host_knows_the_cards(visit, server):
    for deals, count in (([a_deal()], 1), (None, 0)):
        bob = await at_the_door(visit, server, await server.host(deals=deals))
        await expect(bob.action("join")).to_be_visible()
        await expect(bob.find("[data-show=preset]")).to_have_count(count)
