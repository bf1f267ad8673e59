"""A `Visitor` in WebKit or Firefox: as much of Playwright's page as the screens' walks use."""

import asyncio
import json
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace
from urllib.parse import urljoin

from selenium.common import exceptions

from tests.browser.visitor import DESKTOP, UNPAINTED, Visitor
from tests.harness.waiting import eventually

# The page has redrawn itself between finding an element and using it.
MOVED = (
    exceptions.StaleElementReferenceException,
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
)
NOTE_FAULTS = """() => {
    const note = (fault) => (sessionStorage.faults = `${sessionStorage.faults ?? ""}${fault}\\n`);
    addEventListener("error", ({ message }) => message && note(message));
    addEventListener("unhandledrejection", ({ reason }) => note(reason));
    addEventListener("securitypolicyviolation", ({ violatedDirective }) => note(violatedDirective));
}"""
PRESS = """([button]) => {
    if (!button || button.disabled) return false;
    button.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = button.getBoundingClientRect();
    if (!button.contains(document.elementFromPoint(x + width / 2, y + height / 2))) {
        return void button.scrollIntoView({ block: "center" });
    }
    button.focus();
    button.click();
    return true;
}"""
FORGET = """async () => {
    const { faults } = sessionStorage;
    localStorage.clear();
    sessionStorage.clear();
    await fetch("key", { method: "POST" });
    return faults;
}"""


class SeleniumVisitor(Visitor):
    @classmethod
    @asynccontextmanager
    async def at(cls, engine, server, painted=False):
        """Any script error fails the test. The browser is left as a new profile would be."""
        visitor = cls(Page(engine, painted), DESKTOP, "en")
        await visitor.resize(DESKTOP)
        try:
            yield visitor
        finally:
            await visitor.open(f"{server.http}/healthz")
            faults = await visitor.page.evaluate(FORGET)
        assert not faults

    async def _press_apart(self, name):
        """In one call, and with no wait between taps. Cards get the driver's own clicks."""
        await eventually(lambda: self.action(name).evaluate_all(PRESS), f"a press of {name}")

    async def remember(self, name, value):
        self.page.to_store[f"whist.{name}"] = json.dumps(value)


class Page:
    def __init__(self, engine, painted):
        self._on_arrival = [NOTE_FAULTS] if painted else [NOTE_FAULTS, UNPAINTED]
        self.engine, self.driver, self.to_store = engine, engine.driver, {}

    def on(self, event, handler):
        """Errors are noted in the page itself."""

    @property
    def url(self):
        return self.driver.current_url

    async def goto(self, address):
        if self.to_store and address.startswith("http"):
            await asyncio.to_thread(self.driver.get, urljoin(address, "/healthz"))
            await self.evaluate("(items) => void Object.assign(localStorage, items)", self.to_store)
            self.to_store = {}
        await self._arrive(self.driver.get, address)

    async def reload(self):
        await self._arrive(self.driver.refresh)

    async def _arrive(self, going, *where):
        await asyncio.to_thread(going, *where)
        for script in self._on_arrival:
            await self.evaluate(script)

    async def evaluate(self, script, argument=None):
        program = f"""const it = (\n{script.strip().removesuffix(";")}\n);
            return typeof it === "function" ? it(arguments[0]) : it;"""
        return await asyncio.to_thread(self.driver.execute_script, program, argument)

    async def wait_for_function(self, script, arg=None, polling=None):
        return Found(await eventually(lambda: self.evaluate(script, arg), script))

    async def set_viewport_size(self, size):
        await asyncio.to_thread(self.engine.resize, **size)
        wanted = f"innerWidth === {size['width']} && innerHeight === {size['height']}"
        await self.wait_for_function(wanted)

    def locator(self, selector):
        return Locator(self, selector)


@dataclass
class Found:
    value: object

    async def json_value(self):
        return self.value


@dataclass
class Locator:
    page: Page
    selector: str
    index: int = 0

    @property
    def first(self):
        return self

    @property
    def last(self):
        return replace(self, index=-1)

    def nth(self, index):
        return replace(self, index=index)

    async def evaluate_all(self, script):
        call = f"(selector) => ({script})([...document.querySelectorAll(selector)])"
        return await self.page.evaluate(call, self.selector)

    async def count(self):
        return await self.evaluate_all("(all) => all.length")

    async def wait_for(self, state="visible"):
        shown = "it?.getClientRects().length || it?.firstElementChild?.getClientRects().length"
        holds = {"visible": shown, "attached": "it", "detached": "!it"}
        script = f"(all) => [all.at({self.index})].some((it) => {holds[state]})"
        await eventually(lambda: self.evaluate_all(script), f"{self.selector} to be {state}")

    async def _use(self, act):
        """Returns what `act(element)` does, on the first element that stays for it."""

        async def attempt():
            await self.wait_for()
            with suppress(*MOVED):
                element = await self.evaluate_all(f"(all) => all.at({self.index})")
                return element and [await asyncio.to_thread(act, element)]

        return (await eventually(attempt, f"the use of {self.selector}"))[0]

    async def get_attribute(self, name):
        return await self._use(lambda element: element.get_dom_attribute(name))

    async def click(self):
        await self._use(lambda element: element.click())

    async def fill(self, text):
        script = """const [field, text] = arguments;
            field.focus();
            field.value = text;
            field.dispatchEvent(new Event("input", { bubbles: true }));"""
        await self._use(lambda field: self.page.driver.execute_script(script, field, text))
