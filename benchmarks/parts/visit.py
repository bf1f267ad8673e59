"""How long somebody on a slow phone link waits for their cards, in Chromium."""

from .. import machine
from ..load.crowd import PATIENCE
from ..load.slow_link import SlowLink
from ..measure import Sample
from ..plan import Plan
from ..servers import running

_PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
# In the page, so that the time is its own clock's, from the start of the navigation.
_VISITOR = """
window.dealt = new Promise((resolve) => {
  let tapped = 0;
  const look = () => {
    const button = document.querySelector('[data-action="play-now"]');
    if (button && !tapped) {
      tapped = performance.now();
      button.click();
    }
    if (document.querySelectorAll("[data-hand] [data-card]").length < 13) {
      requestAnimationFrame(look);
    } else {
      resolve([tapped, performance.now(), performance.getEntriesByType("resource").length]);
    }
  };
  requestAnimationFrame(look);
});
"""
_SETTLING_MS = 1000


async def visits(row: str, plan: Plan) -> Sample:
    """The later visit has the first one's cache and storage, and none of its connections."""
    from playwright.async_api import async_playwright  # no other part needs it

    chromium = machine.chromium()
    sample: Sample = {}
    async with running(row, plan) as server, async_playwright() as playwright:
        link = SlowLink(server.port, plan.round_trip_ms / 1000, plan.link_mbit * 1e6)
        browser = await playwright.chromium.launch(
            executable_path=chromium, args=machine.CHROMIUM_FLAGS
        )
        profile = await browser.new_context(**_PHONE)  # type: ignore[arg-type]
        await profile.add_init_script(_VISITOR)
        async with link.listening() as port:
            for visit in ("first", "later"):
                page, carried = await profile.new_page(), link.down.carried
                await page.wait_for_timeout(0 if plan.quick else _SETTLING_MS)
                await page.goto(f"http://127.0.0.1:{port}/", wait_until="commit")
                dealt = await page.wait_for_function("() => window.dealt", timeout=PATIENCE * 1000)
                tapped, held, files = await dealt.json_value()
                sample |= {f"{visit}_tap_s": tapped / 1000, f"{visit}_s": held / 1000}
                sample |= {f"{visit}_kb": (link.down.carried - carried) / 1000}
                sample.setdefault("files", files)
                await page.wait_for_timeout(0 if plan.quick else _SETTLING_MS)
                await page.close()
                await link.hang_up()
        await browser.close()
    return sample
