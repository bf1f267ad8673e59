"""Remakes the picture that messengers show beside a link: `python -m scripts.preview`."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.async_api import async_playwright

from tests.browser.visitor import WEB, launch
from tests.harness.servers import ServerHere

# Some messengers crop it to the middle square. It has one word, since it serves every language.
STYLE = """
body { margin: 0; height: 630px; overflow: hidden; background: #17623f; }
body::before { content: ""; position: fixed; inset: 22px; border: 7px double #d9b04f;
               border-radius: 22px; }
h1 { position: absolute; inset: 38px 0 auto; text-align: center; color: #f8f0dc;
     font: 700 92px/1.2 var(--serif); letter-spacing: .04em; }
.card { --card: 226px; position: absolute; left: 487px; top: 182px; transform-origin: 50% 300%;
        transform: rotate(calc((var(--n) - 1.5) * 11.5deg)); box-shadow: 0 0 0 2px #0006; }
.cameo { --cameo: 116px; position: absolute; }
.cameo:nth-of-type(-n + 2) { top: 60px; } .cameo:nth-of-type(n + 3) { bottom: 60px; }
.cameo:nth-of-type(odd) { left: 62px; }
.cameo:nth-of-type(even) { right: 62px; transform: scaleX(-1); }
.cameo:nth-of-type(2), .cameo:nth-of-type(3) { --side: #24467f; }
"""
DRAW = """async () => {
  const module = (path) => pageModules[path]();
  const { h, patch } = await module("lib/dom.js");
  const { cardImage } = await module("parts/cards/face.js");
  const { cameo } = await module("parts/cameo.js");
  patch(document.body, [
    h("h1", null, "Whist"),
    ["JD", "QC", "KH", "AS"].map((card, n) => cardImage(card, { vars: { n } })),
    ["Fogg", "Stuart", "Ralph", "Aouda"].map((name) => cameo({ kind: "bot", name })),
  ]);
}"""


async def main(folder: Path) -> None:
    server = await ServerHere(folder / "tables.db").start()
    async with async_playwright() as playwright:
        browser = await launch(playwright)
        page = await browser.new_page(viewport={"width": 1200, "height": 630}, bypass_csp=True)
        await page.goto(server.http)
        await page.locator(".figure").first.wait_for(state="attached")
        await page.add_style_tag(content=STYLE)
        await page.evaluate(DRAW)
        await page.screenshot(path=WEB / "preview.png")
    await server.stop()


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch)))
