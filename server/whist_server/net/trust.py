"""Which names are ours, whose page may connect, and which address a request comes from."""

import ipaddress
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urlsplit

from websockets.datastructures import Headers

Network = ipaddress.IPv4Network | ipaddress.IPv6Network
_Address = ipaddress.IPv4Address | ipaddress.IPv6Address
_DEFAULT_PORTS = {"http": 80, "https": 443}
FORWARDED_FOR = "X-Forwarded-For"
# A page can't put these on a WebSocket. It can on a fetch, which then gets only public files.
_PROXIES_HEADERS = (
    FORWARDED_FOR,
    "X-Forwarded-Host",
    "X-Forwarded-Proto",
    "X-Real-IP",
    "Forwarded",
)
_PRIVATE = [
    ipaddress.ip_network(network)
    for network in (
        *("127.0.0.0/8", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10"),
        *("::1", "fc00::/7"),
    )
]


@dataclass(frozen=True, slots=True)
class Trust:
    origins: Sequence[str] = ()
    """Besides our own page, as `origin_of` spells them."""
    proxies: Sequence[Network] = ()
    address_header: str = FORWARDED_FOR
    """Where those proxies give a visitor's address."""
    on_loopback: bool = False

    def allows_host(self, headers: Headers, public_url: str | None) -> bool:
        """Any site can point its own name at 127.0.0.1 (DNS rebinding), and so match its origin."""
        if not self.on_loopback or is_forwarded(headers):
            return True
        ours = {urlsplit(url).hostname for url in (*self.origins, public_url or "")}
        return all(_is_local(name) or name in ours for name in _host_names(headers))

    def allows_origin(self, headers: Headers, public_url: str | None) -> bool:
        if "Origin" not in headers:
            return True  # not a page
        return bool(own_origin(headers, public_url)) or _sent_origin(headers) in self.origins

    def is_proxy(self, peer: str) -> bool:
        address = _parse(peer)
        return address is not None and any(address in network for network in self.proxies)

    def client(self, peer: str, headers: Headers) -> str:
        """The last address before our own proxies: anything earlier could be made up."""
        hops = ",".join(headers.get_all(self.address_header)).split(",")
        while hops and self.is_proxy(peer) and _parse(hops[-1]):
            peer = hops.pop()
        return household(peer)

    def hides_client(self, peer: str, headers: Headers) -> bool:
        """Whether `client` plainly gives a proxy's address, which many visitors share."""
        if self.is_proxy(peer):
            named = _parse(",".join(headers.get_all(self.address_header)).rpartition(",")[2])
            return not named and _looks_proxied(peer, headers)
        # From the internet, a header is only a visitor's own claim.
        address = _parse(peer)
        nearby = address is not None and any(address in network for network in _PRIVATE)
        return nearby and _looks_proxied(peer, headers)


def is_forwarded(headers: Headers) -> bool:
    return any(name in headers for name in _PROXIES_HEADERS)


def is_loopback(host: str) -> bool:
    address = _parse(host)
    return address.is_loopback if address else host == "localhost"


def own_origin(headers: Headers, public_url: str | None) -> str | None:
    """The request's origin, if it comes from our own page."""
    origin = _sent_origin(headers)
    if origin is None:
        return None
    # Another site's page can't set these two, so they are the browser's or a proxy's.
    hosts = [*headers.get_all("Host"), *headers.get_all("X-Forwarded-Host")]
    scheme = origin.partition(":")[0]
    own = [f"{scheme}://{host.split(',')[0].strip()}" for host in hosts]
    return origin if origin in map(origin_of, [*own, public_url or ""]) else None


def household(peer: str) -> str:
    """What limits count by: an IPv4 address, or an IPv6 /64, since one home has all of that."""
    address = _parse(peer)
    if isinstance(address, ipaddress.IPv6Address):
        return str(ipaddress.IPv6Network((int(address), 64), strict=False))
    return str(address)


def origin_of(url: str) -> str | None:
    try:
        parts = urlsplit(url)
        port = parts.port or _DEFAULT_PORTS[parts.scheme]
    except (ValueError, KeyError):
        return None
    return f"{parts.scheme}://{parts.hostname}:{port}" if parts.hostname else None


def _looks_proxied(peer: str, headers: Headers) -> bool:
    public_name = not all(map(_is_local, _host_names(headers)))
    return is_forwarded(headers) or (is_loopback(peer) and public_name)


def _host_names(headers: Headers) -> list[str]:
    hosts = headers.get_all("Host")
    with suppress(ValueError):
        return [urlsplit(f"//{host}").hostname or host for host in hosts]
    return hosts


def _is_local(name: str) -> bool:
    """Whether no site on the internet can have this name."""
    return "." not in name or name.endswith(".localhost") or _parse(name) is not None


def _sent_origin(headers: Headers) -> str | None:
    sent = headers.get_all("Origin")
    return origin_of(sent[0]) if len(sent) == 1 else None


def _parse(text: str) -> _Address | None:
    text = text.strip()
    if text.startswith("["):  # some proxies add the port
        text = text[1:].partition("]")[0]
    elif text.count(":") == 1:
        text = text.partition(":")[0]
    try:
        address = ipaddress.ip_address(text)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
