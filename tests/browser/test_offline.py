"""With no signal. Starting Pyodide costs seconds, so each test makes the most of a start."""

import asyncio
import shutil
import subprocess
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.async_api import expect

from tests.browser.visitor import DESKTOP, PHONE, PLAIN_HOST, PLAYABLE, READY, in_browser
from tests.harness.servers import WHIST

pytestmark = in_browser

KEPT = "[data-show=offline-ready]"
NO_SIGNAL = "[data-show=no-signal]"
NEEDS_A_SERVER = ", ".join(
    f"[data-action={name}]" for name in ("daily", "people", "devices", "invite", "analyse", "chat")
)
STARTING_MS = 120_000  # only ever reached on a machine that is short of cores
PIECES = """async () => (await (await caches.open(`whist pieces ${document.baseURI}`)).keys())
    .map(({ url }) => url)"""


async def arrive(visit, *args, **options):
    ala = await visit(*args, service_workers="allow", **options)
    ala.page.context.set_default_timeout(STARTING_MS)
    return ala


async def page_is_kept(ala):
    await ala.page.wait_for_function("() => navigator.serviceWorker.controller")


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def static_host(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=folder)) as host:
        threading.Thread(target=host.serve_forever, args=[0.01]).start()
        try:
            yield f"http://127.0.0.1:{host.server_port}"
        finally:
            host.shutdown()


async def test_a_rubber_is_played_with_the_server_stopped_and_later_is_in_the_record(
    visit, own_server, offline_files
):
    server, asked = await own_server(), []
    ala = await arrive(visit, PHONE, prefs={"level": "expert", "pace": "instant"})
    ala.page.context.on("request", lambda request: asked.append(request.url))
    await ala.open(server.http)
    await ala.press("play-now")
    at_the_server, hand = await ala.at_table(), await ala.hand()
    await page_is_kept(ala)
    assert not [url for url in asked if "/pieces/" in url]

    await ala.press("menu", "home", "learning", "offline", "keep-offline")
    await ala.find(KEPT).wait_for()
    await ala.press("home", "carry-on")
    await ala.at_table()
    await server.stop()
    await ala.press("play-offline")
    await ala.page.wait_for_url(lambda url: "/t/" in url and at_the_server not in url)
    await ala.find(PLAYABLE).first.wait_for()
    await ala.press("hint")
    await ala.play()
    await ala.my_turn()
    held, on_the_device = await ala.hand(), ala.page.url

    while not any("bytecode" in url for url in await ala.page.evaluate(PIECES)):
        await asyncio.sleep(0.2)  # so that the next start is from that
    await ala.page.reload()
    await ala.find(".board").wait_for()
    assert await ala.hand() == held
    assert not await ala.find(NEEDS_A_SERVER).count()
    deals = 0
    while deals == 0 or not await ala.find(".crest").count():
        if deals:
            await ala.next_deal()
        await ala.rush()
        deals += 1
    await ala.press("review")
    await ala.find(".review").wait_for()
    assert not await ala.find(NEEDS_A_SERVER).count()
    await ala.press("close", "menu", "home")
    await ala.find(NO_SIGNAL).wait_for()
    assert not await ala.find(NEEDS_A_SERVER).count()

    await server.start()  # the page notices by itself
    await ala.find("[data-action=daily]").wait_for()
    await expect(ala.action("carry-on-device")).to_have_attribute("href", on_the_device)
    await ala.press("record")
    rubbers = ala.find("[data-show=on-device] [data-against=normal] td")
    await expect(rubbers.last).to_contain_text("/1")
    await expect(rubbers.first).to_contain_text(f"/{deals}")
    await ala.reads(".past-deals", "record.on_device")
    await ala.open(f"{server.http}/t/{at_the_server}")
    assert await ala.hand() == hand
    assert all(
        url.removeprefix("blob:").startswith(server.http) for url in asked if "data:" not in url
    )


async def test_where_nothing_is_kept_the_page_still_opens_and_has_its_lessons(
    visit, own_server, monkeypatch, tmp_path
):
    monkeypatch.setenv("WHIST_OFFLINE", str(tmp_path))
    server, ala = await own_server(), await arrive(visit, DESKTOP, "pl")
    await ala.open(f"{server.http}/offline")
    await ala.reads(".paper", "offline.not_here")
    await page_is_kept(ala)
    await server.stop()
    await ala.open(server.http)
    await ala.reads(NO_SIGNAL, "signal.lessons")
    assert not await ala.find(f"{NEEDS_A_SERVER}, [data-action=play-now]").count()
    await ala.open(f"{server.http}/learn/next")
    await ala.find(".board").wait_for()


async def test_the_downloads_survive_a_break_and_an_upgrade_bring_expert_and_can_be_undone(
    visit, own_server, offline_files, fresh_build, monkeypatch, tmp_path
):
    server, console = await own_server(), []
    ala = await arrive(visit, prefs={"level": "expert", "pace": "fast"})
    ala.page.on("console", lambda message: console.append(message.text))
    await ala.open(f"http://{PLAIN_HOST}:{server.port}/offline")
    await ala.reads(".paper", "device.needs_https")

    fetched = []

    async def spoil_after_five(route):
        fetched.append(route.request.url)
        await (route.fulfill(body="spoiled") if 5 < len(fetched) <= 8 else route.continue_())

    await ala.page.context.route("**/pieces/*", spoil_after_five)
    await ala.open(f"{server.http}/offline")
    await ala.reads("[data-action=keep-offline]", "offline.game.keep")
    await ala.press("keep-offline")
    await ala.reads(".notice", "offline.broken")
    await ala.press("keep-offline")
    await ala.find(KEPT).wait_for()
    assert len(fetched) == len(set(fetched)) + 3
    before = set(await ala.page.evaluate(PIECES))

    # An upgrade changes the page, and our own Python.
    newer = shutil.copytree(fresh_build, tmp_path / "newer")
    words = newer / "words-en-later.json"
    words.write_text(words.read_text("utf-8").replace("The game is on", "Anew on"), "utf-8")
    monkeypatch.setenv("WHIST_PAGE", str(newer))
    monkeypatch.setattr("whist_server.offline.kit._NEEDS_A_HOST", ())
    await server.stop()
    await server.start()
    await ala.page.add_init_script(
        "navigator.serviceWorker.oncontrollerchange = () => (window.upgraded = true)"
    )
    await ala.page.reload()
    await expect(ala.find(KEPT)).to_contain_text("Anew")
    await ala.page.wait_for_function(
        "() => window.upgraded && navigator.serviceWorker.controller.state === 'activated'"
    )
    listing = await ala.page.evaluate("async () => (await caches.match('offline.json')).json()")
    files = listing["parts"]["game"]["files"].values()
    wanted = {f"{server.http}/{piece['url']}" for file in files for piece in file}
    after = set(await ala.page.evaluate(PIECES))
    assert after == wanted | {f"{server.http}/pieces/game.kept"} != before
    assert len(await ala.page.evaluate("caches.keys()")) == 2

    await ala.press("keep-search")
    await ala.find("[data-show=search-ready]").wait_for()
    await ala.open(f"{server.http}/?device=play")
    await ala.play(await ala.find(PLAYABLE).first.get_attribute("data-card"))
    await ala.find(PLAYABLE).first.wait_for()
    await ala.press("menu", "players")
    await expect(ala.find("input[name=table-level][data-value=expert]")).to_be_checked()
    assert not [line for line in console if "Traceback" in line]

    await ala.open(f"{server.http}/offline")
    await ala.press("remove-offline")
    await ala.action("keep-offline").wait_for()
    assert await ala.page.evaluate(PIECES) == []


async def test_the_static_site_plays_under_any_path_and_in_one_tab_at_a_time(
    visit, offline_files, tmp_path
):
    await asyncio.to_thread(subprocess.run, [*WHIST, "site", tmp_path / "my/whist"], check=True)
    ala = await arrive(visit, DESKTOP, prefs={"pace": "instant"})
    with static_host(tmp_path) as host:
        await ala.open(f"{host}/my/whist/")
        await ala.find("#offer progress").wait_for()
        assert not await ala.find(f"{NEEDS_A_SERVER}, {NO_SIGNAL}").count()
        await ala.press("play-now")
        await ala.rush()
        await ala.press("menu", "home", "record")
        await ala.find(".past-deals li").wait_for()

        await ala.press("home", "carry-on")
        await ala.find(READY).wait_for()
        other = await ala.another_tab()
        await ala.reads("#offer", "device.other_tab")
        await other.find(READY).wait_for()
