"""The addresses that a host is told to open and to share."""

import ipaddress
import socket

from ..live.invites import Addresses


def network_url(host: str, port: int) -> str | None:
    """The server's address for others on the same network, if it listens there."""
    if _is_loopback(host):
        return None
    address = _own_address() if _is_wildcard(host) else host
    return address and _url(address, port)


def welcome(host: str, port: int, addresses: Addresses) -> str:
    lines = [
        f"Short Whist is open at {_url('127.0.0.1' if host in ('', '0.0.0.0') else host, port)}"
    ]
    if addresses.network:
        lines.append(f"Friends on the same network can use {addresses.network}")
    elif _is_loopback(host):
        lines.append("Only this machine can connect. For friends on your network: --host 0.0.0.0")
    else:
        lines.append(f"Friends on the same network can use this machine's address, port {port}.")
    if addresses.public:
        lines.append(f"Invite links use {addresses.public}/")
    return "\n".join(lines)


def _url(host: str, port: int) -> str:
    host = "::1" if host == "::" else host
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def _is_wildcard(host: str) -> bool:
    return host in ("", "0.0.0.0", "::")


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _own_address() -> str | None:
    """Asks the routing table which of our addresses faces outwards. Nothing is sent."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(("192.0.2.1", 9))  # reserved for examples, so never anybody's
            return str(probe.getsockname()[0])
    except OSError:
        return None
