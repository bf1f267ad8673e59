"""Remakes docs/screenshot.png and the page's PNG icon: `python -m scripts.screenshot`."""

import asyncio
import base64
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.async_api import async_playwright

from tests.browser.visitor import DESKTOP, PHONE, WEB, Visitor, launch
from tests.harness.deals import a_deal
from tests.harness.servers import ServerHere
from tests.harness.tools import ROOT

TRICKS_PLAYED = 2
PICTURE = ROOT / "docs/screenshot.png"


async def picture(browser, server, device, language, deal):
    """A few tricks into the third deal of a rubber."""
    name = {"en": "Ann", "pl": "Ala"}[language]
    host = await server.host(name=name, deals=[a_deal(2, "E"), a_deal(3, "S"), deal])
    await host.play(2)
    await host.finished(2)
    await host.do("ready")
    await host.play_until(4 * TRICKS_PLAYED)
    visitor = await Visitor.arrive(browser, device, language, reduced_motion="reduce")
    await visitor.take_over(server, host)
    await visitor.my_turn()
    if device is DESKTOP:
        await visitor.press("hint")
        await visitor.find("[data-hinted]").wait_for()
        await visitor.page.mouse.move(0, 0)
    return "data:image/png;base64," + base64.b64encode(await visitor.page.screenshot()).decode()


async def draw(browser, html, width, height, path):
    page = await browser.new_page(viewport={"width": width, "height": height})
    await page.set_content(f"<body style='margin: 0'>{html}")
    await page.screenshot(path=path, omit_background=True)


async def main(folder):
    server = await ServerHere(folder / "tables.db").start()
    async with async_playwright() as playwright:
        browser = await launch(playwright)
        desktop = await picture(browser, server, DESKTOP, "en", a_deal(4, "W"))
        phone = await picture(browser, server, PHONE, "pl", a_deal(11, "W"))
        frame = "border: 8px solid #222; border-radius: 20px; vertical-align: middle"
        both = " &emsp; ".join(f"<img src={shot} style='{frame}'>" for shot in (desktop, phone))
        await draw(browser, both, 1704, 736, PICTURE)
        with Image.open(PICTURE) as drawn:  # a palette makes it a fifth of the size
            drawn.quantize(256).save(PICTURE, optimize=True)
        # Square, since phones round an icon's corners themselves.
        icon = (WEB / "icon.svg").read_text().replace(' rx="12"', "")
        await draw(browser, icon, 192, 192, WEB / "icon.png")
    await server.drop_guests()
    await server.stop()


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch)))
