"""WebKit and Firefox as Debian builds them. Playwright can't drive those, so Selenium does."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from tests.harness.tools import tool

# Selenium would otherwise look for drivers on the internet, and report its use.
os.environ |= {"SE_OFFLINE": "true", "SE_AVOID_STATS": "true"}

# With its toolbar's padding, MiniBrowser can't be as narrow as a phone.
NARROW_TOOLBAR = "toolbar *, .horizontal > * { padding: 0; margin: 0; min-width: 0; border: 0 }"
QUIET_FIREFOX = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}


class Firefox:
    def __init__(self, driver):
        self.driver = driver

    def resize(self, width, height):
        size, window = {"width": width, "height": height}, self.driver.current_window_handle
        self.driver.browsing_context.set_viewport(context=window, viewport=size)


class WebKit:
    def __init__(self, driver, display):
        self.driver, self.display = driver, display
        self._frame = driver.execute_script(
            "return [outerWidth - innerWidth, outerHeight - innerHeight]"
        )

    def resize(self, width, height):
        self.driver.set_window_size(width + self._frame[0], height + self._frame[1])


@contextmanager
def firefox(folder):
    options = webdriver.FirefoxOptions()
    options.binary_location = tool("firefox-esr", "firefox")
    options.enable_bidi = True
    options.add_argument("--headless")
    for name, value in {**QUIET_FIREFOX, "ui.prefersReducedMotion": 1}.items():
        options.set_preference(name, value)
    service = webdriver.FirefoxService(tool("geckodriver"), env=os.environ | {"HOME": str(folder)})
    with webdriver.Firefox(options, service) as driver:
        yield Firefox(driver)


@contextmanager
def webkit(folder):
    (settings := folder / ".config/gtk-3.0").mkdir(parents=True)
    (settings / "gtk.css").write_text(NARROW_TOOLBAR)
    (settings / "settings.ini").write_text("[Settings]\ngtk-enable-animations=0\n")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    with _x_screen() as display:
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "DISPLAY": display,
            "LANG": "C.UTF-8",
            "NO_AT_BRIDGE": "1",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        service = WebKitService(tool("WebKitWebDriver"), env=environment)
        with webdriver.WebKitGTK(options, service) as driver:
            yield WebKit(driver, display)


@contextmanager
def _x_screen():
    command = [tool("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1200x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()
