"""The day's deals and challenges with friends, in the page."""

import asyncio
import re
from datetime import UTC, datetime

import pytest
from playwright.async_api import expect

from tests.browser.challenges import as_player, played_elsewhere
from tests.browser.relay import Relay
from tests.browser.screens.challenge import walk
from tests.browser.visitor import DESKTOP, PHONE, PLAYABLE, in_browser
from tests.harness.entrant import Entrant
from tests.harness.field import quick_field_fixture  # noqa: F401
from tests.harness.tools import ROOT
from whist_server import kinds
from whist_server.challenges import daily
from whist_server.challenges import decide as rules
from whist_server.challenges.service import ChallengeDirector

pytestmark = [in_browser, pytest.mark.usefixtures("quick_field")]

QUICK = {"pace": "instant"}
DAY = 20_000  # 4 October 2024


@pytest.fixture
def calendar(monkeypatch):
    """`calendar.append(n)` makes it day n."""
    days = [DAY]
    monkeypatch.setattr(daily, "today", lambda *_: days[-1])
    return days


async def at_noon(visitor):
    await visitor.page.clock.install(time=datetime(2024, 10, 4, 12, tzinfo=UTC))
    return visitor


async def look_again(visitor):
    """As when a phone is picked up."""
    await visitor.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


async def test_the_daily_is_begun_on_one_device_and_its_result_is_true(visit, own_server, calendar):
    server = await own_server()
    ala = await at_noon(await visit(PHONE, prefs=QUICK, timezone_id="Europe/Warsaw"))
    await (await ala.open(server.http)).press("daily")
    await ala.action("play-challenge").dblclick()
    await ala.my_turn()
    await expect(ala.action("hint")).to_have_count(0)
    card = await ala.play()
    hand = await ala.hand()
    await ala.page.go_back()
    await ala.reads("[data-action=daily]", "tile.daily.begun", n=0)
    await ala.press("daily")
    assert (await ala.hand(), card in hand) == (hand, False)

    for _ in range(2):
        await played_elsewhere(server, "daily", policy=lambda guest: guest.legal[-1])
    tablet = await played_elsewhere(server, "daily", ala)
    await ala.press("see-result")
    shown = int((await ala.find("[data-show=percent]").text_content())[:-1])
    assert shown == pytest.approx(tablet.row["percent"], abs=0.5)
    for number, deal in enumerate(tablet.tournament["challenge"]["results"], 1):
        rows = f"[data-deal='{number}'] li"
        bars = await ala.find(rows).evaluate_all("all => all.map((row) => ({ ...row.dataset }))")
        field = {int(bar["tricks"]): int(bar["count"]) for bar in bars if bar["count"] != "0"}
        assert field == {n: count for n, count in enumerate(deal["field"]) if count}
        assert [int(bar["tricks"]) for bar in bars if "me" in bar] == [deal["tricks"]]
        for bot in (row for row in tablet.tournament["standings"] if row["bot"]):
            bar = f"{rows}[data-tricks='{bot['deals'][number - 1]}']"
            assert await ala.find(f"{bar} [data-level={bot['level']}]").count() == 1
    await expect(ala.find("[data-show=next]")).to_have_text(re.compile(r"tomorrow at 12:00\sAM"))
    await ala.reads(".standings", "result.trust")

    await ala.press("share-result")
    await expect(ala.find("[data-reach]")).to_be_visible()
    title, score, *bars, link = (await ala.find("[name=lines]").input_value()).split("\n")
    assert (title, score) == ("Short Whist · The deals of October 4", f"{shown}%")
    assert re.fullmatch("([🟩⬜]{5},?){4}", ",".join(bars))
    assert link == f"{server.http}/c/daily"
    await ala.press("close", "home")
    await ala.reads("[data-action=daily]", "tile.daily.done", percent=f"{shown}%")


async def test_my_review_and_experts_play_open_by_keyboard_after_the_table_has_gone(
    visit, own_server
):
    server = await own_server()
    ala = await (await visit(DESKTOP)).open(server.http)
    mine = await played_elsewhere(server, "daily", ala)
    await mine.tell("follow", tournament="daily")
    compared = [await mine.tell("compare", deal=deal) for deal in (1, 2, 3, 4)]
    both = next(each for each in compared if each["parted"] is not None)
    number, parted = both["mine"]["number"], both["parted"]

    await ala.action("daily").press("Enter")
    compare = ala.find(f"[data-deal='{number}'] [data-action=compare]")
    await compare.press("Enter")
    await ala.reads("[data-show=parted]", "compare.parted", n=parted // 4 + 1)
    for whose in ("theirs", "mine"):
        await ala.find(f"input[data-value={whose}]").press("Space")
        await expect(ala.find(".review")).to_have_attribute("data-step", str(parted + 1))
        gone = {play["card"] for play in both[whose]["played"][: parted + 1]}
        held = await ala.find("[data-held]").evaluate_all("all => all.map((c) => c.dataset.held)")
        assert (len(held), gone & set(held)) == (52 - len(gone), set())
    await ala.page.keyboard.press("Escape")
    await expect(compare).to_be_focused()
    await ala.find("[data-deal='3'] [data-action=review]").press("Enter")
    await ala.press("next-deal")
    await ala.reads("#panel-title", "review.title", n=4)
    await expect(ala.find(".review .par")).not_to_be_empty()
    await expect(ala.action("replay")).to_have_count(0)


async def test_a_streak_a_missed_day_and_midnight(visit, own_server, calendar):
    server = await own_server()
    ala = await (await at_noon(await visit(PHONE, prefs=QUICK))).open(server.http)
    for day in (DAY - 4, DAY - 2, DAY - 1):
        calendar.append(day)
        await played_elsewhere(server, "daily", ala)
    calendar.append(DAY)
    await ala.open(f"{server.http}/c/daily")
    await expect(ala.find("[data-show=streak]")).to_contain_text("2\xa0days in a row")
    played = ala.find("td:has([data-played])")
    days = "all => all.map((cell) => cell.dataset.day)"
    assert await played.evaluate_all(days) == ["2024-10-02", "2024-10-03"]
    await ala.press("back")
    assert await played.evaluate_all(days) == ["2024-09-30"]

    calendar.append(DAY + 1)  # the page has stood open overnight
    await ala.page.clock.set_system_time(datetime(2024, 10, 5, 8, tzinfo=UTC))
    await ala.press("play-challenge")
    await ala.my_turn()
    hand = await ala.hand()
    assert set(hand) == set((await Entrant.entering(server, "daily")).snapshot["deal"]["hand"])

    calendar.append(DAY + 2)
    await ala.page.reload()
    await ala.press("finish-day")
    assert await ala.hand() == hand


async def test_a_challenge_its_news_and_its_rematch(visit, own_server, monkeypatch):
    monkeypatch.setattr(rules, "DEALS", 1)
    server = await own_server()
    ala = await (await visit(DESKTOP, prefs=QUICK)).open(server.http)
    await ala.press("challenge")
    await ala.find("[name=name]").fill("<b>Ala</b>")
    await ala.action("make-link").dblclick()
    link = await ala.find("input[name=link]").input_value()
    await ala.page.go_back()
    await ala.reads(".challenge-news", "challenge.to_play")
    assert server.node.store.count(kinds.TOURNAMENT) == 1

    ola = await (await visit(PHONE, "pl", prefs=QUICK)).open(link)
    await ola.reads("h1", "challenge.from", name="<b>Ala</b>")
    await ola.find("[name=name]").fill("Ola")
    await ola.press("play-challenge")
    await ola.my_turn()
    code = link.rsplit("/", 1)[1]
    await played_elsewhere(server, code, ola, "Ola")
    await ola.press("see-result")
    await ola.reads(".standings", "result.alone")

    await look_again(ala)
    await ala.reads("[data-unseen]", "challenge.finished.one", names="Ola")
    await ala.press("open-challenge", "play-challenge")
    await ala.my_turn()
    await played_elsewhere(server, code, ala, "<b>Ala</b>")
    await expect(ola.find(".standings")).to_contain_text("<b>Ala</b>")
    await ala.press("see-result", "home")

    await ola.action("rematch").dblclick()
    await ola.my_turn()
    await look_again(ala)
    await ala.reads("[data-unseen]", "challenge.rematch.waits")
    await ala.press("open-challenge")
    assert sorted(await ala.hand()) == sorted(await ola.hand())
    assert server.node.store.count(kinds.TOURNAMENT) == 2


async def test_it_goes_on_through_a_cut_line_and_waits_for_the_bots(visit, own_server, monkeypatch):
    server = await own_server()
    sender = await Entrant.opening(server, "challenge", deals=1)
    async with Relay(server) as network:
        with monkeypatch.context() as patch:
            patch.setattr(ChallengeDirector, "settle", lambda _: asyncio.sleep(0))  # it stays due
            ala = await (await visit(prefs=QUICK)).open(f"{network.http}/c/{sender.code}")
            await ala.press("play-challenge")
            await ala.my_turn()
            network.go_quiet()
            await ala.reads("#trouble", "link.lost")
            tablet = await Entrant.entering(server, sender.code, like=await as_player(ala))
            await tablet.play()
            await tablet.sees(players=1)
            network.come_back()
            await ala.reads("[role=status]", "challenge.bots_playing")
            await expect(ala.find(PLAYABLE)).to_have_count(0)
        await tablet.tell("leave")
        await expect(ala.find("[data-show=percent]")).to_be_visible()


async def test_a_wrong_link_an_expired_challenge_and_a_lapsed_table_say_so(visit, own_server):
    server = await own_server()
    ala = await (await visit(prefs=QUICK)).open(f"{server.http}/c/NOSUCHTHING")
    await ala.reads(".notice", "challenge.unknown")
    old, other = [await Entrant.opening(server, "challenge", deals=1) for _ in range(2)]
    await (await played_elsewhere(server, old.code, ala)).tell("me")
    await server.node.tournaments.close(old.code)
    await ala.open(f"{server.http}/c/{old.code}")
    await ala.reads(".notice", "challenge.expired")
    await ala.reads(".paper", "challenge.you_had")

    begun = await Entrant.entering(server, other.code, like=await as_player(ala))
    await begun.tell("leave")
    await server.node.store.delete(kinds.TOURNAMENT_TABLE, begun.table)
    await ala.open(f"{server.http}/c/{other.code}?play")
    await ala.reads(".notice", "error.attempt_lapsed")


async def test_play_now_fetches_nothing_of_challenges(visit, server):
    ala, fetched = await visit(prefs=QUICK), []
    ala.page.on("request", lambda request: fetched.append(request.url))
    await (await ala.open(server.http)).press("play-now")
    await ala.my_turn()
    assert any("main.js" in url for url in fetched)
    assert [url for url in fetched if re.search("challenge|habit|tournament", url)] == []


@pytest.mark.parametrize(
    ("screen", "tongue", "scheme"),
    [(PHONE, "pl", "light"), (DESKTOP, "en", "dark")],
    ids=["phone-light", "desktop-dark"],
)
async def test_axe_finds_nothing_serious(visit, own_server, screen, tongue, scheme):
    ala = await visit(screen, tongue, QUICK, color_scheme=scheme, reduced_motion="reduce")
    await ala.page.add_init_script(path=ROOT / "node_modules/axe-core/axe.min.js")
    findings = []

    async def check(landmark, *actions):
        await ala.press(*actions)
        await expect(ala.find(landmark).first).to_be_visible()
        report = await ala.page.evaluate("axe.run({ resultTypes: ['violations'] })")
        findings.extend(
            (landmark, fault["id"], [node["html"][:120] for node in fault["nodes"]])
            for fault in report["violations"]
            if fault["impact"] in ("serious", "critical")
        )

    await walk(ala, await own_server(), check)
    assert findings == []
