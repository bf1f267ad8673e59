import time
from types import SimpleNamespace

import pytest
import segno

from whist_server.clock import Clock
from whist_server.config import Config
from whist_server.session.invites import SiteUrls, invite
from whist_server.session.limits import Address

LAN, PUBLIC = "http://192.168.1.5:8000/", "https://example.org/whist"


@pytest.mark.parametrize(
    ("seen_as", "addresses", "url", "reach"),
    [
        ("http://127.0.0.1:8000/", SiteUrls(), "http://127.0.0.1:8000/t/X", "machine"),
        ("http://localhost:8000/", SiteUrls(network=LAN), LAN + "t/X", "network"),
        ("http://laptop.local/", SiteUrls(network=LAN), "http://laptop.local/t/X", "network"),
        ("http://[::1]:8000/", SiteUrls(PUBLIC, LAN), PUBLIC + "/t/X", "anywhere"),
        (PUBLIC + "/", SiteUrls(), PUBLIC + "/t/X", "anywhere"),
    ],
)
def test_the_link_reaches_as_far_as_it_can_and_says_how_far(seen_as, addresses, url, reach):
    caller = SimpleNamespace(address=Address(Config(), Clock(time.time)))
    made = invite(caller, "t/X", seen_as, addresses)
    assert (made.url, made.reach) == (url, reach)
    expected = segno.make_qr(url, error="m", mask=2).matrix
    assert [bytearray(map(int, row)) for row in made.qr] == list(expected)
