"""One of Cloudflare's quick tunnels, which needs no account and has a new address each time."""

import os
import re
from pathlib import Path
from typing import ClassVar

from .program import Program

# It logs the address in a box. Its errors name its own service's, which has a path.
_ADDRESS = re.compile(r"(https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com)(?:[\s|]|$)")
_CONNECTED = re.compile(r"Registered tunnel connection|Connection \S+ registered")
_LOST = re.compile(r"Unregistered tunnel connection|Connection terminated|Retrying connection")
# These lines repeat an address that a visitor chose, and say nothing of the tunnel.
_ABOUT_A_REQUEST = re.compile(r" (?:dest|originService)=")
_TROUBLE = re.compile(r" (?:ERR|FTL) |error=")
_TO_CONNECT = 30.0
# A restart would change the address, so a tunnel that has worked is given long to come back.
_TO_RECONNECT = 300.0
# A new tunnel may be unknown for a moment. One that Cloudflare has dropped is retried for ever.
_WHEN_UNAUTHORIZED = 10.0


class Cloudflare(Program):
    name = "cloudflared"
    how_to_install: ClassVar = {
        "darwin": "Install it with `brew install cloudflared`.",
        "win32": "Run `winget install --id Cloudflare.cloudflared`, and open a new terminal.",
        "linux": "Install it from Cloudflare's packages at https://pkg.cloudflare.com.",
        "": "Install it from https://github.com/cloudflare/cloudflared.",
    }
    address_lasts = False
    longest_pause = 60.0

    _protocol = "auto"
    _given: str | None = None
    _has_connected = _has_erred = False

    def start(self, target: str, folder: Path) -> list[str]:
        # Left alone, some versions insist on QUIC. `auto` falls back from it, but can take minutes.
        if self._given and not self._has_connected:
            self._protocol = "http2" if self._protocol == "auto" else "auto"
        protocol = os.environ.get("TUNNEL_TRANSPORT_PROTOCOL") or self._protocol
        self._given, self._has_connected, self._has_erred = None, False, False
        self.patience = _TO_CONNECT
        # In place of the user's own, whose ingress rules would come before --url.
        config = folder / "config.yml"
        config.write_text("no-autoupdate: true\n")
        flags = ["--config", str(config), "--no-autoupdate", "--protocol", protocol]
        return ["tunnel", *flags, "--url", target]

    def read(self, line: str) -> None:
        if _ABOUT_A_REQUEST.search(line):
            return
        if not self._given and (found := _ADDRESS.search(line)):
            self._given = found[1]
        if _CONNECTED.search(line):
            self.address, self.patience = self._given, _TO_RECONNECT
            self._has_connected, self._has_erred = True, False
        elif "Unauthorized" in line:
            self.address, self.patience = None, _WHEN_UNAUTHORIZED
        elif _LOST.search(line):
            self.address = None
        if _TROUBLE.search(line):
            self.last_words, self._has_erred = line, True
        elif not self._has_erred or " INF " not in line:
            self.last_words = line
