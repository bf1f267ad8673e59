"""The score in words, the sheet, and an evening of several rubbers."""

import pytest
from playwright.async_api import expect

from tests.browser.visitor import PHONE, in_browser
from tests.harness.deals import a_suit_each

pytestmark = in_browser


def pair(ns, ew):
    return {"NS": ns, "EW": ew}


def line(tricks, held, honour_points=(0, 0), void=None):
    return {
        "tricks": pair(*tricks),
        "trick_points": pair(*(max(0, taken - 6) for taken in tricks)),
        "honours_held": pair(*held),
        "honour_points": pair(*honour_points),
        "honours_void": void,
    }


LINES = [
    line((7, 6), (2, 2)),
    line((2, 11), (3, 1), (2, 0)),
    line((5, 8), (4, 0), void="at_four"),
    line((9, 4), (1, 3), void="not_played"),
]
TOLD = {
    "en": [
        "We took 7 tricks, 1 over six: 1 point.",
        "Each side held two honours, so nobody scores for them.",
        "They took 11 tricks, 5 over six: 5 points.",
        "We held 3 honours: 2 points.",
        "They took 8 tricks, 2 over six: 2 points.",
        "We held 4 honours, but they don’t count for a side that began the deal on 4 points.",
        "We took 9 tricks, 3 over six: 3 points.",
        "They held 3 honours, but this table plays without honours.",
        "They win the rubber: double 2 + single 1 + 2 for the rubber − double 2 = 3 points.",
    ],
    "pl": [
        "Wzięliśmy 7 lew, czyli 1 ponad sześć: 1 punkt.",
        "Każda para miała po dwa honory, więc nikt ich nie liczy.",
        "Przeciwnicy wzięli 11 lew, czyli 5 ponad sześć: 5 punktów.",
        "Mieliśmy 3 honory: 2 punkty.",
        "Przeciwnicy wzięli 8 lew, czyli 2 ponad sześć: 2 punkty.",
        "Mieliśmy 4 honory, ale nie liczą się parze, która zaczęła rozdanie z 4 punktami.",
        "Wzięliśmy 9 lew, czyli 3 ponad sześć: 3 punkty.",
        "Przeciwnicy mieli 3 honory, ale przy tym stole gra się bez honorów.",
        "Przeciwnicy wygrywają robra: podwójna 2 + pojedyncza 1 + 2 za robra − podwójna 2"
        " = 3 punkty.",
    ],
}


async def test_each_kind_of_score_is_put_into_words(visit, server, language):
    ala = await (await visit(PHONE, language)).open(server.http)
    await expect(ala.action("play-now")).to_be_visible()
    told = await ala.page.evaluate(
        """async ([lines, table]) => {
            const { modules } = await import(document.querySelector("[type=module]").src);
            const words = await modules["model/score-words.js"]();
            const tell = (line) => [words.tricksText(line, "S"), words.honoursText(line, "S")];
            return [...lines.flatMap(tell), words.rubberText(table, "S")];
        }""",
        [LINES, {"rubber": {"side": "EW", "value": 3}, "games": pair([2], [2, 1])}],
    )
    assert [" ".join(sentence.split()) for sentence in told] == TOLD[language]


@pytest.fixture
def after_a_rubber(visit, server):
    """Ala and her partner Bob have just won two trebles."""

    async def play(device):
        host = await server.host(name="Ala", wait=True, deals=[a_suit_each(), a_suit_each("N")])
        bob = await server.join(host, "Bob")
        await host.do("start")
        for player in (host, bob):
            await player.play(2)
        await host.finished(2)
        return await (await visit(device)).take_over(server, host), bob

    return play


async def test_the_last_deal_and_the_sheet_show_their_arithmetic(after_a_rubber):
    ala, _ = await after_a_rubber(PHONE)
    await expect(ala.find(".sum")).to_have_text("3 treble + 3 treble + 2 for the rubber = 8 points")
    await ala.press("last-deal")
    await ala.reads(".reason", "void.out_by_tricks")
    await expect(ala.find(".taken .card")).to_have_count(13)
    await expect(ala.find(".taken [data-scores]")).to_have_count(7)
    await expect(ala.find(".honours .abridged")).to_have_text(["Bob"] * 4)
    await expect(ala.find(".honours .card").first).to_have_accessible_name("ace of spades")
    await ala.press("sheet")
    sheet = ala.find("dialog")
    await expect(sheet.locator("td.game")).to_have_text([ala.say("game.why.3")] * 2)
    await expect(sheet).to_contain_text("treble 3 + treble 3 + 2 for the rubber = 8 points")
    await expect(sheet.locator("[data-total] td")).to_have_text(["+8", "−8", "+8", "−8"])


async def test_a_newcomer_is_not_given_the_honours_of_the_bot_before_them(visit, server):
    host = await server.host(name="Ala", deals=[a_suit_each("N")])
    await host.play(1)
    await host.finished(1)
    ala = await (await visit()).take_over(server, host)
    await server.join(ala, "Bob", seat="N")
    await expect(ala.find(".seat[data-seat=N]")).to_contain_text("Bob")
    await expect(ala.find(".honours .abridged")).to_have_text(["Fogg"] * 4)


async def test_between_rubbers_totals_follow_people_to_their_new_seats(after_a_rubber, device):
    ala, bob = await after_a_rubber(device)
    await ala.press("seats")
    await ala.touch(ala.find("[data-seat=E] [data-action=change-seat]"))
    await expect(ala.find(".chair[data-seat=E]")).to_contain_text("Ala")
    await expect(ala.find("[data-show=games] b")).to_have_text(["2", "0"])

    await ala.press("menu", "players")
    await ala.find("dialog [data-seat=N] select").select_option("S")
    await bob.until(lambda: bob.seat == "S", "the move")
    await ala.press("close", "cut")
    await expect(ala.find(".chair .chip")).to_have_count(4)

    await bob.do("ready")
    await ala.next_deal()
    if device is PHONE:
        await ala.press("sheet")
    for name in ("Ala", "Bob"):
        await expect(ala.find("[data-total]").filter(has_text=name)).to_contain_text("+8")
