"""The browser's link to its push service is played by the test. All the rest is real."""

import json

import pytest
from playwright.async_api import expect

from tests.browser.visitor import PHONE, PLAIN_HOST, in_browser
from tests.harness.push_service import push_fixture  # noqa: F401
from tests.harness.waiting import eventually

pytestmark = in_browser

SWITCH = "input[name=notify]"
_BROWSERS_PART = """{
    const get = () => localStorage.answer ?? "default";
    Object.defineProperty(Notification, "permission", { get });
    Notification.requestPermission = async () => (localStorage.answer = ANSWER);
    const unsubscribe = async () => delete localStorage.serverKey;
    const made = { ...JSON_, toJSON: () => JSON_, unsubscribe };
    PushManager.prototype.getSubscription = async () => (localStorage.serverKey ? made : null);
    PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
        localStorage.serverKey = applicationServerKey;
        return made;
    };
}"""
_HIDE = """() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def with_push(visit, push):
    async def arrive(language="en", answer="granted"):
        ala = await visit(PHONE, language, service_workers="allow")
        ala.phone = push.phone()
        script = _BROWSERS_PART.replace("JSON_", f"({json.dumps(ala.phone.subscription)})")
        await ala.page.add_init_script(script.replace("ANSWER", repr(answer)))
        return ala

    return arrive


async def enter_a_drive(server, ala, address=None):
    boss = await server.player()
    code = (await boss.ask("open_tournament", "tournament", format="drive", title="Środa"))["code"]
    await boss.do("enter", tournament=code, name="Ola")
    await ala.open(f"{address or server.http}/d/{code}")
    await ala.find("input[name=name]").fill("Ala")
    assert not await ala.find(SWITCH).count()
    await ala.press("join")
    await ala.find("[data-show=waiting]").wait_for()
    return boss, code


async def subscriptions_become(server, key, endpoints):
    async def are():
        guest = await server.player(key)
        guest.drop()
        return guest.me["subscriptions"] == endpoints

    await eventually(are)


async def test_a_hidden_page_is_called_and_a_tap_ends_it(own_server, push, with_push):
    server, ala = await own_server(sender=push.sender, call_after=0.05), await with_push("pl")
    boss, code = await enter_a_drive(server, ala)
    assert await ala.page.evaluate("Notification.permission") == "default"
    await ala.flip("notify")
    await ala.page.wait_for_function("() => localStorage['whist.push']")
    await ala.page.reload()
    await expect(ala.find(SWITCH)).to_be_checked()
    await ala.page.evaluate(_HIDE)
    await eventually(
        lambda: not any(log.is_looking for log in server.node.players.logs.awake.values())
    )
    await boss.do("begin")
    message = await ala.phone.told(1)
    assert ala.phone.posts[0].vapid[1] == await ala.page.evaluate("localStorage.serverKey")

    title, shown, opened = await ala.page.context.service_workers[0].evaluate(
        """async (data) => {
            const seen = [];
            const happen = (event) => new Promise((waitUntil) =>
                dispatchEvent(Object.assign(event, { waitUntil })));
            registration.showNotification = async (...what) => seen.push(...what);
            WindowClient.prototype.focus = async function () { seen.push(this.url); };
            await happen(new PushEvent("push", { data }));
            const notification = { ...seen[1], close() {} };
            await happen(Object.assign(new Event("notificationclick"), { notification }));
            return seen;
        }""",
        json.dumps(message),
    )
    assert (title, shown["body"]) == ("Środa", "Zaczęła się runda 1.")
    assert opened == f"{server.http}/d/{code}"
    assert (await server.request(shown["icon"].removeprefix(server.http))).status == 200

    await ala.press("menu", "settings")
    await ala.flip("notify")
    await subscriptions_become(server, await ala.key(), [])
    await ala.page.wait_for_function("() => !localStorage.serverKey")


async def test_it_outlasts_my_own_new_key_but_not_my_erasure(own_server, push, with_push):
    server, ala = await own_server(sender=push.sender), await with_push()
    club = await (await server.player()).ask("open_club", "club", title="Tuesdays", name="Ola")
    await ala.open(f"{server.http}/club/{club['code']}")
    await ala.find("input[name=name]").fill("Ala")
    assert not await ala.find(SWITCH).count()
    await ala.press("join-club")
    await ala.flip("notify")
    await ala.page.wait_for_function("() => localStorage['whist.push']")
    old = await ala.key()
    await ala.open(f"{server.http}/healthz")
    new = (await (other := await server.player(old)).ask("new_key", "me"))["key"]
    await ala.remember("key", new)
    await ala.open(server.http)
    await subscriptions_become(server, new, [ala.phone.endpoint])
    await other.do("erase")
    await ala.page.wait_for_function("() => !localStorage.serverKey && !localStorage['whist.push']")


async def test_there_is_no_switch_where_it_cannot_work(own_server, push, with_push, visit):
    server, ala = await own_server(sender=push.sender), await with_push(answer="denied")
    await enter_a_drive(server, ala)
    await ala.flip("notify")
    await ala.hears("notify.refused")
    await expect(ala.find(SWITCH)).to_have_count(0)
    await enter_a_drive(server, iza := await visit(), f"http://{PLAIN_HOST}:{server.port}")
    assert not await iza.find(SWITCH).count()
