"""WebKit and Firefox: a deal, and every screen of the fit test, turning the screen on the way."""

import asyncio
from itertools import cycle

import pytest

from tests.browser import engines
from tests.browser.fitting import SCREENS, Faults, walk
from tests.browser.selenium_visitor import SeleniumVisitor
from tests.browser.visitor import DESKTOP, PHONE, PHONE_ON_SIDE, PLAYABLE, READY, TABLET, in_browser
from tests.harness.deals import a_deal

pytestmark = in_browser


@pytest.fixture(scope="module", params=["webkit", "firefox"])
def engine(request, tmp_path_factory):
    with getattr(engines, request.param)(tmp_path_factory.mktemp(request.param)) as started:
        yield started


@pytest.mark.parametrize("screen", SCREENS)
async def test_every_screen_fits_upright_and_turned(engine, server, screen):
    faults, larger = Faults(), cycle([TABLET, DESKTOP])
    async with SeleniumVisitor.at(engine, server) as ala:

        async def measure(landmark):
            for device in (PHONE, PHONE_ON_SIDE, next(larger)):
                await ala.resize(device)
                await faults.look(ala, landmark, "en", [False], device["viewport"])

        await walk(screen, ala, server, measure)
    faults.fail_if_any()


async def test_a_deal_is_played_and_each_turn_of_the_phone_brings_its_layout(engine, server):
    shapes = cycle([(PHONE_ON_SIDE, "side"), (PHONE, "phone"), (TABLET, "roomy"), (PHONE, "phone")])
    async with SeleniumVisitor.at(engine, server, painted=True) as ala:
        await ala.take_over(server, await server.host(deals=[a_deal()]))
        for trick, (device, shape) in zip(range(13), shapes, strict=False):
            await ala.my_turn()
            if trick < 5:
                await ala.resize(device)
                await ala.find(f".table[data-shape={shape}]").wait_for()
            await ala.play()
        await ala.find(READY).wait_for()
        tricks = "(all) => all.map((count) => Number(count.textContent))"
        assert sum(await ala.find("[data-show=tricks] b").evaluate_all(tricks)) == 13


async def test_the_game_is_kept_and_a_deal_is_played_with_the_server_stopped(
    engine, own_server, offline_files
):
    server = await own_server()
    async with SeleniumVisitor.at(engine, server) as ala:
        await ala.remember("prefs", {"pace": "instant"})
        await ala.open(f"{server.http}/offline")
        await ala.press("keep-offline")
        await ala.find("[data-show=offline-ready]").wait_for()
        await server.stop()
        try:
            await ala.open(server.http)
            await ala.find("[data-show=no-signal]").wait_for()
            await ala.press("play-now")
            while not await ala.find(READY).count():  # a start may outlast any wait's patience
                await ala.page.evaluate(
                    "(it) => void document.querySelector(it)?.click()", PLAYABLE
                )
                await asyncio.sleep(0.1)
        finally:
            await server.start()
        await ala.open(f"{server.http}/record")
        await ala.find("[data-show=on-device]").wait_for()
