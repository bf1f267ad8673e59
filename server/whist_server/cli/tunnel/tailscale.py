"""Tailscale Funnel, whose address stays from one start to the next."""

import asyncio
import json
import re
import subprocess
from pathlib import Path
from typing import Any, ClassVar

from .program import Program

_LINK = re.compile(r"https://[!-~]+")
_TO_CONNECT = 30.0
_STATUS_SECONDS = 5.0
_ALLOW = "Your Tailscale account doesn't allow Funnel yet. Its owner can allow it here: {}"
_NOT_RUNNING = (
    "Tailscale isn't running. Open the Tailscale app, or on Linux run "
    "`sudo systemctl start tailscaled`."
)
_OFFLINE = "Tailscale can't reach its service. Is this machine on the internet?"
_BY_STATE = {
    "Starting": _OFFLINE,
    "NeedsLogin": "You aren't signed in to Tailscale. Sign in from its app, or run `tailscale up`.",
    "Stopped": "Tailscale is switched off. Connect from its app, or run `tailscale up`.",
    "NeedsMachineAuth": (
        "The owner of your Tailscale account must approve this machine, at "
        "https://login.tailscale.com/admin/machines"
    ),
}
_BY_WORDS = {
    "access denied": (
        "Tailscale takes orders only from root. Run `sudo tailscale set --operator=$USER` once."
    ),
    "already exists": (
        "Something else is using this machine's Tailscale address. Stop any other `whist serve`, "
        "`tailscale funnel` or `tailscale serve`. `tailscale serve status` shows one that runs in "
        "the background, and `tailscale serve --https=443 off` ends that."
    ),
    "shields-up": "Turn on Allow incoming connections in Tailscale's settings.",
    "funnel not available": _ALLOW.format("https://tailscale.com/kb/1223/funnel"),
    "funnel is not enabled": _ALLOW.format("https://tailscale.com/kb/1223/funnel"),
}


class Tailscale(Program):
    name = "tailscale"
    how_to_install: ClassVar = {
        "darwin": (
            "Install it from https://tailscale.com/download, sign in, and add its command line "
            "(CLI integration) in the app's settings."
        ),
        "": "Install it from https://tailscale.com/download, sign in, and open a new terminal.",
    }
    address_lasts = True
    longest_pause = 5.0  # the host may be mending something, and a try asks only this machine
    check_every = 5.0

    _is_public = _was_online = False
    _given: str | None = None
    _advice: str | None = None

    def start(self, target: str, folder: Path) -> list[str]:
        self._is_public = self._was_online = False
        self._given, self._advice, self.patience = None, None, _TO_CONNECT
        return ["funnel", target]  # in the foreground, so that the funnel ends with it

    def read(self, line: str) -> None:
        self.last_words = line
        if line.startswith("Available on the internet"):
            self._is_public = True
        elif not _LINK.fullmatch(line):
            known = (advice for words, advice in _BY_WORDS.items() if words in line.lower())
            self._advice = next(known, self._advice)
        elif not self._is_public:  # it waits until Funnel has been allowed there
            self.request = self._advice = _ALLOW.format(line)
            self.patience = None
        elif not self._given:
            self._given, self.request, self._advice = line.rstrip("/"), None, None

    async def check(self) -> None:
        """The command prints its address with no network too, and is silent when switched off."""
        if not self._given or not (status := await asyncio.to_thread(self._status)):
            return
        online = bool((status.get("Self") or {}).get("Online"))
        if status.get("BackendState") != "Running":  # it may come back under another name
            self._given, self.address, self.request, self.patience = None, None, None, 0
        elif online:
            self.address, self.request = self._given, None
        elif not self._was_online:  # a moment's break is not worth telling
            self.address, self.request, self.patience = None, _OFFLINE, None
        self._was_online = online

    async def explain(self) -> str:
        status = await asyncio.to_thread(self._status)
        if status is None:
            return f"{_NOT_RUNNING}\n{await super().explain()}"
        advice = _BY_STATE.get(str(status.get("BackendState")))
        if advice and _LINK.fullmatch(link := str(status.get("AuthURL"))):
            return f"{advice} You can also sign in here: {link}"
        return advice or self._advice or await super().explain()

    def _status(self) -> dict[str, Any] | None:
        command = [self.path, "status", "--json"]
        try:
            said = subprocess.run(
                command, stdin=subprocess.DEVNULL, capture_output=True, timeout=_STATUS_SECONDS
            )
            return dict(json.loads(said.stdout))
        except (OSError, subprocess.TimeoutExpired, ValueError, TypeError):
            return None
