"""What the page does for a host's passing address, and for an author of clients."""

import json

from playwright.async_api import expect

from tests.browser.visitor import PASSING_HOST, PHONE, in_browser

pytestmark = in_browser


async def test_an_address_that_wont_last_offers_the_private_link_until_it_is_seen(
    visit, own_server, language
):
    server = await own_server(public_url=f"http://{PASSING_HOST}")
    ala = await visit(PHONE, language)
    offer = ala.find("[data-show=passing-address]")
    await ala.open(f"http://{PASSING_HOST}:{server.port}/?pace=instant")
    await ala.reads("[data-show=passing-address]", "devices.passing")
    await ala.press("play-now")
    await ala.at_table()
    await ala.play_out()
    await expect(offer).to_be_in_viewport(ratio=1)
    await ala.press("save-link", "show-link")
    await ala.reads("[data-part=link]", "devices.passing.help")
    assert (await ala.find("input[name=link]").input_value()).endswith(await ala.key())
    await ala.press("close")
    await expect(offer).to_have_count(0)

    await ala.open(f"{server.http}/?pace=instant")
    await ala.press("play-now")
    await ala.at_table()
    await ala.play_out()
    await ala.action("ready").wait_for()
    await expect(offer).to_have_count(0)


async def test_the_events_drawer_shows_the_wire_without_secrets_and_only_when_asked(visit, server):
    ala = await (await visit()).open(f"{server.http}/")
    await ala.key()
    assert "events-" not in await ala.page.evaluate(
        "performance.getEntriesByType('resource').map((file) => file.name).join()"
    )

    await ala.open(f"{server.http}/?events&pace=instant")
    await ala.press("play-now")
    await ala.at_table()
    await ala.play()
    drawer = ala.find("[data-show=events]")
    await expect(drawer).to_contain_text('→ {"type":"play"')
    lines = await drawer.locator("li").all_text_contents()
    messages = {each["type"]: each for each in (json.loads(line[2:]) for line in lines)}
    assert next(iter(messages)) == "hello"
    assert (messages["me"]["key"], messages["joined"]["token"]) == ("…", "…")
    assert await ala.key() not in "".join(lines)
    hand, below = await ala.find("[data-hand]").bounding_box(), await drawer.bounding_box()
    assert hand["y"] + hand["height"] <= below["y"] < ala.page.viewport_size["height"]
    await ala.press("close-events")
    await expect(drawer).to_have_count(0)
