"""The cards' faces, the cameos and the sounds."""

import base64

import pytest
from playwright.async_api import expect

from tests.browser.visitor import DESKTOP, MODULE, WEB, in_browser

pytestmark = in_browser


async def lay_out(visitor, cards, width):
    """Puts cards of this width on the page, in place of all else."""
    await visitor.find(".figure").first.wait_for(state="attached")
    await visitor.page.evaluate(
        f"""async ([cards, width]) => {{
            const module = {MODULE};
            const {{ h }} = await module("lib/dom.js");
            const {{ show }} = await module("lib/stage.js");
            const {{ cardImage }} = await module("parts/cards/face.js");
            const one = (card) => cardImage(card, {{ id: "c" + card, vars: {{ card: width }} }});
            show(() => ({{ title: () => "", view: () => h("main", null, cards.map(one)) }}));
        }}""",
        [cards, f"{width}px"],
    )


async def test_a_large_card_has_its_number_of_pips_and_two_indices(visit, server):
    ala = await (await visit(DESKTOP, "pl")).open(server.http)
    await lay_out(ala, [rank + "H" for rank in "A23456789TQ"], 80)
    for number, rank in enumerate("A23456789T", 1):
        await expect(ala.find(f"#c{rank}H .picture path:visible")).to_have_count(number)
    await expect(ala.find("#cQH text:visible")).to_have_text(["D", "D"])
    await expect(ala.find("#cQH .figure")).to_be_visible()


@pytest.mark.parametrize(("width", "prefs"), [(79, None), (140, {"easyRead": True})])
async def test_small_and_easy_cards_have_one_index_and_one_pip(visit, server, width, prefs):
    ala = await (await visit(DESKTOP, prefs=prefs)).open(server.http)
    await lay_out(ala, ["8S"], width)
    await expect(ala.find("#c8S .picture path:visible")).to_have_count(1)
    await expect(ala.find("#c8S text:visible")).to_have_text(["8"])


async def test_black_cards_stay_black_on_white_under_forced_dark_mode(visit, server):
    ala = await (await visit(DESKTOP, prefs={"theme": "light"}, painted=True)).open(server.http)
    await lay_out(ala, ["AC"], 100)
    tools = await ala.page.context.new_cdp_session(ala.page)
    await tools.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    shot = base64.b64encode(await ala.find("#cAC").screenshot()).decode()
    paper, pip = await ala.page.evaluate(
        """async (shot) => {
            const image = Object.assign(new Image(), { src: "data:image/png;base64," + shot });
            await image.decode();
            const canvas = new OffscreenCanvas(100, 140).getContext("2d");
            canvas.drawImage(image, 0, 0);
            return [[70, 20], [50, 56]].map(([x, y]) => canvas.getImageData(x, y, 1, 1).data[1]);
        }""",
        shot,
    )
    assert paper > 220
    assert pip < 50


async def test_the_cards_can_be_played_if_the_figures_never_come(visit, server):
    ala = await visit(DESKTOP)
    await ala.page.route("**/figures-*.js", lambda route: route.abort())
    await ala.open(f"{server.http}/?pace=instant")
    await ala.press("play-now")
    await ala.play()
    await expect(ala.find(".figure")).to_have_count(0)


async def test_every_sound_is_heard_and_none_is_clipped_or_long(visit, server):
    ala = await (await visit()).open(server.http)
    sounds = await ala.page.evaluate(f"""async () => {{
        const {{ SOUNDS, play }} = await ({MODULE})("lib/sound.js");
        return Promise.all(Object.entries(SOUNDS).map(async ([name, bursts]) => {{
            const context = new OfflineAudioContext(1, 2 * 44100, 44100);
            play(context, bursts());
            const samples = (await context.startRendering()).getChannelData(0).map(Math.abs);
            return [name, samples.reduce((a, b) => Math.max(a, b)), samples.at(-1)];
        }}));
    }}""")
    assert len(sounds) == 11
    for name, peak, last in sounds:
        assert 0.02 < peak < 1, name
        assert last == 0, name


async def test_the_preview_has_the_size_that_messengers_want():
    picture = (WEB / "preview.png").read_bytes()
    assert (int.from_bytes(picture[16:20]), int.from_bytes(picture[20:24])) == (1200, 630)
    assert len(picture) < 300_000
