"""Other people: talk, absence, and the host's powers."""

import pytest
from playwright.async_api import expect

from tests.browser.visitor import DESKTOP, PHONE, in_browser
from tests.harness.deals import a_deal

pytestmark = in_browser


async def test_chat_goes_both_ways_and_stays_text(sit, server, device):
    ala = await sit(None, device)
    bob = await server.join(ala, "Bob")
    markup = "<img src=x onerror=alert(1)> {name} & so on"
    await bob.do("chat", text=markup)
    await expect(ala.find(".bubble")).to_have_text(markup)
    if device is PHONE:
        await expect(ala.find(".count")).to_have_text("1")
        await ala.press("chat")

    await ala.find("input[name=chat]").fill("Good evening")
    await bob.do("chat", text="A redraw must not wipe what is half typed")
    await expect(ala.find(".talk")).to_contain_text("half typed")
    await ala.page.keyboard.press("Enter")
    await ala.press("phrase")
    await bob.until(lambda: len(bob.all("chat")) == 4)
    assert [said["text"] for said in bob.all("chat")[2:]] == ["Good evening", "Hello!"]
    await expect(ala.find(".talk")).to_contain_text(markup)
    await expect(ala.find("input[name=chat]")).to_be_empty()
    await expect(ala.find("img")).to_have_count(0)


async def test_chat_is_seen_on_a_phone_while_no_deal_is_in_play(sit, server):
    ala = await sit(table={"wait": True})
    await (await server.join(ala, "Bob")).do("chat", text="Shall we?")
    await expect(ala.find("#toasts")).to_contain_text("Bob: Shall we?")


async def test_names_are_shown_as_typed_and_namesakes_are_told_apart(sit, server):
    ala = await sit(None, DESKTOP)
    guests = [await server.join(ala, name) for name in ("Bob 🐺", "Łęcki", "Name<text>")]
    await expect(ala.find(".plate b")).to_have_text(["Bob 🐺", "Name<text>", "Ala", "Łęcki"])

    await guests[0].do("leave")
    await (await server.join(ala, "Ala")).do("chat", text="Which of us?")
    await expect(ala.find(".plate b")).to_have_text(["Ala (N)", "Name<text>", "Ala (S)", "Łęcki"])
    await expect(ala.find(".talk li").last).to_have_text("Ala (N) Which of us?")


async def test_nobody_reads_a_bots_hand_unnoticed(sit, server):
    ala = await sit([a_deal()])
    await (await server.join(ala, "Spy", seat="W")).do("leave")
    await ala.hears("news.joined", name="Spy", seat="West")
    await ala.hears("news.seen", name="Spy", seat="West")
    await ala.page.reload()
    await ala.reads(".tags", "news.seen", name="Spy", seat="West")


async def test_leaving_asks_first(sit, server, device):
    ala = await sit(None, device)
    bob = await server.join(ala)
    await ala.press("menu", "leave", "cancel")
    await ala.hand()
    await ala.press("menu", "leave", "confirm")
    await bob.until(lambda: bob.status("S") is None, "a bot in the seat")
    await expect(ala.action("play-now")).to_be_visible()
    await expect(ala.action("carry-on")).to_have_count(0)


async def test_when_the_host_closes_the_tab_the_others_play_on(sit, visit, own_server):
    server = await own_server(grace=0.2)
    ala = await sit([a_deal()], at=server)
    bob = await (await visit()).join(server, ala, "Bob")
    await bob.reads(".prompt", "prompt.waiting", name="Ala")
    await ala.page.close()

    await bob.hears("news.away", name="Ala")
    await bob.reads(".seat[data-seat=S]", "status.stand_in")
    await bob.play()
    await expect(bob.action("free-seat")).to_have_count(0)
    await bob.press("menu", "players")
    await expect(bob.find("input[name=locked]")).to_be_enabled()


async def test_the_host_removes_a_player_and_locks_the_table(sit, visit, server, device):
    ala = await sit(None, device)
    bob = await (await visit()).join(server, ala, "Bob")
    await bob.press("menu", "players")
    await expect(bob.find("input[name=locked]")).to_be_disabled()
    await expect(bob.action("remove")).to_have_count(0)

    await ala.press("menu", "players")
    await ala.flip("locked")
    await expect(bob.find("input[name=locked]")).to_be_checked()
    await ala.press("remove", "confirm")
    await bob.reads("main", "door.barred.removed")
    await expect(bob.action("join")).to_have_count(0)


async def test_a_held_seat_is_freed_once_the_host_has_said_so(sit, visit, server, language):
    ala = await sit([a_deal()], PHONE, language)
    bob = await server.join(ala, "Bob")
    cards = bob.snapshot["deal"]["hand"]
    bob.drop()
    await ala.reads(".seat[data-seat=N]", "status.away")

    again = await (await visit(PHONE, language)).open(f"{server.http}/t/{ala.table}")
    await again.reads(".chair[data-seat=N]", "door.held_tag")
    await ala.press("free-seat", "confirm")
    await again.touch(again.find("[data-seat=N] [data-action=take-seat]"))
    assert sorted(await again.hand()) == sorted(cards)


async def test_a_seat_abandoned_for_long_is_offered_by_the_link(visit, own_server):
    server = await own_server(abandon_after=0.1)
    host = await server.host(deals=[a_deal()])
    host.drop()
    ala = await (await visit()).open(f"{server.http}/t/{host.table}")
    await ala.touch(ala.find("[data-seat=S] [data-action=take-seat]"))
    assert sorted(await ala.hand()) == sorted(a_deal()["hands"]["S"])


async def test_a_stand_in_plays_for_the_idle_until_they_are_back(sit, visit, own_server):
    server = await own_server(patience=0.3)
    ala = await sit([a_deal()], at=server)
    bob = await (await visit(DESKTOP)).join(server, ala, "Bob")
    await bob.press("call-stand-in")
    await bob.my_turn()
    await ala.reads(".prompt", "prompt.stand_in")
    await ala.press("im-back")
    await bob.hears("news.present", name="Ala")

    await expect(ala.action("call-stand-in")).to_be_visible()
    await ala.press("menu", "players")
    await ala.flip("wait_for_absent")
    await bob.hears("news.wait_for_absent.on")
    await ala.press("close")
    await expect(ala.action("call-stand-in")).to_have_count(0)


async def test_a_table_stops_waiting_for_the_absent_when_its_host_is_absent_too(visit, own_server):
    server = await own_server(patience=0.3)
    host = await server.host(deals=[a_deal(dealer="W")], wait=True)
    leader = await server.join(host, "Bob")
    await host.do("configure", wait_for_absent=True)
    await host.do("start")
    cat = await (await visit(DESKTOP)).join(server, host, "Cat")
    for guest in (host, leader):
        guest.drop()
    await cat.press("call-stand-in")
    await cat.hears("news.stand_in", name="Bob")


async def test_a_stand_in_can_be_called_for_one_who_is_never_ready(sit, own_server):
    server = await own_server(patience=0.3)
    ala = await sit(at=server)
    await ala.rush()
    await server.join(ala, "Bob")
    await ala.press("ready")
    await ala.reads(".interval", "waiting_for", names="Bob")
    await ala.press("call-stand-in")
    assert len(await ala.hand()) == 13


async def test_a_guest_may_call_a_stand_in_for_a_host_who_never_deals(visit, own_server):
    server = await own_server(patience=0.3)
    host = await server.host(name="Ala", wait=True, honours=False)
    await host.do("configure", hints=True)
    bob = await (await visit()).join(server, host, "Bob")
    await bob.reads(".house-rules", "game.without_honours")
    await bob.reads(".house-rules", "news.hints.on")
    await bob.press("call-stand-in")
    await bob.hears("news.stand_in", name="Ala")
    await bob.reads("#toasts", "news.host.me")
    await expect(bob.action("start")).to_be_visible()


async def test_whoever_holds_the_table_up_is_told_even_in_a_review(sit, own_server):
    server = await own_server(patience=0.3)
    ala = await sit(at=server)
    await ala.rush()
    bob = await server.join(ala, "Bob", protocol=2)
    await bob.do("ready")
    await ala.reads(".interval", "prompt.holding_up")
    await expect(ala.page).to_have_title(ala.say("prompt.holding_up"))

    await ala.press("review")
    await ala.reads(".panel-alert", "prompt.holding_up")
    await expect(ala.find("[data-held]")).to_have_count(52)
    await bob.until(lambda: bob.all("may")[-1]["stand_in"] == ["S"], "patience to run out")
    await bob.do("call_stand_in", seat="S")
    await ala.reads(".panel-alert", "prompt.stand_in")
    await ala.press("im-back")
    await bob.until(lambda: bob.status("S") == "present")


async def test_a_watcher_who_reloads_is_still_watching(visit, server):
    host = await server.host()
    cat = await (await visit()).open(f"{server.http}/t/{host.table}")
    await cat.press("watch")
    await cat.at_table()
    await cat.page.reload()
    await cat.reads(".tags", "tag.watching")


async def test_only_what_the_server_would_grant_is_offered_and_buttons_stay_put(sit, visit, server):
    ala = await sit(None, DESKTOP, table={"wait": True}, reduced_motion="reduce")
    bob = await (await visit()).join(server, ala, "Bob")
    others = [await server.join(ala, name) for name in ("Cat", "Dan")]
    await expect(bob.action("change-seat")).to_have_count(0)

    await expect(ala.find(".chair[data-kind=human]")).to_have_count(4)
    swap = ala.find(f".chair[data-seat={others[1].seat}] button")
    await expect(swap).to_have_text("Swap")
    before = await swap.bounding_box()
    others[1].drop()
    await expect(ala.action("free-seat")).to_be_visible()
    await expect(swap).to_have_text("Swap")
    assert await swap.bounding_box() == pytest.approx(before, abs=2)
