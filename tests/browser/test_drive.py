"""A whist drive, as its secretary, the hall and the players at home see it."""

import asyncio
import csv
import io
import re

import pytest
from playwright.async_api import expect

from tests.browser.conftest import each_test
from tests.browser.visitor import DESKTOP, PHONE, PLAYABLE, TABLET, in_browser
from tests.harness.entrant import Entrant
from tests.harness.servers import ServerProcess

pytestmark = in_browser

HALL = ["Ann Lee", "Łucja Żółć", "Bert", "Cyril", "Dot", "Edna", "Fred", "=Gwen", "<b>Hal</b>"]
PASTED = "Name\r\n\r\n" + "".join(f" {n}. {name} \r\n" for n, name in enumerate(HALL, 1)) + "bert"
FOUR = ["Ann", "Bert", "Cyril", "Dot"]


@each_test
async def mortal(tmp_path):
    """With the limits that a host gets by default."""
    server = await ServerProcess(tmp_path / "drive.db", tmp_path / "drive.log").start()
    yield server
    await server.drop_guests()
    await server.stop()


@pytest.fixture
def at_the_desk(visit, server):
    """A visitor who organises a drive, and the same player as a raw client."""

    async def sit_down(hall=FOUR, *args, begin=True, **conditions):
        raw = await Entrant.opening(server, "drive", **conditions)
        if hall:
            await raw.tell("add_hall_players", names=hall)
        if begin:
            await raw.tell("begin")
        secretary = await visit(*args)
        await secretary.remember("key", raw.key)
        await secretary.open(f"{server.http}/d/{raw.code}")
        await expect(secretary.find(".desk")).to_be_visible()
        return secretary, raw

    return sit_down


async def type_in(visitor, field, text):
    await visitor.find(f"input[name={field}]").fill(text)
    await visitor.page.keyboard.press("Enter")


async def enter_tricks(secretary, table, tricks):
    """Two taps."""
    scope = "dialog " if await secretary.find("dialog[open]").count() else ""
    await secretary.touch(secretary.find(f"{scope}button[data-table='{table}']"))
    await secretary.touch(secretary.find(f"[data-tricks='{tricks}']"))
    await expect(secretary.find("dialog[open]")).to_have_count(0)


async def play_round(player, number):
    """Follows the placard and plays the deal. Returns the tricks that the page says they took."""
    await player.reads(".placard", "drive.round_of", n=number)
    await player.page.evaluate("document.querySelector('[data-action=sit-down]')?.click()")
    return await finish_deal(player)


async def finish_deal(player):
    await player.page.wait_for_function(
        f"""() => {{
            document.querySelector("{PLAYABLE}")?.click();
            return document.querySelector(".interval");
        }}""",
        polling=20,
    )
    return int(re.search(r"\d+", await player.find("#interval-title").inner_text())[0])


async def seated_in_hall(wall, table):
    """North, South, East and West, as the hall's screen has them."""
    return await wall.find(f"[data-table='{table}'] bdi").all_inner_texts()


async def saved_rows(visitor, separator):
    async with visitor.page.expect_download() as saving:
        await visitor.press("csv")
    data = (await (await saving.value).path()).read_bytes()
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=separator))


async def test_a_whole_evening(visit, mortal):
    secretary = await (await visit(TABLET)).open(f"{mortal.http}/?pace=instant")
    await secretary.press("run-drive")
    await secretary.find("input[name=title]").fill("Harvest drive")
    await secretary.find("select[name=rounds]").select_option("3")
    await secretary.press("save-drive", "paste-list")
    await secretary.find("textarea").fill(PASTED)
    await secretary.press("read-list")
    await expect(secretary.find("[data-doubt=doubled] bdi")).to_have_text(["bert"])
    await expect(secretary.find("[data-doubt=not_a_name] bdi")).to_have_text(HALL[-2:])
    for box in await secretary.find("[data-doubt=not_a_name] input").all():
        await box.check()
    await secretary.press("add-list")
    await expect(secretary.find("[data-show=hall] li")).to_have_text(HALL)

    link = await secretary.find("input[name=link]").input_value()
    ola = await (await visit(PHONE, "pl")).open(link)
    await type_in(ola, "name", "Ola")
    await ola.reads("h2", "drive.wait", name="Ola")
    friend = await Entrant.entering(mortal, link.rpartition("/")[2], "Zbyszek")
    await friend.play()
    wall = await (await visit(DESKTOP)).open(
        await secretary.action("hall-screen").get_attribute("href")
    )
    await expect(wall.find(".arrivals li")).to_have_count(11)

    by_round = {name: {} for name in HALL}

    async def hall_plays(number, *results):
        await wall.reads("h1", "drive.round_of", n=number, rounds=3)
        await secretary.reads("h2", "drive.round_of", n=number)
        for table, tricks in enumerate(results, 1):
            names = await seated_in_hall(wall, table)
            for name, took in zip(names, [tricks, tricks, 13 - tricks, 13 - tricks], strict=True):
                by_round[name][number] = took
            await enter_tricks(secretary, table, tricks)

    await secretary.press("begin")
    await ola.reads(".placard h1", "drive.table", n=3)
    await ola.reads(".placard", "drive.trumps", suit="kiery")
    first = await play_round(ola, 1)
    await ola.reads(".interval", "drive.pair", one="1", other="2")  # who is still playing
    first_table = await seated_in_hall(wall, 1)

    piotr = await (await visit(PHONE)).open(link)
    await type_in(piotr, "name", "Piotr")
    await piotr.reads("p", "drive.wait.late", n=2)
    await type_in(piotr, "chat", "Sorry I’m late")
    await expect(secretary.find(".talk")).to_contain_text("Piotr Sorry I’m late")
    await expect(ola.find("#spoken")).to_contain_text("Piotr: Sorry I’m late")

    await secretary.press("pause")
    await hall_plays(1, 9, 4)
    await wall.reads(".tea", "drive.tea")
    await ola.reads(".interval", "drive.tea.now")
    await ola.press("ready")
    await secretary.press("next-round")

    # The winners have split, and the losers have stayed.
    await wall.reads("h1", "drive.round_of", n=2)
    assert not set(first_table[:2]) & set(await seated_in_hall(wall, 1))
    await ola.reads(".placard", "drive.trumps", suit="kara")
    hand = await ola.hand()  # unasked, once the placard has had its time
    await secretary.press("correct")
    await enter_tricks(secretary, 1, 8)
    for name, took in zip(first_table, [8, 8, 5, 5], strict=True):
        by_round[name][1] = took
    await ola.hears("drive.correction", round=1, number=1, was=9)

    await mortal.kill()
    await wall.reads("#trouble", "link.lost")
    await mortal.start()
    friend = await Entrant.entering(mortal, friend.code, "Zbyszek", like=friend)
    await friend.play()
    await ola.page.reload()
    assert await ola.hand() == hand
    for visitor in (secretary, wall):
        await expect(visitor.find("#trouble")).to_be_empty()

    second = await asyncio.gather(finish_deal(ola), finish_deal(piotr))
    await ola.press("ready")
    await piotr.press("ready")
    await hall_plays(2, 7, 0)
    third = await asyncio.gather(play_round(ola, 3), play_round(piotr, 3))
    olas, piotrs = [first, second[0], third[0]], [second[1], third[1]]
    await hall_plays(3, 13, 6)

    await wall.reads(".prizes", "drive.prize.lowest")
    await ola.press("result")
    await expect(ola.find(".on-screen .score-card td:last-child")).to_have_text(
        [*map(str, olas), str(sum(olas))]
    )
    await ola.reads("[data-show=corrections]", "drive.correction", round=1, number=1, was=9)
    await expect(secretary.find(".all-cards .score-card")).to_have_count(12)

    head, *rows = await saved_rows(secretary, ",")
    assert head == ["Place", "Name", "Where", "Tricks", "Round 1", "Round 2", "Round 3"]
    saved = {row[1]: [float(cell) for cell in row[3:] if cell] for row in rows}
    assert saved["Ola"] == [sum(olas), *olas]
    assert saved["Piotr"] == [sum(piotrs), *piotrs]
    for name, rounds in by_round.items():
        scores = [rounds.get(number, 6.5) for number in (1, 2, 3)]
        assert saved["'" + name if name[0] == "=" else name] == [sum(scores), *scores]
    polish = await saved_rows(ola, ";")
    assert [row[3].replace(",", ".") for row in polish[1:]] == [row[3] for row in rows]
    assert any(row[3].endswith(",5") for row in polish)

    # Next week.
    await secretary.press("run-drive")
    await expect(secretary.find("input[name=title]")).to_have_value("Harvest drive")


async def open_player(secretary, name):
    await secretary.touch(secretary.action("player").filter(has_text=name))


async def test_a_substitute_takes_the_chair_and_a_name_is_mended(at_the_desk):
    secretary, _ = await at_the_desk(FOUR, PHONE, "pl")
    await open_player(secretary, "Bert")
    await secretary.press("gone-home")
    await type_in(secretary, "substitute", "Edna")
    table = secretary.find("button[data-table='1']")
    await expect(table).to_contain_text("Edna")
    await expect(table).not_to_contain_text("Bert")

    await open_player(secretary, "Dot")
    await type_in(secretary, "rename", "Dorothy")
    await expect(table).to_contain_text("Dorothy")


async def test_a_double_tap_and_a_second_tab_enter_a_result_once(at_the_desk):
    secretary, raw = await at_the_desk([*FOUR, "Edna", "Fred", "Gwen", "Hal"], DESKTOP)
    tab = await secretary.another_tab()
    await secretary.page.bring_to_front()
    await secretary.touch(secretary.find("button[data-table='1']"))
    await secretary.find("[data-tricks='9']").dblclick()
    for desk in (secretary, tab):
        await expect(desk.find("button[data-table='1'] .pair b")).to_have_text(["9", "4"])
        await expect(desk.find("button[data-table='2'] .pair b")).to_have_count(0)
        await expect(desk.find("[data-show=corrections]")).to_have_count(0)
    await raw.until(lambda: raw.tournament["tables"][0]["tricks"], "the result")
    assert [table["tricks"] for table in raw.tournament["tables"]] == [[9], []]


async def test_back_closes_the_keypad_and_enters_nothing(at_the_desk):
    secretary, _ = await at_the_desk(FOUR, PHONE)
    await secretary.touch(secretary.find("button[data-table='1']"))
    await expect(secretary.find(".keypad")).to_be_visible()
    await secretary.page.go_back()
    await expect(secretary.find("dialog[open]")).to_have_count(0)
    await secretary.reads("button[data-table='1']", "drive.enter_tricks")


async def test_ending_early_warns_of_the_unfinished_round_and_keeps_the_last(at_the_desk):
    secretary, raw = await at_the_desk(FOUR, TABLET)
    await enter_tricks(secretary, 1, 9)
    await secretary.reads("h2", "drive.round_of", n=2)
    await secretary.press("end-drive")
    await secretary.reads("dialog p", "drive.end.void", n=2)
    await secretary.press("confirm")
    await secretary.reads(".prizes", "drive.prize.lowest")
    await raw.sees(phase="finished")
    _, *rows = await saved_rows(secretary, ",")
    assert [row[3] for row in rows] == ["9", "9", "4", "4"]


async def test_a_comma_line_in_the_name_field_is_read_as_a_list(at_the_desk):
    secretary, _ = await at_the_desk([], PHONE, begin=False)
    names = ["Margaret Whitfield", "Harold Finch", "Joan Pargeter"]
    await type_in(secretary, "hall-player", ", ".join(names))
    await secretary.press("add-list")
    await expect(secretary.find("[data-show=hall] li")).to_have_text(names)


async def test_a_list_that_is_too_long_is_refused_and_stays_in_the_field(at_the_desk):
    secretary, _ = await at_the_desk([], DESKTOP, begin=False)
    await secretary.press("paste-list")
    pasted = "Margaret Whitfield, " * 4000
    await secretary.find("textarea").fill(pasted)
    await secretary.press("read-list")
    await secretary.reads("dialog", "drive.list.too_long")
    await expect(secretary.find("textarea")).to_have_value(pasted)
