"""index.html as a visitor gets it: with their language's words, and a title for the link."""

import html
import re
from functools import lru_cache
from urllib.parse import parse_qs

from .files import File, Files
from .messages import Request

_LANGUAGES = re.compile(r'data-languages="([^"]*)"')
# An installed page is known by its manifest's address, which must therefore never change.
_LINKS = re.compile(r'((?:src|href)="static/)(?![^"]*\.webmanifest")')
_PREVIEW = "preview.png"
# What a messenger shows of a link, by its folder. Nothing of the table: it goes to a third party.
_TITLES = {
    "en": {
        "": "Short Whist: sit down and play",
        "t": "A seat is waiting for you at a whist table",
        "c": "A whist challenge: the same cards for everybody",
        "d": "You are invited to a whist drive",
        "club": "You are invited to a whist club",
    },
    "pl": {
        "": "Wist: siadaj i graj",
        "t": "Czeka na ciebie miejsce przy stoliku do wista",
        "c": "Wyzwanie w wiście: te same karty dla wszystkich",
        "d": "Zaproszenie na turniej wista",
        "club": "Zaproszenie do klubu wista",
    },
}


class Page:
    def __init__(self, files: Files, offline: str = "") -> None:
        """`offline` is `offered` where the game can be kept, and `site` where there is no other."""
        self._files, self._offline = files, offline
        self._languages = _LANGUAGES.findall(files.text("index.html"))[0].split()
        self._written = lru_cache(maxsize=64)(self.written)

    def at(self, folder: str, request: Request, base: str | None) -> File:
        """`folder` is empty at home. `base` is the home page's full address, if that is known."""
        return self._written(folder, self._likely_language(request), base)

    def missing(self, path: str) -> File:
        """For any other address, with a way home."""
        up = "../" * (path.count("/") - 1) or "./"
        page = self._files.text("missing.html").replace('<base href="./"', f'<base href="{up}"')
        return File("html", page.encode())

    def _likely_language(self, request: Request) -> str:
        wishes = parse_qs(request.query).get("lang", [])
        wishes += request.header("Accept-Language").split(",")
        codes = (re.split("[-;]", wish)[0].strip().lower() for wish in wishes)
        return next((code for code in codes if code in self._languages), "en")

    def written(self, folder: str, language: str, base: str | None) -> File:
        page = self._files.text("index.html").replace("words-en-", f"words-{language}-")
        page = page.replace('data-offline-play=""', f'data-offline-play="{self._offline}"')
        if folder:  # relative links let a proxy put the page under any path
            page = page.replace('<base href="./"', '<base href="../"')
        titles = _TITLES.get(language, _TITLES["en"])
        more = self._preview(titles.get(folder, titles[""]), base)
        page = page.replace("</head>", "\n".join([*more, "</head>"]))
        return File("html", _LINKS.sub(rf"\g<1>{self._files.digest}/", page).encode())

    def _preview(self, title: str, base: str | None) -> list[str]:
        facts = {"type": "website", "site_name": "Short Whist", "title": title}
        if base and self._files.get(_PREVIEW):
            facts["image"] = f"{base}/static/{_PREVIEW}"
        tags = [f'<meta property="og:{k}" content="{html.escape(v)}">' for k, v in facts.items()]
        return [*tags, '<meta name="twitter:card" content="summary_large_image">']
