import json
import os
import pty
import signal
import subprocess

import pytest

from tests.harness.servers import WHIST, ServerProcess
from tests.harness.tabletop import cards_named
from tests.harness.waiting import eventually
from whist_server.cli.serve import serve as serve_command


def complaint(tmp_path, *flags):
    command = [*WHIST, "serve", "--port", "0", "--store", tmp_path / "t.db", *flags]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    assert done.returncode
    (line,) = (done.stdout + done.stderr).splitlines()
    return line


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--port seventy", "--port"),
        ("--port 70000", "--port"),
        ("--grace nan", "--grace"),
        ("--keep-days 0", "--keep-days"),
        ("--colour", "--colour"),
        ("--public-url example.org", "like https://"),
        ("--public-url http://x:y", "--public-url"),
        ("--trust-proxy everybody", "--trust-proxy"),
        ("--store postgres://somewhere", "redis://"),
        ("--store .", "can't open the store"),
        ("--host 127.0.0..1", "can't listen"),
    ],
)
def test_a_bad_flag_gives_one_clear_line(tmp_path, flags, words):
    assert words in complaint(tmp_path, *flags.split())


async def test_so_does_a_taken_port(serve, tmp_path):
    port = (await serve()).port
    assert f"port {port} is taken" in complaint(tmp_path, "--port", str(port))


def check_stopped_quietly(server):
    lines = [json.loads(line) for line in server.log.read_text().splitlines()]
    assert (lines[-1]["event"], {line["level"] for line in lines}) == ("stopped", {"info"})


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
async def test_a_signal_closes_cleanly_even_with_a_deaf_client_and_a_bot_thinking(serve, how):
    server = await serve()
    host = await server.host(level="expert")
    await host.play_until(4)
    (await server.watch(host)).socket.transport.pause_reading()
    await host.play()
    assert await server.stop(how) == 0
    await host.socket.wait_closed()
    assert host.socket.close_code in (1001, 1006)  # 1006 if its own card crossed the goodbye
    check_stopped_quietly(server)


async def test_a_second_signal_while_stopping_does_no_harm(serve):
    server = await serve()
    host = await server.host()
    (await server.watch(host)).socket.transport.pause_reading()  # so the goodbye takes its time
    server.process.send_signal(signal.SIGINT)
    assert await server.stop(signal.SIGTERM) == 0
    check_stopped_quietly(server)


async def test_flags_are_environment_variables_and_invites_use_the_public_url(serve):
    server = await serve(env=os.environ | {"WHIST_PUBLIC_URL": "https://example.org/whist/"})
    assert "https://example.org/whist/" in server.welcome
    host = await server.host()
    invite = await host.ask("invite", "invite", base=server.http)
    assert invite["url"] == f"https://example.org/whist/t/{host.table}"


async def test_no_token_or_card_is_logged_and_no_token_is_stored(serve):
    server = await serve()
    host = await server.host(name='"}\u2028{"event": "forged')
    await server.resume(host)
    await host.refusal("play", card=host.token)
    await host.play(1)
    await host.finished(1)
    await server.stop()
    assert {line["event"] for line in server.logged()} == {"serving", "entered", "stopped"}
    assert not cards_named(server.log.read_bytes())
    for file in server.store.parent.iterdir():
        assert host.token.encode() not in file.read_bytes()


async def test_on_a_terminal_the_log_is_for_reading(tmp_path):
    screen, terminal = pty.openpty()
    server = ServerProcess(tmp_path / "t.db", type(tmp_path)(os.ttyname(terminal)))
    await server.start()
    await server.stop()
    shown = os.read(screen, 4096).decode()
    for descriptor in (screen, terminal):
        os.close(descriptor)
    assert "serving" in shown
    assert "{" not in shown


async def test_open_shows_the_page_even_in_a_browser_that_holds_on(serve, tmp_path):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(
        f'#!/bin/sh\necho "$1" > {opened}\nwhile [ -e {opened} ]; do sleep 0.1; done'
    )
    browser.chmod(0o755)
    server = await serve("--open", env=os.environ | {"BROWSER": str(browser)})
    try:
        await eventually(lambda: opened.exists() and opened.read_text() == f"{server.http}/\n")
        await server.host()
    finally:
        opened.unlink(missing_ok=True)


async def test_a_log_on_a_full_disk_stops_no_table_and_its_lost_lines_are_counted(tmp_path):
    server = await ServerProcess(tmp_path / "t.db", type(tmp_path)("/dev/full")).start()
    try:
        host = await server.host()
        await host.play(1)
        await host.finished(1)
        assert await server.metric("lost_log_lines") == 2
    finally:
        assert await server.stop() == 0
        await server.drop_guests()


@pytest.mark.parametrize(
    ("flags", "ours", "port"), [([], "", 8080), ([], "9000", 9000), (["--port", "7"], "9000", 7)]
)
def test_a_platforms_port_comes_after_our_own(monkeypatch, flags, ours, port):
    monkeypatch.setenv("PORT", "8080")
    monkeypatch.setenv("WHIST_PORT", ours)
    assert serve_command.make_context("serve", list(flags)).params["port"] == port
