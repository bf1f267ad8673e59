"""Connections that drop, hang, double up or pass through a proxy."""

import asyncio
import json
from contextlib import asynccontextmanager

from playwright.async_api import expect

from tests.browser.relay import Relay
from tests.browser.visitor import DESKTOP, PLAYABLE, in_browser
from tests.harness.deals import a_deal
from tests.harness.servers import Reachable
from tests.harness.tools import free_port, tool
from tests.harness.waiting import eventually

pytestmark = in_browser


async def test_a_card_clicked_while_the_server_is_down_is_never_played(sit, own_server):
    server = await own_server()
    ala = await sit([a_deal(4, "W")], DESKTOP, at=server)
    await ala.my_turn()
    hand, card = await ala.hand(), await ala.find(PLAYABLE).first.get_attribute("data-card")
    await server.stop()
    await ala.reads("#trouble", "link.lost")
    await ala.card(card).click(force=True)
    await ala.reads(".prompt", "error.offline")

    await server.start()
    await ala.my_turn()
    await expect(ala.find("#trouble")).to_be_empty()
    await ala.press("hint")
    await expect(ala.find("[data-hinted]")).to_be_visible()
    assert await ala.hand() == hand
    await expect(ala.find(".trick .card")).to_have_count(2)
    await ala.play()


async def test_a_silent_loss_is_noticed_and_mends_itself(visit, server):
    async with Relay(server) as network:
        ala = await (await visit()).take_over(network, await server.host(deals=[a_deal()]))
        await ala.my_turn()
        network.go_quiet()
        await ala.reads("#trouble", "link.lost")
        await expect(ala.find(PLAYABLE)).to_have_count(0)
        network.come_back()
        await ala.play()


async def test_a_phone_that_wakes_with_a_half_open_socket_is_back_at_once(visit, server):
    ala = await visit()
    await ala.page.clock.install()
    async with Relay(server) as network:
        await ala.take_over(network, await server.host(deals=[a_deal()]))
        await ala.my_turn()
        # Asleep, no timer runs. From here the page gets only the time that the test gives it.
        now = await ala.page.evaluate("Date.now() / 1000")
        await ala.page.clock.pause_at(now + 60)
        await ala.page.reload()
        await ala.my_turn()
        network.go_quiet()
        await ala.page.clock.set_system_time(now + 60 + 90)
        network.come_back()
        await server.join(ala, "Bob")

        await ala.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        await ala.page.clock.run_for(1600)
        await expect(ala.find(".seat[data-seat=N]")).to_contain_text("Bob")
        await ala.play()


async def test_a_reload_works_while_the_old_socket_is_still_open(visit, server):
    async with Relay(server) as network:
        ala = await (await visit()).take_over(network, await server.host())
        network.go_quiet()
        network.come_back()
        await ala.page.reload()
        await ala.play()


async def test_two_tabs_share_a_seat_and_the_older_can_be_closed(sit, server):
    older = await sit([a_deal()], DESKTOP)
    newer = await older.another_tab()
    card = await older.play()
    await newer.my_turn()
    assert card not in await newer.hand()
    await older.page.close()
    await newer.play()
    assert (await server.watch(older)).status("S") == "present"


async def test_what_a_later_server_may_send_is_ignored(visit, server):
    def relay(page_side):
        def embellish(frame):
            messages = [{"type": "novelty"}, *json.loads(frame)]
            for message in messages:
                message["extra"] = True
                if message["type"] == "turn_up_taken":
                    message["type"] = "fanfare"
            page_side.send(json.dumps(messages))

        page_side.connect_to_server().on_message(embellish)

    ala = await visit()
    await ala.page.route_web_socket("**/ws", relay)
    await ala.take_over(server, await server.host(deals=[a_deal()]))
    for _ in range(2):
        await ala.play()
    # A miscounted `seq` would have fetched a snapshot, which says that the turn-up is taken.
    await expect(ala.find(".dealer .card")).to_be_visible()


@asynccontextmanager
async def nginx(folder, server, *, upgrade):
    """The server under /whist/ of a real nginx."""
    port = free_port()
    passing = "proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection upgrade;"
    scratch = "".join(
        f"{kind}_temp_path {folder}/{kind};"
        for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (folder / "nginx.conf").write_text(f"""
        daemon off; master_process off; pid {folder}/nginx.pid; events {{}}
        http {{
            access_log off; {scratch}
            server {{
                listen 127.0.0.1:{port};
                location /whist/ {{
                    proxy_pass {server.http}/;
                    proxy_http_version 1.1;
                    proxy_set_header Host $http_host;
                    {passing if upgrade else ""}
                }}
            }}
        }}""")
    command = tool("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"
    process = await asyncio.create_subprocess_exec(*command)
    try:
        await eventually((folder / "nginx.pid").exists, "nginx")
        yield f"{Reachable(port).http}/whist/"
    finally:
        process.terminate()
        await process.wait()


async def test_page_socket_and_invite_work_under_a_proxys_sub_path(visit, server, tmp_path):
    async with nginx(tmp_path, server, upgrade=True) as root:
        host = await (await visit(DESKTOP)).open(f"{root}?pace=instant")
        await host.press("play-now", "invite", "named")
        link = f"{root}t/{await host.at_table()}"
        await expect(host.find("input[name=link]")).to_have_value(link)

        friend = await (await visit()).open(link)
        await friend.press("join")
        await friend.hand()
        await friend.page.reload()
        await friend.hand()
        await friend.press("menu", "home")
        await expect(friend.page).to_have_url(root)


async def test_a_proxy_that_drops_the_upgrade_header_is_named(visit, server, tmp_path):
    async with nginx(tmp_path, server, upgrade=False) as root:
        ala = await (await visit()).open(root)
        await ala.press("play-now")
        await ala.reads("#trouble", "link.blocked")
