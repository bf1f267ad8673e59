from ipaddress import ip_network

import pytest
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
