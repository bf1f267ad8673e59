"""A person at the page: one browser profile, and what they do with it."""

import asyncio
import base64
import copy
import json
import math
import re
import subprocess
import time
from pathlib import Path
from uuid import uuid4

import pytest
from playwright.async_api import expect

import whist_client
from tests.harness.tools import ROOT, tool

WEB = Path(whist_client.__file__).parent / "web"
PATIENCE_MS = 30_000  # only ever reached by a test that fails

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
PHONE_ON_SIDE = PHONE | {"viewport": {"width": 640, "height": 360}}
TABLET = PHONE | {"viewport": {"width": 768, "height": 1024}}
DESKTOP = {"viewport": {"width": 1280, "height": 720}}

# To the browser this name is not its own machine, so it gets what any plain HTTP site gets.
PLAIN_HOST = "whist.test"
PASSING_HOST = "four-plain-words.trycloudflare.com"
PLAYABLE = "[data-hand] button:not([aria-disabled])"
DOUBLE_TAP_SECONDS, NEAR_PX = 0.55, 32
IN_THE_MENU = ("invite", "sheet", "chat", "last-trick", "new-game", "take-back")
DEEPER_IN_THE_MENU = {"home": "going", "new-game": "going", "leave": "going", "devices": "settings"}
BEHIND_A_DOOR = {
    **dict.fromkeys(("play-friends", "enter-code", "challenge", "run-drive"), "people"),
    **dict.fromkeys(("find-table", "open-table", "new-club"), "people"),
    **dict.fromkeys(("learn", "rules"), "learning"),
}
TERM = re.compile(r"\[([^]|]+)(?:\|(\w+))?]")
READY = "[data-action=ready]"

# A function, in the page, from the path of one of web/modules.js to that module.
MODULE = "(async (path) => pageModules[path]())"

# Painting without a GPU is most of a browser's work here. Layout, taps and focus need none, but
# axe does, to judge contrast.
UNPAINTED = """() => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("html, dialog, ::backdrop { opacity: 0 }");
    if (!window.axe) document.adoptedStyleSheets = [sheet];
}"""

# Its action, whether that is done only once, and whether a panel has come or gone since last asked.
BEFORE_A_TAP = """(target) => {
    target.scrollIntoViewIfNeeded();
    const changed = window.panelChanged ?? true;
    window.panelChanged = false;
    window.panelWatch ??= new MutationObserver(() => (window.panelChanged = true));
    const panel = document.getElementById("panel");
    if (panel) window.panelWatch.observe(panel, { attributes: true, childList: true });
    return [target.dataset.action ?? "", "once" in target.dataset, changed];
}"""

in_browser = pytest.mark.asyncio(loop_scope="session")
expect.set_options(timeout=PATIENCE_MS)


def build_page(folder, source=WEB):
    command = [tool("node"), ROOT / "scripts/build-page.js", folder, "--source", source]
    subprocess.run(command, check=True)
    return str(folder)


async def launch(playwright):
    ours = ", ".join(f"MAP {host} 127.0.0.1" for host in (PLAIN_HOST, PASSING_HOST))
    rules = f"{ours}, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    # The first three are address bar pop-ups, which double the cost of a profile. This list
    # replaces Playwright's own, from which the others come.
    needless = (
        "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,"
        "HttpsUpgrades,MediaRouter,OptimizationHints,PaintHolding,Translate"
    )
    # The shell is the same engine without a window's furniture, and a third quicker.
    program = tool("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return await playwright.chromium.launch(
        executable_path=program,
        args=[
            "--disable-gpu",
            "--no-proxy-server",
            f"--host-resolver-rules={rules}",
            f"--disable-features={needless}",
        ],
    )


def phrases(language):
    """As they are read, without the marks of their terms."""
    files = [file.read_text("utf-8") for file in sorted((WEB / "lang" / language).iterdir())]
    return {k: it for file in files for k, it in json.loads(TERM.sub(r"\1", file)).items()}


class Visitor:
    def __init__(self, page, device, language):
        self.page, self.faults = page, []
        self.by_touch = device.get("has_touch", False)
        self.words = phrases(language)
        page.on("pageerror", lambda error: self.faults.append(error.stack or error.message))
        page.on("console", self._note_policy_breach)
        self._pressed = None, None, 0

    @classmethod
    async def arrive(cls, browser, device=PHONE, language="en", prefs=None, **options):
        usual = {"locale": language, "service_workers": "block"}
        context = await browser.new_context(**{**usual, **device, **options})
        context.set_default_timeout(PATIENCE_MS)
        visitor = cls(await context.new_page(), device, language)
        if prefs:
            await visitor.remember("prefs", prefs)
        return visitor

    def _note_policy_breach(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    async def remember(self, name, value):
        """As if left by an earlier visit."""
        once = uuid4()
        await self.page.context.add_init_script(f"""
            if (location.host && !localStorage["given.{once}"]) {{
                localStorage["given.{once}"] = "yes";
                localStorage["whist.{name}"] = {json.dumps(json.dumps(value))};
            }}""")

    async def take_over(self, server, guest):
        """Opens the page in the seat of a raw client, which can ask for preset deals."""
        kept = {"code": guest.table, "token": guest.token, "seat": guest.seat, "stage": "playing"}
        await self.remember("seats", [kept])
        await self.page.goto(f"{server.http}/t/{guest.table}")
        await self.find(".board").wait_for()
        guest.drop()
        self.table = guest.table
        return self

    async def key(self):
        """The player's key, once the server has given one."""
        found = await self.page.wait_for_function("JSON.parse(localStorage['whist.key'] ?? 0)")
        return await found.json_value()

    async def open(self, address):
        await self.page.goto(address)
        return self

    async def join(self, server, host, name=None):
        """Follows the invite link and takes the seat that it offers."""
        await self.open(f"{server.http}/t/{host.table}")
        if name:
            await self.find("input[name=name]").fill(name)
        await self.press("join")
        await self.at_table()
        return self

    async def another_tab(self):
        tab = copy.copy(self)
        tab.page = await self.page.context.new_page()
        return await tab.open(self.page.url)

    def find(self, selector):
        return self.page.locator(selector)

    def action(self, name):
        """The button in the open panel if there is one, else the one on the screen."""
        return self.find(f":is(dialog[open], body:not(:has(dialog[open]))) [data-action={name}]")

    def card(self, card):
        return self.find(f"[data-hand] [data-card='{card}']")

    async def touch(self, target, **options):
        await (target.tap(**options) if self.by_touch else target.click(**options))

    async def press(self, *actions):
        """A tool for which the screen has no room is found in the menu."""
        for name in actions:
            if name in IN_THE_MENU:
                await self.find(".board").wait_for()
                if (
                    not await self.action(name).count()
                    and not await self.find("#panel[open]").count()
                ):
                    await self.press("menu")
            if name in DEEPER_IN_THE_MENU and await self.find("#panel .beyond").count():
                await self._open_deeper(name)
            if name in BEHIND_A_DOOR:
                door = BEHIND_A_DOOR[name]
                await self.find(f"[data-action={door}], [data-action={name}]").first.wait_for()
                if await self.action(door).count():
                    await self._press_apart(door)
            await self._press_apart(name)
            if name == "menu":  # or the next press may go for a tool that the menu then covers
                await self.find("#panel[open]").wait_for()

    async def _open_deeper(self, name):
        if not await self.action(name).count():
            await self._press_apart(DEEPER_IN_THE_MENU[name])

    async def _press_apart(self, name):
        await self.touch_apart(self.action(name).first)

    async def touch_apart(self, target):
        """The page drops a quick tap where the last one was, as the second half of a double tap."""
        await target.wait_for()
        name, once, panel_changed = await target.evaluate(BEFORE_A_TAP)
        box = await target.bounding_box()
        where = box and (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        last_name, last_where, last_at = self._pressed
        near = where and last_where and math.dist(where, last_where) < NEAR_PX
        if near and (name != last_name or once or panel_changed):
            await asyncio.sleep(last_at + DOUBLE_TAP_SECONDS - time.monotonic())
        await self.touch(target)
        self._pressed = name, where, time.monotonic()

    async def inside(self, module, script, argument=None):
        """Runs `script(module, argument)` in the page, on one of the page's own modules."""
        call = f"async (argument) => ({script})(await {MODULE}({module!r}), argument)"
        return await self.page.evaluate(call, argument)

    async def fetched(self, *files):
        """Waits for files that the page asks for by itself, by how their names begin."""
        await self.page.wait_for_function(
            """(files) => files.every((file) => performance
                .getEntriesByType("resource").some((it) => it.name.includes(`/${file}`)))""",
            arg=files,
        )
        # A file arrives before those that it imports.
        await self.page.evaluate(
            """(files) => Promise.all(performance.getEntriesByType("resource")
                .filter((it) => files.some((file) => it.name.includes(`/${file}`)))
                .map(async (it) => void (await import(it.name))))""",
            files,
        )

    async def greys(self, selector):
        """Its pixels as they are on the screen, from the darkest to the lightest, 0 to 255."""
        await self.page.evaluate("document.adoptedStyleSheets = []")
        picture = base64.b64encode(await self.find(selector).last.screenshot()).decode()
        greys = await self.page.evaluate(
            """async (picture) => {
                const image = new Image();
                image.src = `data:image/png;base64,${picture}`;
                await image.decode();
                const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
                canvas.filter = "grayscale(1)";
                canvas.drawImage(image, 0, 0);
                const { data } = canvas.getImageData(0, 0, image.width, image.height);
                return data.filter((_, n) => n % 28 === 0).join();
            }""",
            picture,
        )
        return sorted(map(int, greys.split(",")))

    async def resize(self, device):
        await self.page.set_viewport_size(device["viewport"])
        await self.page.evaluate("new Promise(requestAnimationFrame)")

    async def flip(self, name):
        await self.touch(self.find(f"input[name={name}]"))

    async def pick(self, name, value):
        await self.touch(self.find(f"input[name={name}][data-value={value}]"))

    async def at_table(self):
        """Waits until the page shows a table, and returns its code."""
        await self.find(".board").wait_for()
        self.table = re.search(r"/t/(\w+)", self.page.url)[1]
        return self.table

    async def hand(self):
        await self.find("[data-hand] button").first.wait_for()
        return await self.find("[data-hand] button").evaluate_all("b => b.map(c => c.dataset.card)")

    async def my_turn(self):
        await self.find(PLAYABLE).first.wait_for()

    async def play(self, card=None):
        card = card or await self.find(PLAYABLE).first.get_attribute("data-card")
        await self.touch(self.card(card))
        if self.by_touch:
            await self.touch(self.card(card))
        await self.card(card).wait_for(state="detached")
        return card

    async def play_out(self):
        """Plays the rest of the deal, card by card, as a person would."""
        while True:
            await self.find(f"{PLAYABLE}, {READY}").first.wait_for()
            if await self.find(READY).count():
                return
            await self.play()

    async def rush(self):
        """The same from inside the page, for tests that are about what comes after."""
        await self.page.wait_for_function(
            f"""() => {{
                document.querySelector("{PLAYABLE}")?.click();
                return Boolean(document.querySelector("{READY}"));
            }}""",
            polling=10,
        )

    async def next_deal(self):
        await self.press("ready")
        await self.find("[data-hand]").wait_for()

    def say(self, key, **gaps):
        """A phrase of the visitor's language. A gap that isn't given matches anything."""
        parts = re.split(r"\{(\w+)\}", self.words[key])
        parts[::2] = map(re.escape, parts[::2])
        parts[1::2] = (re.escape(str(gaps[gap])) if gap in gaps else ".+" for gap in parts[1::2])
        return re.compile("".join(parts))

    async def reads(self, selector, key, **gaps):
        await expect(
            self.find(selector).filter(has_text=self.say(key, **gaps)).first
        ).to_be_visible()

    async def hears(self, key, **gaps):
        """What screen readers are told, which includes every passing notice."""
        await expect(self.find("#spoken")).to_contain_text(self.say(key, **gaps))
