import asyncio
import json
import socket

import pytest
from websockets.exceptions import InvalidStatus
from websockets.frames import Frame, Opcode

from tests.harness.waiting import PATIENCE, eventually
from whist_server.net import websocket


def dropped(cause):
    return f'dropped_connections_total{{cause="{cause}"}}'


async def test_a_frame_of_64_kib_is_read_and_a_longer_one_closes_with_1009(serve_here):
    guest = await (await serve_here()).guest()
    await guest.socket.send('{"type": "ping"}'.ljust(65536))
    await guest.until(lambda: guest.all("pong"))
    await guest.socket.send('{"type": "ping"}'.ljust(65537))
    await guest.socket.wait_closed()
    assert guest.socket.close_code == 1009


async def test_a_message_may_come_in_fragments_and_in_single_bytes(serve_here):
    guest = await (await serve_here()).guest()
    await guest.socket.send(['{"type": ', "", '"ping"}'])
    await guest.socket.send([b'{"type": ', b'"ping"}'])
    for byte in Frame(Opcode.TEXT, b'{"type": "ping"}').serialize(mask=True):
        guest.socket.transport.write(bytes([byte]))
        await asyncio.sleep(0.001)
    await guest.until(lambda: len(guest.log) == 3)
    assert [message["type"] for message in guest.log] == ["pong", "error", "pong"]


@pytest.mark.parametrize("pieces", [1, 2])
async def test_text_that_is_not_utf8_closes_with_1007(serve_here, pieces):
    guest = await (await serve_here()).guest()
    good, bad = '{"type": "ping", "x": "ż"}'.encode(), b'{"type": "ping", "x": "\xc5("}'
    for text in (good, bad):
        await guest.socket.send([text[:24], text[24:]] if pieces == 2 else text, text=True)
    await guest.socket.wait_closed()
    assert (guest.socket.close_code, len(guest.all("pong"))) == (1007, 1)


async def test_a_client_that_stops_reading_is_dropped_while_its_table_goes_on(serve_here):
    server = await serve_here()
    host = await server.host()
    small = socket.socket()
    small.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    small.connect(("127.0.0.1", server.port))
    deaf = await (await server.guest(sock=small)).enter("watch", table=host.table)
    deaf.socket.transport.pause_reading()
    for _ in range(200):
        for _ in range(100):
            await host.send("chat", text="🂡" * 300)
        await host.do("ready")
        if server.connections == 1:
            break
    assert await server.metric(dropped("not_reading")) == 1
    await host.play(1)
    await host.finished(1)


async def test_a_half_open_socket_is_found_by_pings_and_its_player_can_return(serve_here):
    server = await serve_here(ping_after=1)
    host = await server.host(wait=True)
    sleeper = await server.join(host)
    sleeper.socket.transport.pause_reading()
    await host.until(lambda: host.status("N") == "away")
    assert await server.metric(dropped("silent")) == 1
    assert (await server.resume(sleeper)).seat == "N"


async def test_a_connection_cannot_idle_unseated_or_dawdle_over_its_handshake(serve_here):
    server = await serve_here(unseated=1, handshake=1, ping_after=1)
    host, idler = await server.host(), await server.guest()
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(b"GET / HTTP/1.1\r\n")
    assert await asyncio.wait_for(reader.read(), PATIENCE) == b""
    writer.close()
    await idler.socket.wait_closed()
    assert "no table" in idler.socket.close_reason
    await host.do("ready")


async def test_a_request_head_without_end_is_refused(serve_here):
    server = await serve_here()
    headers = {f"X-{number}": "x" * 8000 for number in range(6)}
    assert (await server.request("/", headers=headers)).status == 431


async def test_a_full_server_refuses_at_once_and_has_room_again_when_one_goes(serve_here):
    server = await serve_here(max_connections=2)
    first, _ = await server.guest(), await server.guest()
    with pytest.raises(InvalidStatus, match="503") as caught:
        await server.guest()
    assert b"full" in caught.value.response.body
    assert (await server.request("/healthz")).status == 200
    first.drop()
    await eventually(lambda: server.connections == 1)
    await server.host()


async def test_one_address_cannot_hold_many_sockets_open_short_of_a_handshake(serve_here):
    server = await serve_here(rate_limits=True, max_connections_per_address=2, handshake=600)
    opened = [await asyncio.open_connection("127.0.0.1", server.port) for _ in range(80)]
    assert b" 429 " in await asyncio.wait_for(opened[-1][0].read(), PATIENCE)
    for _, writer in opened:
        writer.close()
    await eventually(lambda: not server.server.connections)
    await server.host()


async def test_a_frame_sent_before_the_handshakes_answer_is_not_lost(serve_here):
    server = await serve_here()
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    head = (
        "GET /ws HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        f"Sec-WebSocket-Key: {'A' * 22}==\r\nSec-WebSocket-Version: 13\r\n\r\n"
    )
    ping = Frame(Opcode.TEXT, json.dumps({"type": "ping"}).encode()).serialize(mask=True)
    writer.write(head.encode() + ping)
    answer = await asyncio.wait_for(reader.readuntil(b'"pong"'), PATIENCE)
    assert answer.startswith(b"HTTP/1.1 101")
    writer.close()


async def test_a_flood_of_frames_that_are_no_messages_is_cut_off(serve_here):
    server = await serve_here()
    guest = await server.guest()
    guest.socket.transport.write(Frame(Opcode.PONG, b"").serialize(mask=True) * 6000)
    await guest.socket.wait_closed()
    assert await server.metric(dropped("flood")) == 1


async def test_a_flood_waits_unparsed_and_its_sender_counts_until_it_is_dealt_with(serve_here):
    server = await serve_here(rate_limits=True)
    guest = await server.guest()
    (connection,) = server.server.connections
    guest.socket.transport.write(Frame(Opcode.TEXT, b"").serialize(mask=True) * 10_000)
    await guest.until(lambda: len(guest.log) >= 400)
    assert len(connection._session._inbox._frames) < 400
    guest.drop()
    await eventually(lambda: not server.connections)
    assert not server.server.connections


@pytest.mark.parametrize("dead", [True, False])
async def test_a_knock_finds_out_at_once_whether_the_seats_device_is_dead(
    serve_here, monkeypatch, dead
):
    monkeypatch.setattr(websocket, "_PROBE_SECONDS", 0.1 if dead else 600)
    server = await serve_here(ping_after=600)
    host = await server.host(wait=True)
    phone, laptop = await server.join(host), await server.guest()
    if dead:
        phone.socket.transport.pause_reading()
    await laptop.ask("knock", "knocking", table=host.table, seat="N")
    if dead:
        await host.until(lambda: host.status("N") == "away")
    else:
        assert await host.refusal("let_in", seat="N") == "not_allowed/not_your_knock"
        await eventually(lambda: not any(c._silent_checks for c in server.server.connections))
    await (host if dead else phone).do("let_in", seat="N")
    await laptop.until(lambda: laptop.snapshot)
    assert await server.metric(dropped("silent")) == dead
