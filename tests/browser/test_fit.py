"""Every screen at every size, in every language, with Large and with a 24 px font."""

from itertools import product

import pytest
from playwright.async_api import expect

from tests.browser.fitting import FIND_FAULTS, SCREENS, Faults, walk
from tests.browser.visitor import DESKTOP, WEB, in_browser
from tests.harness.deals import a_deal

pytestmark = in_browser

LANGUAGES = sorted(folder.name for folder in (WEB / "lang").iterdir())
SIZES = [(320, 568), (360, 640), (640, 360), (768, 1024), (1280, 720), (1366, 650)]
LOOKS = {24: [True], 16: [True, False]}  # the browser's font, and Large on or off
# The page is laid out only while it is measured, without the cards' art.
SPARE_THE_BROWSER = """() => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(`
        body:not([data-measured]) { content-visibility: hidden }
        .picture, .cameo > *, .shower { display: none }`);
    document.adoptedStyleSheets.push(sheet);
}"""
# In these walks the last toast stays, to be measured at every size however slow the machine is.
AMONG_THE_SEATS = {"table", "between_deals", "games"}
KEEP_THE_TOAST = """new MutationObserver((changes) => {
    for (const { target, removedNodes } of changes)
        if (target.id === "toasts" && !target.firstChild) target.append(...removedNodes);
}).observe(document, { childList: true, subtree: true })"""


@pytest.mark.parametrize("screen", SCREENS)
async def test_no_text_overlaps_is_cut_or_leaves_the_screen(visit, server, screen):
    ala = await visit(DESKTOP, reduced_motion="reduce")
    if screen in AMONG_THE_SEATS:
        await ala.page.add_init_script(KEEP_THE_TOAST)
    devtools = await ala.page.context.new_cdp_session(ala.page)
    faults = Faults()

    async def measure(landmark):
        await ala.page.evaluate(SPARE_THE_BROWSER)
        for code, (width, height) in product(LANGUAGES, SIZES):
            size = {"width": width, "height": height}
            await ala.resize({"viewport": size})
            for font, looks in LOOKS.items():
                await devtools.send("Page.setFontSizes", {"fontSizes": {"standard": font}})
                await faults.look(ala, landmark, code, looks, size, font)
        await ala.page.evaluate("void document.adoptedStyleSheets.pop()")

    await walk(screen, ala, server, measure)
    faults.fail_if_any()


@pytest.mark.parametrize(
    ("style", "fault"),
    [
        ("margin-top: -1.2em", "overlaps"),
        ("width: 2em; overflow: hidden; white-space: nowrap", "is cut"),
        ("margin-left: 98vw; white-space: nowrap", "leaves the screen"),
        ("font-size: 9px", "is 9.0 px"),
    ],
)
async def test_the_check_finds_each_kind_of_fault(visit, server, style, fault):
    ala = await (await visit(DESKTOP)).open(server.http)
    await expect(ala.action("play-now")).to_be_visible()
    await ala.page.evaluate(
        """(style) => {
            for (const cssText of ["", style]) {
                const line = document.body.appendChild(document.createElement("p"));
                line.textContent = "Unbreakable";
                line.style.cssText = cssText;
            }
        }""",
        style,
    )
    found = await ala.page.evaluate(FIND_FAULTS, {"code": "en", "looks": [False]})
    assert any(what.startswith(f'"Unbreakable" {fault}') for what, _ in found)


async def test_the_check_finds_a_hidden_suit_and_a_card_on_a_seat(sit):
    ala = await sit([a_deal(4, "S")], DESKTOP, reduced_motion="reduce")
    await ala.my_turn()
    await ala.page.evaluate("""() => {
        document.querySelector(".trick").style.setProperty("--across", 0);
        document.querySelector(".seat[data-place=left]").style.left = "45%";
    }""")
    found = await ala.page.evaluate(FIND_FAULTS, {"code": "en", "looks": [False]})
    assert {"the suit of left .card is under right .card", "left .card lies on left .cameo"} <= {
        what for what, _ in found
    }
