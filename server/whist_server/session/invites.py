"""The link that brings a friend to a table, and how far it reaches."""

import ipaddress
from dataclasses import dataclass
from urllib.parse import urlsplit

from whist_protocol.answers import Invite

from ..rates import TOO_FAST
from ..refusal import Refusal
from .caller import Caller

_COST = 5  # for drawing its QR code
_LOCAL_ENDINGS = (".local", ".lan", ".home", ".internal", ".home.arpa")


@dataclass(slots=True)
class SiteUrls:
    """Where this server can be reached. A tunnel changes it."""

    public: str | None = None
    """What the host named."""
    network: str | None = None
    """On the local network, if the server listens there."""


def invite(caller: Caller, path: str, seen_as: str, urls: SiteUrls) -> Invite:
    """`seen_as` is the home page's address for the one who invites."""
    import segno  # slow to import, and most tables never need it

    caller.address.questions.take(TOO_FAST, tokens=_COST)
    base = urls.public or seen_as
    if _reach(base) == "machine" and not urls.public:
        base = urls.network or base
    url = f"{base.rstrip('/')}/{path}"
    rows = segno.make_qr(url, error="m", mask=2).matrix  # trying all masks would take 20 ms
    return Invite(url, _reach(base), ["".join(map(str, row)) for row in rows])


def _reach(url: str) -> str:
    try:
        host = urlsplit(url).hostname or ""
    except ValueError:
        raise Refusal("bad_message", "`base` is not a web address.") from None
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        if host == "localhost" or host.endswith(".localhost"):
            return "machine"
        return "network" if "." not in host or host.endswith(_LOCAL_ENDINGS) else "anywhere"
    if address.is_loopback or address.is_unspecified:
        return "machine"
    return "anywhere" if address.is_global else "network"
