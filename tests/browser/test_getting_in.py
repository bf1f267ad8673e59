"""The home page, the invite and the invite's page."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.visitor import DESKTOP, PHONE, PLAIN_HOST, in_browser

pytestmark = in_browser


async def test_play_now_uses_my_choices_and_they_are_remembered(visit, server, device):
    ala = await (await visit(device)).open(server.http)
    await ala.press("choices")
    await ala.pick("level", "hard")
    await ala.press("more")
    await ala.flip("honours")
    await ala.find("input[name=name]").fill("Ala")
    await ala.page.reload()
    await ala.press("play-now")
    await ala.at_table()

    table = (await server.watch(ala)).snapshot
    assert (table["settings"]["level"], table["settings"]["honours"]) == ("hard", False)
    assert table["seats"]["S"]["name"] == "Ala"
    assert len(await ala.hand()) == 13


async def test_a_reload_keeps_my_seat_and_home_offers_to_carry_on(sit, device):
    ala = await sit(None, device)
    await ala.play()
    hand = await ala.hand()
    await ala.page.reload()
    assert await ala.hand() == hand

    await ala.press("menu", "home")
    await ala.reads("[data-action=carry-on]", "carry_on.bots", level="Normal")
    await ala.press("carry-on")
    assert await ala.hand() == hand


async def test_friends_pick_seats_and_the_host_deals(visit, server, device):
    host = await (await visit(device)).open(server.http)
    await host.press("play-friends", "named")
    await host.at_table()
    friend = await (await visit(device)).join(server, host, "Bob")
    await friend.reads(".interval", "room.waiting", name="Guest")
    await expect(friend.action("start")).to_have_count(0)

    await friend.touch(friend.find("[data-seat=E] [data-action=change-seat]"))
    await expect(host.find(".chair[data-seat=E]")).to_contain_text("Bob")
    await host.press("start")
    await expect(host.find(".seat[data-place=right]")).to_contain_text("Bob")
    await expect(friend.find(".seat[data-place=left]")).to_contain_text("Guest")


@pytest.mark.parametrize("typed", ["  {lower} ", "Come and play: {http}/t/{code}?lang=pl"])
async def test_a_code_or_a_pasted_link_finds_the_table(visit, server, typed):
    host = await server.host(name="Ala")
    friend = await (await visit()).open(server.http)
    text = typed.format(lower=host.table.lower(), code=host.table, http=server.http)
    await friend.press("enter-code")
    await friend.find("input[name=code]").fill(text)
    await friend.page.keyboard.press("Enter")
    await expect(friend.find(".chair[data-seat=S]")).to_contain_text("Ala")
    await friend.reads("[data-action=join]", "door.join", seat="North")


async def test_a_full_table_offers_to_cut_in_or_to_watch(visit, server, device):
    players = await server.four()
    kibitzer = await (await visit(device)).open(f"{server.http}/t/{players['S'].table}")
    await kibitzer.reads(".banner", "door.cut_in")
    await kibitzer.reads("[data-action=join]", "cut_in")
    await kibitzer.press("watch")
    await expect(kibitzer.find(".seat[data-seat=W]")).to_contain_text("WWW")
    await expect(kibitzer.find("[data-hand]")).to_have_count(0)

    await players["W"].do("leave")
    await kibitzer.press("sit", "join")
    await expect(kibitzer.find(".seat[data-place=bottom]")).to_have_attribute("data-seat", "W")
    assert set(await kibitzer.hand()) <= set(players["W"].all("deal")[0]["hand"])


async def test_a_dead_link_says_so_and_offers_a_new_game(visit, server, language):
    ala = await (await visit(PHONE, language)).open(f"{server.http}/t/NOSUCHTABLE")
    await ala.reads("main", "error.unknown_table")
    await ala.press("play-now")
    assert await ala.at_table() != "NOSUCHTABLE"


async def test_an_impatient_double_tap_takes_one_seat(visit, server):
    host = await server.host(wait=True)
    friend = await (await visit()).open(f"{server.http}/t/{host.table}")
    await friend.action("join").evaluate("button => { button.click(); button.click(); }")
    await friend.at_table()
    await friend.press("menu", "leave", "confirm")
    await expect(friend.action("play-now")).to_be_visible()
    await friend.join(server, host)

    seats = (await server.watch(host)).snapshot["seats"]
    assert [seat for seat in "NESW" if seats[seat]["kind"] == "human"] == ["N", "S"]


async def test_on_plain_http_the_link_is_copied_and_its_reach_is_told(visit, server):
    host = await (await visit(DESKTOP)).open(f"http://{PLAIN_HOST}:{server.port}/")
    assert await host.page.evaluate("[navigator.clipboard, navigator.share]") == [None, None]
    await host.press("play-friends", "named", "invite")
    link = f"http://{PLAIN_HOST}:{server.port}/t/{await host.at_table()}"
    await expect(host.find("a[href^='sms:']")).to_have_attribute("href", re.compile(host.table))
    await host.press("copy")
    await host.hears("share.copied")

    await host.press("close")
    await server.join(host)  # the chat comes with company
    await host.find("input[name=chat]").press("ControlOrMeta+v")
    await expect(host.find("input[name=chat]")).to_have_value(link)


async def test_an_invite_that_reaches_nobody_offers_only_the_commands_that_mend_it(sit):
    ala = await sit()
    await ala.press("invite")
    await ala.reads("dialog", "reach.machine")
    await expect(ala.find("dialog :is(.qr, a, [data-action=share], [name=listed])")).to_have_count(
        0
    )
    await expect(ala.find("[name=serve-network]")).to_have_value("whist serve --host 0.0.0.0")
    await ala.press("copy-command")
    await ala.hears("reach.copied")


async def test_the_invite_has_a_share_sheet_and_a_qr_code(visit, server):
    address = f"http://{PLAIN_HOST}:{server.port}"
    ala = await (await visit(prefs={"name": "Ala"})).open(address)
    await ala.page.evaluate("() => { navigator.share = async (data) => (window.shared = data); }")
    await ala.press("play-now", "invite", "share")
    assert (await ala.page.evaluate("shared"))["url"] == f"{address}/t/{await ala.at_table()}"

    invite = await (await server.watch(ala)).ask("invite", "invite", base=f"{address}/")
    drawn = await ala.find(".qr path").evaluate(
        """(path, size) => {
            const centres = Array.from({ length: size }, (_, n) => n + 0.5);
            return centres.map((y) => centres.map((x) => +path.isPointInStroke({ x, y })).join(""));
        }""",
        len(invite["qr"]),
    )
    assert drawn == invite["qr"]


async def test_a_public_address_is_used_for_the_link_and_needs_no_warning(sit, own_server):
    server = await own_server()
    server.node.urls.public = "https://whist.example.org/club"
    ala = await sit(at=server)
    await ala.press("invite")
    link = f"https://whist.example.org/club/t/{ala.table}"
    await expect(ala.find("input[name=link]")).to_have_value(link)
    await expect(ala.find("dialog .notice")).to_have_count(0)


async def test_the_page_plays_where_storage_is_forbidden(visit, server):
    ala = await visit()
    await ala.page.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('No'); } })"
    )
    await ala.open(f"{server.http}/?pace=instant")
    await ala.press("play-now")
    await ala.play()
