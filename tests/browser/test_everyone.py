"""Languages, accessibility, privacy and weight."""

import json
import shutil
from urllib.parse import urljoin

import pytest
from playwright.async_api import expect

from tests.browser.visitor import DESKTOP, PHONE, WEB, build_page, in_browser, phrases
from tests.harness.deals import a_deal, a_suit_each
from tests.harness.tools import ROOT

pytestmark = in_browser


@pytest.mark.parametrize(
    ("locale", "query", "shown"),
    [
        ("pl-PL", "", "pl"),
        ("de-DE", "", "en"),
        ("pl-PL", "?lang=en", "en"),
        ("en", "?lang=pl", "pl"),
    ],
)
async def test_the_language_is_the_links_or_else_the_browsers(visit, server, locale, query, shown):
    ala = await (await visit(locale=locale)).open(f"{server.http}/{query}")
    await expect(ala.action("play-now")).to_have_text(phrases(shown)["play_now"])
    await expect(ala.find("html")).to_have_attribute("lang", shown)


async def test_the_language_can_be_changed_in_the_middle_of_a_deal(sit):
    ala = await sit([a_deal()])
    await ala.press("menu", "settings")
    await ala.pick("language", "pl")
    await expect(ala.find(".prompt")).to_have_text("Twoje wyjście")
    await ala.page.reload()
    await expect(ala.find(".prompt")).to_have_text("Twoje wyjście")


async def test_a_new_language_is_one_folder(visit, own_server, tmp_path, monkeypatch):
    shutil.copytree(WEB, tmp_path / "web")
    home = shutil.copytree(WEB / "lang/en", tmp_path / "web/lang/de") / "home.json"
    home.write_text(json.dumps(json.loads(home.read_text("utf-8")) | {"play_now": "Los"}))
    monkeypatch.setenv("WHIST_PAGE", build_page(tmp_path / "built", tmp_path / "web"))
    ala = await (await visit(locale="de-AT")).open((await own_server()).http)
    await expect(ala.action("play-now")).to_have_text("Los")
    await ala.press("settings")
    await expect(ala.page.get_by_role("radio", name="Deutsch")).to_be_checked()


async def test_every_plural_has_all_of_its_languages_forms(visit):
    page = (await visit()).page
    for file in (WEB / "lang").iterdir():
        forms = await page.evaluate(
            "code => new Intl.PluralRules(code).resolvedOptions().pluralCategories", file.stem
        )
        words = phrases(file.stem)
        plurals = [key for key, phrase in phrases("en").items() if isinstance(phrase, dict)]
        assert {key: set(words[key]) for key in plurals} == {key: set(forms) for key in plurals}


async def test_a_panel_gives_the_focus_back(sit):
    ala = await sit([a_deal()], DESKTOP)
    await ala.my_turn()
    keyboard = ala.page.keyboard
    await ala.action("menu").press("Enter")
    await ala.action("rules").press("Enter")
    await expect(ala.find("dialog h4")).to_have_count(5)
    await expect(ala.find("dialog h2")).to_be_focused()
    await keyboard.press("Escape")
    await expect(ala.action("menu")).to_be_focused()

    card = ala.find("[data-hand] button").nth(3)
    await card.press("h")
    await expect(ala.find("[data-hinted]")).to_have_accessible_name(ala.say("card.hinted"))
    await keyboard.press("s")
    await expect(ala.find("#spoken p").last).to_contain_text("Tricks: We 0, They 0.")
    await expect(card).to_be_focused()


@pytest.mark.parametrize(
    ("screen", "tongue", "scheme"),
    [(PHONE, "pl", "light"), (DESKTOP, "en", "dark")],
    ids=["phone-light", "desktop-dark"],
)
async def test_axe_finds_nothing_serious_on_any_screen(visit, server, screen, tongue, scheme):
    axe = ROOT / "node_modules/axe-core/axe.min.js"
    assert axe.exists(), "axe-core is missing: run `npm ci`"
    ala = await visit(screen, tongue, color_scheme=scheme, reduced_motion="reduce")
    await ala.page.add_init_script(path=axe)
    findings = []

    async def check(landmark, *actions):
        await ala.press(*actions)
        await expect(ala.find(landmark).first).to_be_visible()
        report = await ala.page.evaluate("axe.run({ resultTypes: ['violations'] })")
        findings.extend(
            (landmark, fault["id"], [node["html"][:120] for node in fault["nodes"]])
            for fault in report["violations"]
            if fault["impact"] in ("serious", "critical")
        )

    await ala.open(f"{server.http}/t/NOSUCHTABLE")
    await check(".notice")
    await check(".home-tiles", "home")
    await check(".door-lines", "people")
    await check("[name=code]", "enter-code")
    await check("[name=level]", "close", "choices")
    await check(".rules", "close", "rules")
    await check("[name=device-link]", "close", "devices")
    await check("[name=large]", "close", "settings")
    await ala.open(f"{server.http}/record")
    await check("[data-show=deals]")

    host = await server.host(wait=True, deals=[a_deal(4, "W"), a_suit_each(), a_suit_each()])
    await ala.open(f"{server.http}/t/{host.table}")
    await check(".seat-map")
    await check("[data-action=knock]", "have-seat")
    await ala.take_over(server, host)
    bob = await server.join(ala, "Bob")
    await bob.play()
    await check(".interval")
    await check(".reach", "invite")
    await check(".menu", "close", "menu")
    await check("dialog .talk", "chat")
    await check("[name=locked]", "close", "menu", "players")
    await check("[data-action=confirm]", "remove")
    await ala.press("cancel", "start")
    await ala.my_turn()
    await check("[data-hinted]", "hint")
    await ala.rush()
    await check(".honours")
    await check(".recall", "last-trick")
    await check(".plot", "close", "review", "farForward", "analyse")
    await ala.press("close")
    for _ in range(2):
        await ala.next_deal()
        await ala.rush()
    await check("[data-total]", *(["sheet"] if screen is PHONE else []))
    assert findings == []


async def test_all_comes_from_our_own_server_under_a_strict_policy(visit, server):
    ala = await visit(PHONE, "pl")
    requests = []
    ala.page.on("request", lambda request: requests.append(request))
    await ala.open(f"{server.http}/?pace=instant")
    await ala.press("play-now")
    await ala.my_turn()

    assert all(request.url.startswith((server.http, "data:")) for request in requests)
    policy = await (await requests[0].response()).header_value("content-security-policy")
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


async def test_the_manifest_leads_home_and_its_icons_exist(sit, server):
    ala = await sit()
    address = await ala.find("link[rel=manifest]").evaluate("link => link.href")
    manifest = await (await ala.page.request.get(address)).json()
    assert urljoin(address, manifest["start_url"]) == f"{server.http}/"
    for icon in manifest["icons"]:
        reply = await ala.page.request.get(urljoin(address, icon["src"]))
        assert reply.headers["content-type"] == icon["type"]
