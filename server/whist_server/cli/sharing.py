"""Keeps invites, and the host, abreast of the tunnel's address."""

import io

from ..session.invites import SiteUrls
from .outlet import Outlet

_WHITE_ON_BLACK, _AS_BEFORE = "\x1b[97;40m", "\x1b[0m"


class Sharing:
    def __init__(self, urls: SiteUrls, screen: Outlet) -> None:
        self._urls, self._screen = urls, screen
        self._had_one = self._failing = False

    def opened(self, address: str) -> None:
        self._urls.public = address
        lines = [f"Friends anywhere can use {address}/ (it may take a moment to answer)."]
        if self._had_one:
            lines.insert(0, "The address has changed, and the old links are dead. Invite again.")
            lines.append("To keep their seats, friends paste their device link on the new page.")
        self._had_one, self._failing = True, False
        self._screen.write("\n".join([*lines, *self._qr(address + "/"), ""]))

    def closed(self, last_words: str) -> None:
        """Said once, however many tries it takes."""
        self._urls.public = None
        if not self._failing:
            self._screen.write(
                "The tunnel is down, so friends elsewhere can't get in. Trying again.\n"
                f"cloudflared last said: {last_words or 'nothing'}\n"
            )
        self._failing = True

    def _qr(self, link: str) -> list[str]:
        import segno  # slow to import

        if not self._screen.encoding.lower().startswith("utf"):
            return []
        picture = io.StringIO()
        segno.make_qr(link, error="l", mask=2).terminal(picture, border=2, compact=True)
        rows = picture.getvalue().splitlines()
        # It draws the light squares, which a terminal's light theme would make dark.
        return [f"{_WHITE_ON_BLACK}{r}{_AS_BEFORE}" for r in rows] if self._screen.is_tty else rows
