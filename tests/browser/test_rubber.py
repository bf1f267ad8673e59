"""Whole rubbers, played as people play them."""

import asyncio
import re

from playwright.async_api import expect

from tests.browser.visitor import DESKTOP, PHONE, PLAYABLE, READY, in_browser
from tests.harness.deals import a_deal, a_suit_each

pytestmark = in_browser


async def finish_deal(*players):
    """One at a time, since only one has a card to play."""
    while True:
        for player in players:
            if await player.find(PLAYABLE).count():
                await player.play()
        if all([await player.find(READY).count() for player in players]):
            return


async def test_a_friend_replaces_my_partner_mid_deal_and_we_finish_a_rubber(visit, server):
    host = await (await visit(DESKTOP)).open(f"{server.http}/?pace=instant")
    await host.press("play-now")
    await host.at_table()
    for _ in range(2):
        await host.play()
    await host.my_turn()

    friend = await (await visit(PHONE, "pl")).join(server, host, "Łęcki")
    await expect(host.find(".seat[data-place=top]")).to_contain_text("Łęcki")
    assert len(await friend.hand()) in (10, 11)
    assert not set(await friend.hand()) & set(await host.hand())

    # The first deal by hand; the rest, of which there may be twenty, from inside the pages.
    await finish_deal(host, friend)
    while not await host.action("seats").count():
        await host.press("ready")
        await host.reads(".interval", "waiting_for", names="Łęcki")
        await friend.next_deal()
        await host.action("ready").wait_for(state="detached")
        await asyncio.gather(host.rush(), friend.rush())

    rubber = (await server.watch(host)).snapshot["rubber"]
    winners = "we" if rubber["side"] == "NS" else "they"
    for player in (host, friend):
        await player.reads(".interval h2", f"won.rubber.{winners}")
        await expect(player.find(".interval")).to_contain_text(f"= {rubber['value']} p")
        await expect(player.find(f"[data-show=games] [data-side={rubber['side']}]")).to_have_text(
            "2"
        )


async def test_a_rubber_by_keyboard_is_announced_and_never_loses_the_focus(sit):
    ala = await sit([a_deal(), a_suit_each(), a_suit_each()], DESKTOP)
    keyboard, focus = ala.page.keyboard, ala.find(":focus")
    await ala.my_turn()
    await ala.page.evaluate("""() => {
        window.heard = [];
        new MutationObserver((changes) => {
            for (const { addedNodes } of changes) {
                addedNodes.forEach((p) => heard.push(p.textContent));
            }
        }).observe(document.querySelector("#spoken"), { childList: true });
    }""")

    deals = 0
    while True:
        await ala.find(f"{PLAYABLE}, {READY}").first.wait_for()
        if await ala.find(READY).count():
            deals += 1
            await expect(ala.find(READY)).to_be_focused()
            if await ala.action("seats").count():
                break
            await keyboard.press("Enter")
            await expect(ala.find("[data-hand]")).to_be_focused()
        else:
            await keyboard.press("ArrowRight")
            card = await focus.get_attribute("data-card")
            await keyboard.press("Enter")
            await expect(ala.card(card)).to_have_count(0)

    heard = await ala.page.evaluate("heard")
    assert sum(bool(re.fullmatch(r"\w+: \w+ of \w+\.", line)) for line in heard) == 52 * deals
    assert sum(bool(re.search(r"takes? the trick", line)) for line in heard) == 13 * deals
    assert sum(line.startswith("We win the rubber") for line in heard) == 1
