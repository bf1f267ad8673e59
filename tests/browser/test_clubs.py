"""A family's club and a hall's, from the first link to the season's table."""

import csv
from datetime import datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

from playwright.async_api import expect

from tests.browser.test_drive import enter_tricks
from tests.browser.visitor import DESKTOP, PHONE, in_browser
from tests.server.clubs.evenings import founded, joining, told

pytestmark = in_browser

ONE_DEAL = {"pace": "instant", "rules": {"game": "tricks", "length": 1}}
FIRST_SUNDAY = datetime(2027, 3, 21, 18, tzinfo=ZoneInfo("Europe/Warsaw"))


async def start_a_club(who, server, title):
    await who.open(f"{server.http}/?pace=instant")
    await who.press("new-club")
    await who.find("input[name=title]").fill(title)
    await who.press("open-club")
    await who.find("main.club").wait_for()
    return {"code": who.page.url.rpartition("/")[2]}


async def saved(who, action):
    async with who.page.expect_download() as coming:
        await who.press(action)
    return Path(await (await coming.value).path()).read_text("utf-8-sig")


async def rows(who, table):
    script = "rows => rows.map(row => [...row.cells].map(cell => cell.textContent))"
    return await who.find(f"[data-show={table}] tbody tr").evaluate_all(script)


async def test_a_family_of_five_over_two_weeks(visit, own_server):
    server = await own_server()
    server.wall = lambda: FIRST_SUNDAY.timestamp() - 600
    mum = await visit(PHONE, prefs={"name": "Mum"}, timezone_id="Europe/Warsaw")
    club = await start_a_club(mum, server, "Sundays")
    await mum.press("set-meeting")
    await mum.find("[name=date]").fill("2027-03-21")
    await mum.find("[name=time]").fill("18:00")
    await mum.press("save-meeting")
    assert "DTSTART;TZID=Europe/Warsaw:20270321T180000" in await saved(mum, "calendar")

    others = [await joining(server, club, name) for name in ("Dad", "Jan", "Ola")]
    for each in others:
        await each.enter("go_to_club_table", **ONE_DEAL)
        await each.play(last_deal=2)
    await mum.reads("[data-show=whereabouts]", "club.at_table")
    await expect(mum.find("[data-show=here] li")).to_have_count(4)
    await mum.press("go")
    assert await mum.at_table() == others[0].table

    ewa = await (await visit(PHONE, "pl")).open(f"{server.http}/club/{club['code']}")
    await expect(ewa.find("h1")).to_have_text("Sundays")
    assert "Dad" not in await ewa.find("body").inner_text()
    await ewa.find("input[name=name]").fill("Ewa")
    await ewa.press("join-club")
    await mum.hears("club.joined", names="Ewa")  # at the table
    await ewa.reads("[data-action=go]", "club.go.cut_in")
    await ewa.press("go")
    await ewa.reads("[data-show=my-turn]", "waiting.first.game")
    await expect(mum.find("[data-show=waiting]")).to_contain_text("Ewa")
    await others[0].do("start")
    await mum.rush()
    await mum.reads("[data-show=my-turn]", "waiting.coming", names="Ewa")
    await mum.press("ready")
    assert len(await ewa.hand()) > 11
    await ewa.hears("waiting.in")
    for each in others:
        await each.do("leave")
    for each in (mum, ewa):
        await each.find("[data-hand]").wait_for()
        await each.press("menu", "leave", "confirm")
        await each.find("main.club").wait_for()
    await mum.press("home")
    await told(others[0], lambda now: not now["members"][0]["here"])

    # The clocks have gone forward, the server has been restarted, and nobody has kept the link.
    await server.stop()
    server.wall = lambda: (FIRST_SUNDAY + timedelta(weeks=1)).timestamp() - 600
    await server.start()
    await mum.open(server.http)
    await expect(mum.find(".hall button").first).to_contain_text("March 28 at 6:00")
    await mum.press("my-club")
    await mum.find("[data-show=tallies]").wait_for()
    assert sorted((name, played) for name, played, _ in await rows(mum, "tallies")) == [
        (name, "1") for name in ("Dad", "Jan", "Mum", "Ola")
    ]
    await mum.press("go")
    table = await mum.at_table()
    await mum.page.reload()
    await ewa.reads("[data-show=whereabouts]", "club.at_table", names="Mum")
    await expect(ewa.find("[data-show=here]")).to_contain_text("Mum")
    await ewa.press("go")
    assert await ewa.at_table() == table != others[0].table


async def test_a_halls_season_of_three_evenings_with_a_late_correction(visit, server):
    hall = ["Ann", "Bert", "=Cyril", "Dot", "Edna"]
    secretary = await visit(DESKTOP, prefs={"name": "Joan"})
    await secretary.remember("hallList", hall)
    await secretary.remember("drive", {"rounds": 1})
    await start_a_club(secretary, server, "St Mary's")
    await secretary.press("take-list", "add-list")
    await expect(secretary.find("[data-show=members] li")).to_have_count(6)
    assert await secretary.page.evaluate("localStorage['whist.hallList']") == "[]"

    desk, evenings = await server.player(await secretary.key()), []

    async def scores(code):
        drive = await desk.ask("follow", "tournament", tournament=code)
        return {row["name"]: row["tricks"] for row in drive["standings"] if row["name"] in hall}

    for ticked, typed, tricks in [
        (hall[:4], [], 9),
        (hall[1:4], ["Guest"], 7),
        (hall[2:], ["ann"], 3),
    ]:
        await secretary.press("run-drive", "save-drive", "roster")
        for name in ticked:
            await secretary.touch_apart(secretary.find(".ticking label").filter(has_text=name))
        await secretary.press("add-list")
        await secretary.find("#panel").wait_for(state="hidden")  # nothing under it takes typing
        for name in typed:
            await secretary.find("[name=hall-player]").fill(name)
            await secretary.page.keyboard.press("Enter")
        await expect(secretary.find("[data-show=hall] li")).to_have_count(4)
        evenings.append(secretary.page.url.rpartition("/")[2])
        await secretary.press("begin")
        await enter_tricks(secretary, 1, tricks)
        await secretary.find(".podium").wait_for()
        await secretary.press("to-club")

    async def shows_the_best(count):
        each = [await scores(code) for code in evenings]
        played = {name: [s[name] for s in each if name in s] for name in hall}
        totals = {name: sum(sorted(played[name])[-count:]) for name in hall}
        places = {name: 1 + sum(t > totals[name] for t in totals.values()) for name in hall}
        due = sorted((places[n], n, len(played[n]), int(totals[n])) for n in hall)
        cells = secretary.find("[data-show=season] tbody :is(th, td)")
        await expect(cells).to_have_text([str(cell) for row in due for cell in row])
        return each, totals

    before, _ = await shows_the_best(3)
    await secretary.press("evenings")
    await secretary.action("club-drive").last.click()
    await secretary.press("correct")
    await enter_tricks(secretary, 1, 13)
    await secretary.find("[data-show=corrections]").first.wait_for()
    await secretary.page.go_back()
    await secretary.press("club-settings")
    await secretary.find("select[name=best]").select_option("2")
    await secretary.press("end-season", "confirm")
    await secretary.reads(".club-season", "club.season.empty")
    await secretary.find("select[name=season]").select_option("1")
    after, totals = await shows_the_best(2)
    assert (sorted(before[0].values()), sorted(after[0].values())) == ([4, 4, 9, 9], [0, 0, 13, 13])

    _, *lines = csv.reader((await saved(secretary, "csv")).splitlines())
    assert {line[1]: [float(n) if n else None for n in line[3:]] for line in lines} == {
        name.replace("=", "'="): [totals[name], *(each.get(name) for each in after)]
        for name in hall
    }
    await secretary.page.emulate_media(media="print")
    await expect(secretary.find("[data-show=season]")).to_be_visible()
    await expect(secretary.find("button:visible, [data-show=members]:visible")).to_have_count(0)


async def test_a_newcomer_is_let_in_matched_and_removed(visit, server):
    boss, club = await founded(server, "Ewa Kot")
    await boss.do("configure_club", approval=True)
    link = f"{server.http}/club/{club['code']}"
    ala = await visit(DESKTOP)
    await ala.remember("key", (await boss.ask("me", "me"))["key"])
    await ala.open(link)
    ewa = await (await visit(PHONE, prefs={"name": "Ewa"})).open(link)
    await ewa.press("join-club")
    await ewa.find("[data-show=asking]").wait_for()
    await ala.press("admit")
    await expect(ewa.find("[data-show=members] li")).to_have_count(3)
    await ala.action("member").filter(has_text="Ewa Kot").click()
    await ala.find("select[name=match]").select_option(label="Ewa")
    await ala.press("match", "confirm")
    await expect(ewa.find("[data-show=members] li")).to_have_count(2)
    await ala.press("club-settings", "change-link", "confirm")
    await expect(ewa.page).not_to_have_url(link)
    await ala.action("member").filter(has_text="Ewa").click()
    await ala.press("remove-member", "confirm")
    await ewa.reads(".notice", "club.left.removed")
    await (await (await visit()).open(link)).reads(".notice", "club.error.unknown_table")
