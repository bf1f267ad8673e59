"""Keeps invites, and the host, abreast of the tunnel's address."""

import io
import re

import structlog

from ...session.invites import SiteUrls
from ..outlet import Outlet

logger = structlog.get_logger()

_WHITE_ON_BLACK, _AS_BEFORE = "\x1b[97;40m", "\x1b[0m"
_LASTING = "The address will be the same next time."
_PASSING = (
    "The address lasts only until you stop. For one that stays, add --tunnel tailscale.\n"
    "Friends who save their private link, as the page offers, keep their seats and records."
)


class Announcer:
    def __init__(self, urls: SiteUrls, screen: Outlet, address_lasts: bool) -> None:
        self._urls, self._screen, self._address_lasts = urls, screen, address_lasts
        self._last_address: str | None = None
        self._said: set[str] = set()

    def up(self, address: str) -> None:
        if address == self._urls.public:
            return
        self._urls.public, last, self._last_address = address, self._last_address, address
        self._said.clear()
        if address == last:
            self._screen.write(f"The tunnel is back, at the same address: {address}/\n")
            return
        lines = [f"Friends anywhere can use {address}/ (it may take a moment to answer)."]
        if last:
            lines.insert(0, "The address has changed, and the old links are dead. Invite again.")
            lines.append("To keep their seats, friends paste their private link on the new page.")
        lines.append(_LASTING if self._address_lasts else _PASSING)
        self._screen.write("\n".join([*lines, *self._qr(address + "/"), ""]))

    def down(self, why: str) -> None:
        """Each reason is given once, however many tries it takes."""
        self._urls.public = None
        if not self._said:
            logger.warning("tunnel_closed")
            self._screen.write(
                "The tunnel is down, so friends elsewhere can't get in. Trying again.\n"
            )
        gist = re.sub(r"\d+", "", why)  # a log's times and addresses differ at each try
        if gist not in self._said:
            self._said.add(gist)
            self._screen.write(f"{why}\n")

    def _qr(self, link: str) -> list[str]:
        import segno  # slow to import

        if not self._screen.encoding.lower().startswith("utf"):
            return []
        picture = io.StringIO()
        segno.make_qr(link, error="l", mask=2).terminal(picture, border=2, compact=True)
        rows = picture.getvalue().splitlines()
        # It draws the light squares, which a terminal's light theme would make dark.
        return [f"{_WHITE_ON_BLACK}{r}{_AS_BEFORE}" for r in rows] if self._screen.is_tty else rows
