"""`--share`, against stand-ins. PATH holds nothing else, so the real programs are never started."""

import asyncio
import json
import os
import shutil
import signal
import sys
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
import segno
from websockets.exceptions import InvalidStatus

from tests.harness.programs import running
from tests.harness.servers import WHIST, Reachable
from tests.harness.waiting import PATIENCE, eventually
from whist_server.cli.tunnel import cloudflare, runner
from whist_server.cli.tunnel.announcer import Announcer
from whist_server.cli.tunnel.tailscale import Tailscale
from whist_server.session.invites import SiteUrls

TUNNELS = ["cloudflare", "tailscale"]


class Shared:
    def __init__(self, serve, folder):
        self._serve, self.folder = serve, folder
        folder.mkdir()
        shutil.copy(Path(__file__).with_name("stand_in.py"), folder)
        for name in ("cloudflared", "tailscale"):
            source = Path(__file__).with_name(f"{name}.py").read_text()
            (folder / name).write_text(f"#!{sys.executable} -S\n{source}")
            (folder / name).chmod(0o755)
        (folder / "config.yml").write_text("ingress: [the user's own]")
        (folder / "runs").touch()
        self.fail("")
        self.settings = {"PATH": str(folder), "STAND_IN_FOLDER": str(folder)}
        self.settings |= {"TUNNEL_LOGLEVEL": "warn", "PYTHONUTF8": "1"}

    def fail(self, fault):
        (self.folder / "next").write_text(fault)
        (self.folder / "next").replace(self.folder / "fault")

    async def start(self, *flags):
        self.server = await self._serve("--share", *flags, env=os.environ | self.settings)
        self.said = self.server.welcome
        return self.server

    @property
    def runs(self):
        return [json.loads(line) for line in (self.folder / "runs").read_text().splitlines()]

    async def says(self, words, times=1):
        while self.said.count(words) < times:
            more = await asyncio.wait_for(self.server.process.stdout.read(65536), PATIENCE)
            assert more, self.said
            self.said += more.decode()

    async def edge(self, times=1):
        await self.says("Friends anywhere", times)
        edge = Reachable(self.runs[-1]["port"])
        edge.address = f"https://{self.runs[-1]['hostname']}"
        return edge


@pytest.fixture
def shared(serve, tmp_path):
    return Shared(serve, tmp_path / "bin")


@pytest.fixture
async def tunnel_here(shared, monkeypatch):
    """Runs a tunnel without a server, so that its half minutes needn't be waited for."""
    for name, value in shared.settings.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(runner, "_FIRST_PAUSE", 0.01)
    tasks = []

    def start(kind):
        program, said, urls = kind(), [], SiteUrls()
        program.longest_pause = 0.05
        screen = SimpleNamespace(write=said.append, encoding="ascii")
        announcer = Announcer(urls, screen, program.address_lasts)
        tasks.append(asyncio.create_task(runner.run_tunnel(program, "http://unused", announcer)))
        return SimpleNamespace(urls=urls, said=lambda words: "".join(said).count(words))

    yield start
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)


async def invite_link(host):
    return (await host.ask("invite", "invite", base="http://127.0.0.1:8000"))["url"]


def squares_in(text):
    """Of a QR code that is drawn in half blocks, with the light squares filled."""
    rows = [row for row in text.splitlines() if row.startswith(("█", "▀"))]
    halves = [[int(char not in lit) for char in row] for row in rows for lit in ("█▀", "█▄")]
    return [row[2:-2] for row in halves[2 : len(rows[0]) - 2]]


@pytest.mark.parametrize(
    ("tunnel", "next_time"), [("cloudflare", "add --tunnel tailscale"), ("tailscale", "the same")]
)
async def test_a_friend_comes_in_by_the_printed_link_while_the_host_plays_on_at_home(
    shared, tunnel, next_time
):
    server = await shared.start("--tunnel", tunnel)
    edge = await shared.edge()
    assert f"{edge.address}/ " in shared.said
    code = segno.make_qr(f"{edge.address}/", error="l", mask=2)
    assert squares_in(shared.said) == [list(row) for row in code.matrix]
    assert next_time in shared.said
    assert not shared.runs[0].get("has_ingress")

    host = await (await server.guest(origin=server.http)).enter("create", name="Ala")
    assert await invite_link(host) == f"{edge.address}/t/{host.table}"
    assert f"{edge.address}/static/".encode() in (await edge.request(f"/t/{host.table}")).body
    friend = await (await edge.guest(origin=edge.address)).enter("join", table=host.table, name="O")
    assert friend.seat == "N"
    await (await server.guest(origin=edge.address)).do("ping")
    with pytest.raises(InvalidStatus, match="403"):
        await edge.guest(origin="https://other-words.trycloudflare.com")
    assert [(await at.request("/metrics")).status for at in (server, edge)] == [200, 404]
    await edge.drop_guests()


@pytest.mark.parametrize("tunnel", TUNNELS)
async def test_only_the_tunnel_is_believed_about_a_visitors_address(shared, tunnel):
    server = await shared.start("--tunnel", tunnel, "--max-connections-per-address", "1")
    edge = await shared.edge()
    for at, header in ((edge, "X-Visitor"), (server, "X-Forwarded-For")):
        await at.guest(additional_headers={header: "198.51.100.7"})
    await edge.guest(additional_headers={"X-Visitor": "198.51.100.8"})
    for at in (edge, server):
        with pytest.raises(InvalidStatus, match="429"):
            await at.guest(additional_headers={"X-Forwarded-For": "198.51.100.9"})
    await edge.drop_guests()


async def test_a_tunnel_that_dies_is_started_again_and_the_host_is_told(shared):
    host = await (await shared.start()).host()
    old = await shared.edge()
    os.kill(shared.runs[0]["pid"], signal.SIGKILL)
    new = await shared.edge(times=2)
    assert "The address has changed" in shared.said
    assert (await invite_link(host)).startswith(new.address)
    with pytest.raises(InvalidStatus, match="403"):
        await shared.server.guest(origin=old.address)


async def test_without_a_network_play_goes_on_and_the_link_comes_when_it_can(shared):
    shared.fail("offline")
    host = await (await shared.start()).host()
    await shared.says("failed to request quick Tunnel")
    assert "\x1b" not in shared.said
    assert (await invite_link(host)).startswith("http://127.0.0.1")
    shared.fail("")
    edge = await shared.edge()
    assert (await invite_link(host)).startswith(edge.address)
    assert (shared.said.count("is down"), "has changed" in shared.said) == (1, False)


async def test_where_udp_is_blocked_cloudflares_address_waits_for_another_protocol(
    shared, tunnel_here, monkeypatch
):
    monkeypatch.setattr(cloudflare, "_TO_CONNECT", 2)
    shared.fail("no udp")
    tunnel = tunnel_here(cloudflare.Cloudflare)
    await eventually(lambda: tunnel.urls.public)
    assert (shared.runs[0]["protocol"], shared.runs[-1]["protocol"]) == ("auto", "http2")
    assert tunnel.said("no recent network activity")
    assert tunnel.said(".trycloudflare.com/ ") == tunnel.said(shared.runs[-1]["hostname"]) == 1


async def test_a_lost_connection_keeps_its_address_but_an_unauthorized_tunnel_is_replaced(
    shared, tunnel_here, monkeypatch
):
    monkeypatch.setattr(cloudflare, "_WHEN_UNAUTHORIZED", 0.3)
    tunnel = tunnel_here(cloudflare.Cloudflare)
    await eventually(lambda: tunnel.urls.public)
    first = tunnel.urls.public
    shared.fail("no route")
    await eventually(lambda: not tunnel.urls.public)
    shared.fail("")
    await eventually(lambda: tunnel.urls.public == first)

    shared.fail("unauthorized")
    await eventually(lambda: len(shared.runs) > 2)
    assert (tunnel.urls.public, tunnel.said("Unauthorized: Tunnel not found")) == (None, 1)
    shared.fail("")
    await eventually(lambda: tunnel.said("The address has changed"))


async def test_a_first_time_host_is_taken_through_what_tailscale_lacks(shared, tunnel_here):
    steps = {
        "no daemon": "Tailscale isn't running",
        "NeedsLogin": "sign in here: https://login.tailscale.com/a/1",
        "NeedsMachineAuth": "must approve this machine",
        "Stopped": "switched off",
        "Starting": "can't reach its service",
        "not operator": "--operator=$USER",
        "taken": "Something else is using",
        "shields": "Allow incoming connections",
        "strange": "tailscale last said: error getting serve config",
        "not allowed": "allow it here: https://login.tailscale.com/f/funnel?node=n1",
    }
    shared.fail("no daemon")
    tunnel = tunnel_here(Tailscale)
    for fault, words in steps.items():
        shared.fail(fault)
        await eventually(lambda words=words: tunnel.said(words), words)
        assert not tunnel.urls.public
    shared.fail("")
    await eventually(lambda: tunnel.urls.public == "https://laptop.tail1234.ts.net")
    assert {tunnel.said(words) for words in steps.values()} == {1}

    shared.fail("not the owner")  # it prints the link, and ends
    os.kill(shared.runs[0]["pid"], signal.SIGKILL)
    await eventually(lambda: tunnel.said(steps["not allowed"]) == 2)
    shared.fail("")
    await eventually(lambda: tunnel.said("back, at the same address"))


async def test_tailscales_address_is_offered_only_while_its_status_says_online(
    shared, tunnel_here, monkeypatch
):
    monkeypatch.setattr(Tailscale, "check_every", 0.05)
    shared.fail("no network")
    tunnel = tunnel_here(Tailscale)
    await eventually(lambda: tunnel.said("can't reach its service"))
    assert not tunnel.said("Friends anywhere")
    shared.fail("")
    await eventually(lambda: tunnel.urls.public)
    shared.fail("Stopped")
    await eventually(lambda: tunnel.said("switched off"))
    assert not tunnel.urls.public
    shared.fail("")
    await eventually(lambda: tunnel.said("back, at the same address"))
    shared.fail("no network")
    await eventually(lambda: not tunnel.urls.public)
    assert len(shared.runs) == 2  # a break in the network restarts nothing


def test_a_visitors_failed_request_says_nothing_of_cloudflares_tunnel(shared, monkeypatch):
    monkeypatch.setenv("PATH", str(shared.folder))
    program, address = cloudflare.Cloudflare(), "https://plain-words.trycloudflare.com"
    program.read(f"2026-01-01T00:00:00Z INF |  {address}  |")
    program.read("2026-01-01T00:00:00Z INF Registered tunnel connection connIndex=0")
    error = 'error="Incoming request ended abruptly: context canceled" connIndex=0'
    program.read(f"2026-01-01T00:00:00Z ERR Request failed {error} dest={address}/Unauthorized")
    assert program.address == address
    assert "dest=" not in program.last_words


async def test_a_tunnel_behind_a_launcher_script_ends_with_the_server(shared):
    """The Mac app's `tailscale` is such a script."""
    app = (shared.folder / "tailscale").rename(shared.folder / "app")
    (shared.folder / "tailscale").write_text(f'#!/bin/sh\n"{app}" "$@"\nexit\n')
    (shared.folder / "tailscale").chmod(0o755)
    server = await shared.start("--tunnel", "tailscale")
    edge = await shared.edge()
    tunnel = psutil.Process(shared.runs[0]["pid"])

    def has_ended():
        listening = (each.laddr.port for each in psutil.net_connections() if each.pid == tunnel.pid)
        return edge.port not in listening

    try:
        assert not has_ended()
        assert await server.stop() == 0
        await eventually(has_ended)
    finally:
        with suppress(psutil.NoSuchProcess):
            tunnel.kill()


@pytest.mark.parametrize(
    ("kind", "how"),
    [("cloudflare", signal.SIGTERM), ("cloudflare", signal.SIGHUP), ("tailscale", signal.SIGKILL)],
)
async def test_the_tunnel_ends_with_the_server(shared, kind, how):
    server = await shared.start("--tunnel", kind)
    await shared.edge()
    tunnel = psutil.Process(shared.runs[0]["pid"])
    assert await server.stop(how) == (-9 if how == signal.SIGKILL else 0)
    await eventually(lambda: not tunnel.is_running())


@pytest.mark.parametrize(
    ("flags", "says"),
    [
        ("--share", "pkg.cloudflare.com"),
        ("--share --tunnel tailscale", "tailscale.com/download"),
        ("--share --public-url https://x.test", "leave out"),
        ("--tunnel tailscale", "add --share"),
    ],
)
async def test_without_the_program_it_says_how_to_get_it(tmp_path, flags, says):
    command = (*WHIST, "serve", "--store", "t.db", *flags.split())
    async with running(*command, folder=tmp_path, PATH=str(tmp_path)) as program:
        code, out, err = await program.end()
    assert (code > 0, out, err.count("\n"), says in err) == (True, "", 1, True)
    assert not list(tmp_path.iterdir())
