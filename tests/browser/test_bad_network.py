"""A network that hangs, a server that is away or upgraded, and files that fail to load."""

import asyncio
import shutil

import pytest
from playwright.async_api import expect

from tests.browser.relay import Relay
from tests.browser.visitor import DESKTOP, PHONE, PLAYABLE, in_browser
from tests.harness.deals import a_deal

pytestmark = in_browser


async def test_play_now_and_a_card_give_a_sign_at_once(visit, server):
    async with Relay(server) as network:
        ala = await (await visit()).open(f"{network.http}/?pace=instant")
        await expect(ala.action("play-now")).to_be_visible()
        network.go_quiet()
        await ala.press("play-now")
        assert await ala.find("#busy").text_content() == "Connecting…"
        network.come_back()
        await ala.my_turn()
        await expect(ala.find("#busy")).to_be_empty()

        card = ala.card(await ala.find(PLAYABLE).first.get_attribute("data-card"))
        await card.tap()
        network.go_quiet()
        await card.tap()
        assert ala.say("prompt.sent").match(await ala.find(".prompt").text_content())


async def test_with_the_server_down_only_the_last_wish_is_carried_out(visit, own_server):
    server = await own_server()
    ala = await (await visit(DESKTOP)).open(server.http)
    await ala.press("people", "close")  # which fetches it
    dialled = []
    ala.page.on("websocket", lambda socket: dialled.append(socket))
    await server.stop()
    await ala.press("play-now")
    await ala.reads("#trouble", "link.lost")
    await ala.press("play-friends", "named")

    # Firefox delays each WebSocket for every one that has failed, so plain requests go first.
    for _ in range(2):
        await ala.page.wait_for_event("request", lambda request: request.url.endswith("healthz"))
    assert len(dialled) <= 3
    await ala.reads("#trouble", "link.lost")
    await server.start()
    await expect(ala.action("start")).to_be_visible()
    assert len(server.node.tables.ordinary.awake) == 1


async def test_with_the_server_down_the_menu_opens_and_a_review_loads_later(sit, own_server):
    server = await own_server()
    ala = await sit(None, DESKTOP, at=server)
    await ala.rush()
    await ala.fetched("menu-", "review-")
    table = ala.page.url
    await server.stop()
    await ala.reads("#trouble", "link.lost")
    await ala.press("menu", "new-game", "confirm")
    await ala.hears("error.offline")

    await ala.press("review")
    await expect(ala.find("dialog[open]")).to_be_visible()
    await server.start()
    await expect(ala.find("[data-held]")).to_have_count(52)
    assert ala.page.url == table


async def test_a_line_of_chat_is_kept_until_it_is_echoed(visit, server):
    async with Relay(server) as network:
        ala = await (await visit(PHONE)).take_over(network, await server.host(deals=[a_deal()]))
        bob = await server.join(ala, "Bob")
        field = ala.find("input[name=chat]")
        await ala.press("chat")
        await field.fill("Good evening")
        await ala.press("close", "chat")
        await expect(field).to_have_value("Good evening")

        network.go_quiet()
        await field.press("Enter")
        await expect(ala.find(".sending")).to_contain_text("Good evening")
        await ala.press("close")
        await bob.do("chat", text="Are you there?")
        network.come_back()
        await ala.hears("chat.unsent")
        await expect(ala.find(".count")).to_have_text("1")

        await ala.press("chat")
        await field.press("Enter")
        await expect(field).to_be_empty()
        await bob.until(lambda: len(bob.all("chat")) == 2)
        await ala.page.reload()
        await ala.my_turn()
        await expect(ala.find(".count")).to_have_count(0)


async def test_a_line_sent_too_fast_stays_in_the_field(sit, own_server):
    ala = await sit(None, DESKTOP, at=(server := await own_server(rate_limits=True)))
    await server.join(ala, "Bob")
    await ala.resize(PHONE)
    await ala.press("chat")
    field = ala.find("input[name=chat]")
    for n in range(40):
        await field.fill(f"Line {n}")
        await field.press("Enter")
        await expect(ala.find(".sending")).to_have_count(0)
        if await field.input_value():
            break
    await ala.hears("error.rate_limited")
    await expect(field).to_have_value(f"Line {n}")


@pytest.mark.parametrize("file", ["main.js", "chunk-*.js", "words-en-first.json", "style.css"])
async def test_a_file_that_fails_once_leads_to_a_retry(visit, server, file):
    ala = await visit()
    await ala.page.route(f"**/{file}", lambda route: route.abort())
    await ala.open(server.http)
    await expect(ala.action("retry")).to_be_visible()
    await ala.page.unroute(f"**/{file}")
    await ala.press("retry", "play-now")
    await ala.hand()


async def held_back(visitor, file):
    """The file comes only once the event is set."""
    gate = asyncio.Event()

    async def wait(route):
        await gate.wait()
        await route.continue_()

    await visitor.page.route(f"**/{file}", wait)
    return gate


async def test_a_panel_that_is_slow_to_come_gives_a_sign(sit):
    ala = await sit([a_deal()])
    gate = await held_back(ala, "rules-*.js")
    await ala.press("menu", "rules")
    await ala.reads("#busy", "loading")
    gate.set()
    await expect(ala.find(".rules")).to_be_visible()
    await expect(ala.find("#busy")).to_be_empty()


async def test_news_is_not_lost_while_its_code_is_on_the_way(visit, server):
    ala = await visit()
    gate = await held_back(ala, "later-*.js")
    await ala.take_over(server, await server.host())
    await server.join(ala, "Bob")
    await expect(ala.find(".seat[data-place=top]")).to_contain_text("Bob")
    gate.set()
    await ala.hears("news.joined", name="Bob")


async def test_an_open_page_survives_an_upgrade(
    sit, own_server, fresh_build, tmp_path, monkeypatch
):
    server = await own_server()
    ala = await sit([a_deal()], DESKTOP, at=server)
    await ala.play()
    await ala.fetched("menu-", "settings-", "invite-")
    old = await ala.find("script[type=module]").get_attribute("src")
    await server.stop()
    (shutil.copytree(fresh_build, tmp_path / "web") / "new.js").write_text("")
    monkeypatch.setenv("WHIST_PAGE", str(tmp_path / "web"))
    await server.start()

    await ala.play()
    hand = await ala.hand()
    async with ala.page.expect_event("load"):
        await ala.press("menu", "rules")  # never fetched, and gone from the server
    assert await ala.find("script[type=module]").get_attribute("src") != old
    assert await ala.hand() == hand
    await ala.press("menu", "rules")
    await expect(ala.find(".rules")).to_be_visible()


async def test_the_home_page_starts_from_its_copy_and_still_follows_an_upgrade(
    visit, own_server, fresh_build, tmp_path, monkeypatch
):
    server = await own_server()
    ala = await (await visit()).open(server.http)
    await ala.action("play-now").wait_for()
    again = await ala.another_tab()
    assert (
        await again.page.evaluate("performance.getEntriesByType('navigation')[0].transferSize") == 0
    )
    old = await ala.find("script[type=module]").get_attribute("src")
    await server.stop()
    (shutil.copytree(fresh_build, tmp_path / "web") / "new.js").write_text("")
    monkeypatch.setenv("WHIST_PAGE", str(tmp_path / "web"))
    await server.start()
    await again.page.goto("about:blank")
    await again.page.goto(server.http, wait_until="commit")
    await expect(again.find("script[type=module]")).not_to_have_attribute("src", old)
    await again.press("play-now")
    await again.hand()
