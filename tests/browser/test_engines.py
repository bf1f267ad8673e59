"""WebKit and Firefox: a deal, and every screen of the fit test, turning the screen on the way."""

from itertools import cycle

import pytest

from tests.browser import engines
from tests.browser.fitting import SCREENS, Faults, walk
from tests.browser.selenium_visitor import SeleniumVisitor
from tests.browser.visitor import DESKTOP, PHONE, PHONE_ON_SIDE, READY, TABLET, in_browser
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
