"""The addresses that a host is told to open and to share."""

import socket

from ..net.trust import is_loopback
from ..session.invites import SiteUrls
from .disk import in_container

PASSING_DISK = (
    "Every table, player and record WILL BE LOST when this container is replaced, because the "
    "store is on the container's own disk. Mount a lasting disk or a named volume, and keep the "
    "store on it. The image keeps its store in /data."
)


def network_url(host: str, port: int) -> str | None:
    """The server's address for others on the same network, if it listens there."""
    # Nobody outside can reach a container's own address.
    if is_loopback(host) or (_is_wildcard(host) and in_container()):
        return None
    address = _own_address() if _is_wildcard(host) else host
    return address and _url(address, port)


def own_url(host: str, port: int) -> str:
    return _url("127.0.0.1" if _is_wildcard(host) else host, port)


def welcome(
    host: str, port: int, addresses: SiteUrls, sharing: bool = False, passing_disk: bool = False
) -> str:
    """Where to play, how to let friends in, and how to stop."""
    if sharing:
        friends = "A link for friends anywhere is on its way."
    elif addresses.public:
        friends = f"Friends can use {addresses.public}/"
    elif is_loopback(host):
        friends = "To let friends in, add --share, or --host 0.0.0.0 for those on your network."
    elif not addresses.network and in_container():
        friends = "To invite friends, open the page by the address at which they can reach it."
    else:
        nearby = addresses.network or f"this machine's address, port {port}"
        friends = f"Friends on your network can use {nearby} (for those elsewhere, add --share)."
    stop = "To stop, press Ctrl-C. Your games will be here when you start again."
    if passing_disk:
        stop = f"To stop, press Ctrl-C.\n\n{'!' * 80}\nWARNING: {PASSING_DISK}\n{'!' * 80}"
    return f"Short Whist is open at {own_url(host, port)}\n{friends}\n{stop}\n"


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def _is_wildcard(host: str) -> bool:
    return host in ("", "0.0.0.0", "::")


def _own_address() -> str | None:
    """Asks the routing table which of our addresses faces outwards. Nothing is sent."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(("192.0.2.1", 9))  # reserved for examples, so never anybody's
            return str(probe.getsockname()[0])
    except OSError:
        return None
