import asyncio
from ipaddress import ip_network

import pytest
from structlog.testing import capture_logs
from websockets.datastructures import Headers
from websockets.exceptions import InvalidStatus

from whist_server.net.trust import Trust


async def test_only_our_page_named_origins_and_programs_get_in(serve):
    flags = "--public-url https://whist.example/club --allow-origin http://friend.example:3000"
    server = await serve(*flags.split())
    for origin in (None, server.http, "https://whist.example", "http://friend.example:3000"):
        await (await server.guest(origin=origin)).do("ping")
    for origin in (
        "https://other.example",
        "null",
        "http://whist.example",
        "https://whist.example.other.example",
        "http://127.0.0.1:1",
        "http://friend.example",
        "http://[",
    ):
        with pytest.raises(InvalidStatus, match="403"):
            await server.guest(origin=origin)


@pytest.mark.parametrize(
    ("peer", "forwarded", "client"),
    [
        ("203.0.113.9", "198.51.100.1", "203.0.113.9"),  # not our proxy
        ("127.0.0.1", "198.51.100.1", "198.51.100.1"),
        ("127.0.0.1", "198.51.100.66, 198.51.100.1, 127.0.0.2", "198.51.100.1"),
        ("::ffff:127.0.0.1", "198.51.100.1:5000", "198.51.100.1"),
        ("127.0.0.1", "nonsense", "127.0.0.1"),
        ("127.0.0.1", "[2001:db8:1:2:3::4]:5000", "2001:db8:1:2::/64"),
    ],
)
def test_forwarding_headers_count_only_from_a_trusted_proxy(peer, forwarded, client):
    trust = Trust(proxies=[ip_network("127.0.0.0/8")])
    assert trust.client(peer, Headers({"X-Forwarded-For": forwarded})) == client


@pytest.mark.parametrize("trusted", [True, False])
async def test_limits_count_by_the_forwarded_address_only_when_the_host_says_so(serve, trusted):
    server = await serve(
        "--max-connections-per-address", "1", *["--trust-proxy", "127.0.0.1"] * trusted
    )
    await server.guest(additional_headers={"X-Forwarded-For": "198.51.100.1"})
    second = server.guest(additional_headers={"X-Forwarded-For": "198.51.100.2"})
    if trusted:
        await (await second).do("ping")
    else:
        with pytest.raises(InvalidStatus, match="429"):
            await second


async def test_on_loopback_only_our_own_names_are_answered(serve_here):
    server = await serve_here(public_url="https://club.example/whist")

    async def statuses(name, **more):
        headers = {"Host": name, "Origin": f"http://{name}", **more}
        upgrade = {"Upgrade": "websocket", "Sec-WebSocket-Version": "13"}
        upgrade |= {"Connection": "Upgrade", "Sec-WebSocket-Key": "A" * 22 + "=="}
        reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
        fields = "".join(f"{key}: {value}\r\n" for key, value in (headers | upgrade).items())
        writer.write(f"GET /ws HTTP/1.1\r\n{fields}\r\n".encode())
        found = [int((await reader.readline()).split()[1])]
        writer.close()
        for path, method in (("/", "GET"), ("/key", "POST"), ("/metrics", "GET")):
            found.append((await server.request(path, method, headers)).status)
        return found

    for ours in ("localhost:8000", "[::1]:8000", "whist.localhost", "CLUB.example"):
        assert await statuses(ours) == [101, 200, 204, 200], ours
    for foreign in ("other.example:8000", "localhost.other.example", "127.0.0.1.other.example"):
        assert await statuses(foreign) == [403] * 4, foreign
    assert await statuses("proxy.example", **{"X-Forwarded-For": "::1"}) == [101, 200, 204, 404]


@pytest.mark.parametrize(
    ("peer", "headers", "hidden"),
    [
        ("172.17.0.1", {"X-Forwarded-For": "198.51.100.1"}, True),
        ("127.0.0.1", {"Host": "club.example"}, True),
        ("10.0.0.9", {"X-Real-IP": "198.51.100.1"}, True),  # trusted, but by another header
        ("10.0.0.9", {"X-Forwarded-For": "198.51.100.1"}, False),
        ("203.0.113.9", {"X-Forwarded-For": "198.51.100.1"}, False),
        ("192.168.1.7", {"Host": "laptop.local"}, False),
        ("127.0.0.1", {"Host": "localhost:8000"}, False),
    ],
)
def test_a_proxy_is_plain_to_see_only_on_our_own_network(peer, headers, hidden):
    assert Trust(proxies=[ip_network("10.0.0.9")]).hides_client(peer, Headers(headers)) is hidden


async def test_behind_an_unnamed_proxy_a_removal_bars_nobody_else_and_one_warning_is_logged(
    serve_here,
):
    def at(address):
        return server.guest(additional_headers={"X-Forwarded-For": address})

    server = await serve_here(rate_limits=True)
    with capture_logs() as lines:
        host = await server.host(listed=True, wait=True)
        eve = await (await at("198.51.100.1")).enter("join", table=host.table, name="Eve")
        await host.do("remove", seat=eve.seat)
        await (await at("198.51.100.2")).enter("join", table=host.table, name="Ola")
    (warning,) = [line for line in lines if line["log_level"] == "warning"]
    assert "--trust-proxy" in warning["advice"]
