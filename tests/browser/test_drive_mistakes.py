"""Evenings that go off plan, from the pasted list to the printed result."""

from collections import Counter

from playwright.async_api import expect

from tests.browser.relay import Relay
from tests.browser.test_drive import enter_tricks, open_player, saved_rows, type_in
from tests.browser.visitor import DESKTOP, PHONE, TABLET, in_browser
from tests.harness.entrant import Entrant

pytestmark = in_browser

PASTED = """Whist Club
Guests:
Olive Grant <olive@example.org>, Gus Hart <gus@example.org>

Members:
1. Ann Lee 2. Bob Ray
Cy and Dot Fry
Edna May 01632 960123
Fred Kay, Hal Bell and Ivy Cole.
"""
HALL = ["Olive Grant", "Gus Hart", "Ann Lee", "Bob Ray", "Cy Fry", "Dot Fry", "Edna May"]
HALL += ["Fred Kay", "Hal Bell", "Ivy Cole"]


async def printed(visitor, selector):
    """The words that are on the paper."""
    await visitor.page.emulate_media(media="print")
    texts = await visitor.find(f"{selector}:visible").all_inner_texts()
    await visitor.page.emulate_media(media="screen")
    return [" ".join(text.split()) for text in texts]


async def test_an_evening_in_which_everything_goes_wrong_once(visit, server):
    async with Relay(server) as network:
        secretary = await (await visit(PHONE)).open(network.http)
        await secretary.press("run-drive")
        await secretary.find("select[name=rounds]").select_option("3")
        await secretary.press("save-drive", "paste-list")

        # The list has a title, headings, addresses, a telephone number and a couple.
        await secretary.find("textarea").fill(PASTED)
        await secretary.press("read-list")
        await expect(secretary.find("[data-doubt] bdi")).to_have_text(
            ["Whist Club", "Cy and Dot Fry"]
        )
        await secretary.find("[data-doubt=several] [data-action=edit]").press("Enter")
        await secretary.press("split")
        await secretary.find("[name=row]").first.fill("Cy Fry")
        await secretary.press("add-list")
        await expect(secretary.find("[data-show=hall] li")).to_have_text(HALL)
        link = f"{server.http}/d/{secretary.page.url.rpartition('/')[2]}"

        # Olive is on the list, and opens the link all the same.
        olive = await (await visit(PHONE, "pl")).open(link)
        await type_in(olive, "name", "olive")
        await olive.reads("h2", "drive.are_you", name="Olive Grant")
        await olive.press("thats-me")
        await secretary.press("yes-hall")
        await olive.reads("p", "drive.wait.hall")

        # A stranger is rude, and stays out.
        rude = await Entrant.entering(server, link.rpartition("/")[2], "Rude")
        await rude.tell("chat", text="Boo")
        await expect(olive.find(".talk")).to_contain_text("Boo")
        await secretary.press("mutes", "mute")
        await expect(secretary.find(".talk")).not_to_contain_text("Boo")
        await open_player(secretary, "Rude")
        await secretary.press("remove")
        await expect(olive.find(".talk")).not_to_contain_text("Boo")
        again = await rude.refusal("enter", tournament=rude.code, name="Rude", again=True)
        assert again == "not_allowed/removed"

        await secretary.press("begin")
        await secretary.reads("h2", "drive.round_of", n=1)
        await expect(secretary.find("[data-table='1']")).to_be_in_viewport()
        await olive.reads("p", "drive.directions", n=1)
        rounds = {}

        async def plays(number, *results):
            """What the cards said, by the names on the desk. Whoever is at no table sits out."""
            rounds[number] = {}
            for table, tricks in enumerate(results, 1):
                pairs = secretary.find(f"[data-table='{table}'] .pair > span")
                for pair, took in zip(
                    await pairs.all_inner_texts(), [tricks, 13 - tricks], strict=True
                ):
                    rounds[number] |= dict.fromkeys(pair.split(" and "), took)

        # The round's last table is mistyped. The room has not moved, so the same tap mends it.
        await plays(1, 9, 4)
        await enter_tricks(secretary, 1, 9)
        await enter_tricks(secretary, 2, 10)
        await secretary.action("next-round").wait_for()
        await secretary.press("pause")
        await enter_tricks(secretary, 2, 4)
        await olive.hears("drive.correction", round=1, number=2, was=10)

        # Gus is marked as gone by mistake.
        await open_player(secretary, "Gus Hart")
        await secretary.press("gone-home", "confirm")
        await secretary.reads(".last-act", "drive.act.go_home", name="Gus Hart")
        await secretary.press("undo")
        await secretary.reads(".last-act", "drive.undone")
        await secretary.press("next-round")
        await secretary.reads("h2", "drive.round_of", n=2)

        # Somebody really goes, as the next round is seated. One who sits out takes the chair.
        seated = secretary.find("[data-table='2'] .pair > span").first
        leaver = (await seated.inner_text()).split(" and ")[0]
        await open_player(secretary, leaver)
        await secretary.press("gone-home")
        await expect(secretary.action("taker")).to_have_count(2)
        await secretary.press("taker")
        await expect(seated).not_to_contain_text(leaver)

        # The signal goes, and the page is closed before it comes back.
        await plays(2, 6, 11)
        network.go_quiet()
        await enter_tricks(secretary, 1, 6)
        await secretary.page.evaluate("dispatchEvent(new Event('offline'))")
        await secretary.reads("[data-table='1']", "drive.waits")
        await enter_tricks(secretary, 2, 11)
        await secretary.reads("[data-show=unsent]", "drive.unsent", n=2)
        address = secretary.page.url
        await secretary.open("about:blank")
        network.come_back()
        await secretary.open(address)
        await secretary.press("next-round")
        await secretary.reads("h2", "drive.round_of", n=3)

        # A result is put on the wrong table and cleared, and the drive is ended too soon.
        await plays(3, 7, 2)
        await enter_tricks(secretary, 1, 2)
        await secretary.reads(".last-act", "drive.act.hall_result", round=3)
        await secretary.touch(secretary.find("button[data-table='1']"))
        await secretary.press("clear-result")
        await secretary.reads("[data-table='1']", "drive.enter_tricks")
        await secretary.press("end-drive", "confirm")
        await secretary.reads(".drive-result .last-act", "drive.act.end_drive")
        await secretary.press("undo")
        await secretary.reads("h2", "drive.round_of", n=3)
        await enter_tricks(secretary, 1, 7)
        await enter_tricks(secretary, 2, 2)

        totals = Counter()
        for number, played in rounds.items():
            present = [name for name in HALL if number == 1 or name != leaver]
            totals.update({name: played.get(name, 6.5) for name in present})
        assert sum(totals.values()) == 3 * 52 + 4 * 6.5
        rows = [
            f"{1 + sum(other > total for other in totals.values())} {name}"
            f"{' gone home' * (name == leaver)} {f'{total:g}'.replace('.5', '½')}"
            for name, total in totals.items()
        ]
        await expect(secretary.find(".all-cards .score-card")).to_have_count(len(HALL))
        assert sorted(await printed(secretary, ".drive-standings tbody tr")) == sorted(rows)
        today = await secretary.page.evaluate(
            "new Date().toLocaleDateString('en', {dateStyle: 'long'})"
        )
        assert await printed(secretary, "header > p") == [f"{today} · 3 rounds · 10 players"]
        assert len(await printed(secretary, "[data-show=corrections] li")) == 2
        await olive.reads(
            ".own-place", "drive.so_far", tricks=f"{totals['Olive Grant']:g}".replace(".5", "½")
        )

        await secretary.press("home")
        await secretary.reads("[data-action=my-drive]", "drive.result")


async def test_an_evening_on_paper_cards(visit, server):
    raw = await Entrant.opening(server, "drive", rounds=4, paper_cards=True, prizes_by_card=True)
    await raw.tell("add_hall_players", names=HALL[:5])
    secretary = await visit(TABLET, prefs={"language": "en"}, locale="de-DE")
    await secretary.remember("key", raw.key)
    await secretary.open(f"{server.http}/d/{raw.code}")
    await secretary.page.evaluate("window.print = () => {}; 0")
    await secretary.press("print-cards")
    await expect(secretary.find(".blank-card")).to_have_count(8)
    assert len(await printed(secretary, ".blank-card")) == 8
    assert await printed(secretary, ".paper") == []
    await expect(secretary.find(".blank-card").first.locator("td svg")).to_have_count(4)

    await secretary.press("begin")
    await secretary.flip("halves")
    cards = [("20", "10½"), ("11", "16,5"), ("15.5", "9"), ("6", "15.5"), ("12", "17")]
    await secretary.find("[name=total]").first.focus()
    for half in (half for card in cards for half in card):
        await secretary.page.keyboard.type(f"{half}\n")
    for index, way in enumerate(["up", "down", "down", "down", "up"]):
        await secretary.find("select[name=card]").nth(index).select_option(way)
    await secretary.reads("[data-show=sum]", "drive.sum.over", typed=133, by=3, expected=130)
    await secretary.press("finish")
    await secretary.reads("dialog p", "drive.sum.over", by=3)
    await secretary.press("confirm")
    await secretary.reads("[data-show=caution]", "drive.sum.over", by=3)

    await secretary.press("correct")
    await secretary.find("[name=total]").last.fill("14")
    await secretary.page.keyboard.press("Enter")
    await secretary.reads("[data-show=sum]", "drive.sum.right", typed=130)
    await secretary.press("close")
    assert await printed(secretary, "[data-prize=highest]") == [
        "Highest score Ann Lee 30½ tricks",
        "Highest score Bob Ray 27½ tricks",
    ]
    assert await printed(secretary, "[data-show=caution]") == []
    _, first, *_ = await saved_rows(secretary, ";")
    assert first == ["1", "Ann Lee", "In the hall", "30,5", "20", "10,5"]


async def test_the_halls_screen_has_whole_names_and_opens_the_places_on_page_one(visit, server):
    names = ["Christopher Richardson", "Christopher Richards-Montgomery", *HALL]
    raw = await Entrant.opening(server, "drive", rounds=1)
    await raw.tell("add_hall_players", names=names)
    await raw.tell("begin")
    wall = await visit(DESKTOP | {"viewport": {"width": 1920, "height": 1080}})
    await wall.page.clock.install()
    await wall.open(f"{server.http}/d/{raw.code}?view=hall")
    await raw.tell("hall_result", round=1, number=1, tricks=[9])
    await expect(wall.find(".leaders bdi").nth(1)).to_have_text(names[1])
    cut = "(all) => all.filter((name) => name.scrollWidth > name.clientWidth + 1).length"
    assert await wall.find("bdi").evaluate_all(cut) == 0
    await wall.page.clock.fast_forward(10_000)
    for number in (2, 3):
        await raw.tell("hall_result", round=1, number=number, tricks=[7])
    await wall.reads("[data-action=hold]", "drive.page", n=1, pages=2)
    assert await wall.find(".leaders bdi").first.inner_text() == names[0]
