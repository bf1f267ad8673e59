"""The walks through every screen, and the search for what does not fit there.

A screen joins with a file in `screens/` that has `async def walk(ala, server, check)`. It brings
the visitor to each of its states and calls `await check(selector, *actions)`, which presses the
actions, waits for the selector, and then resizes the page and changes its language in place.
A walk also runs in WebKit and Firefox, so it keeps to what `selenium_visitor.py` has.
"""

from collections import defaultdict
from importlib import import_module
from pathlib import Path

import pytest

HERE = Path(__file__).parent
FIND_FAULTS = (HERE / "fit.js").read_text("utf-8")
SCREENS = sorted(file.stem for file in (HERE / "screens").glob("*.py"))


async def walk(screen, ala, server, measure):
    async def check(landmark, *actions):
        await ala.press(*actions)
        await ala.find(landmark).first.wait_for()
        await measure(landmark)

    await import_module(f"tests.browser.screens.{screen}").walk(ala, server, check)


class Faults(defaultdict):
    """Each fault, with the conditions under which it showed."""

    def __init__(self):
        super().__init__(list)

    async def look(self, ala, landmark, code, looks, size, font=16):
        """`looks` says whether Large is on, for each look."""
        for fault, look in await ala.page.evaluate(FIND_FAULTS, {"code": code, "looks": looks}):
            where = f"{size['width']}x{size['height']} {font}px {code} {look}"
            self[f"{landmark}: {fault}"].append(where)

    def __str__(self):
        return "\n".join(f"{what} ({at[0]}, +{len(at) - 1})" for what, at in self.items())

    def fail_if_any(self):
        if self:
            pytest.fail(str(self), pytrace=False)
