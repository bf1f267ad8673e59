"""What is at each path."""

import re
from functools import cache
from http import HTTPStatus
from urllib.parse import urlsplit

import msgspec
import structlog
from prometheus_client import generate_latest

from whist_protocol.schema import schema

from ..node import Node
from ..offline.kit import Kit
from ..session.limits import Address
from . import key_cookie
from .files import File, Files
from .limits import ConnectionLimits
from .messages import Request, Response, plain
from .offline import offline_files
from .page import Page
from .trust import Trust, household, is_forwarded, own_origin

logger = structlog.get_logger()

# For what a browser can open as a document. On other files they would be bytes for nothing.
_SECURITY = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "font-src 'self'; media-src 'self'; connect-src 'self'; manifest-src 'self'; "
        "base-uri 'self'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "no-referrer",  # the address holds the table's code
    "Cross-Origin-Opener-Policy": "same-origin",
    "Permissions-Policy": "camera=(), microphone=(), geolocation=()",
}
# It imports Pyodide from the bytes that it has checked, and can reach nobody but us.
_WORKER_POLICY = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src blob: 'wasm-unsafe-eval'; connect-src 'self'"
    )
}
_FOR_GOOD = "public, max-age=31536000, immutable"
# The home page starts from the browser's copy, two round trips sooner. Its boot.js then checks it.
_CHECKED_BY_ITSELF = "private, max-age=2592000"
# What clings to a link in a sentence: punctuation, which a browser may have escaped.
_STRAY = r"(?:[^\w/%]|%[0-9A-Fa-f]{2})*"
_HOME = re.compile(f"/(?:learn|offline|record)?{_STRAY}")
_INNER = re.compile(
    rf"/(?P<folder>[tcd]|learn|club)/(?!\.\.?(?:/|$))(?P<code>[^/]+)(?P<more>/{_STRAY})?",
    re.IGNORECASE,
)
_CLUB = re.compile(rf"/club/\w{{12,}}/?{_STRAY}")
_HOST = re.compile(r"(?:[A-Za-z0-9.-]{1,253}|\[[0-9A-Fa-f:.]{2,45}\])(?::[0-9]{1,5})?")


class Site:
    def __init__(
        self,
        node: Node,
        files: Files,
        kit: Kit,
        limits: ConnectionLimits,
        trust: Trust,
        *,
        shows_metrics: bool,
    ) -> None:
        self.node, self.config, self.limits = node, node.config, limits
        self._files, self._page = files, Page(files, "offered" if kit.parts else "")
        self._pieces, self._offline = kit.pieces, cache(lambda: offline_files(files, kit))
        self._trust, self._shows_metrics = trust, shows_metrics
        self._has_warned_of_proxy = False
        self._prefix = urlsplit(self._public_url or "").path.rstrip("/")

    def source_of(self, peer: str) -> str | None:
        """What a socket is counted under."""
        return None if self._trust.is_proxy(peer) else household(peer)

    def own_path(self, path: str) -> str:
        """Without the public sub-path, if the proxy has left it on."""
        if _CLUB.fullmatch(path):  # the sub-path may be /club too
            return path
        return path.removeprefix(self._prefix) if path.startswith(self._prefix + "/") else path

    def refusal_of(self, request: Request) -> Response | None:
        """What can be told from the head alone."""
        if not self._trust.allows_host(request.headers, self._public_url):
            text = "This server doesn't go by that name. Its host can give it with --public-url."
            return plain(HTTPStatus.FORBIDDEN, text)
        allowed = ("POST",) if request.path == "/key" else ("GET", "HEAD")
        if request.method not in allowed:
            text = f"Use {' or '.join(allowed)}."
            return plain(HTTPStatus.METHOD_NOT_ALLOWED, text, {"Allow": ", ".join(allowed)})
        if request.has_body and request.method != "POST":
            return plain(HTTPStatus.BAD_REQUEST, f"A {request.method} request has no body.")
        return None

    def admit(self, peer: str, request: Request) -> Address | Response:
        """To a WebSocket."""
        if refusal := self.refusal_of(request):
            return refusal
        if not self._trust.allows_origin(request.headers, self._public_url):
            self.node.metrics.refusals.labels("foreign_origin").inc()
            return plain(HTTPStatus.FORBIDDEN, "Pages of other sites may not connect.")
        admitted = self.limits.let_in(self._trust.client(peer, request.headers))
        if isinstance(admitted, Address) and self._trust.hides_client(peer, request.headers):
            admitted.is_proxy = True
            self._warn_of_proxy(peer)
        return admitted

    def cookie_key(self, request: Request) -> str | None:
        origin = own_origin(request.headers, self._public_url)
        return key_cookie.key_in(request, origin, self.node.store.secret)

    async def answer(self, request: Request, peer: str) -> Response:
        if refusal := self.refusal_of(request):
            return refusal
        match request.path:
            case "/healthz":
                if await self.node.store.healthy():
                    return plain(HTTPStatus.OK, "ok")
                return plain(HTTPStatus.SERVICE_UNAVAILABLE, "The store can't take moves.")
            case "/metrics" if self._shows_metrics and not is_forwarded(request.headers):
                kind = "text/plain; version=0.0.4; charset=utf-8"
                headers = {"Content-Type": kind, "Cache-Control": "no-store"}
                figures = generate_latest(self.node.metrics.registry)
                return Response(HTTPStatus.OK, headers, figures)
            case "/ws":
                text = "This is a WebSocket. A proxy in front must pass on the Upgrade header."
                return plain(HTTPStatus.UPGRADE_REQUIRED, text, {"Upgrade": "websocket"})
            case "/key":
                origin = own_origin(request.headers, self._public_url)
                return key_cookie.set_key(request, origin, self.node.store.secret)
            case "/offline.json" | "/sw.js":
                return _checked(self._offline()[request.path[1:]], request)
            case "/schema.json":
                return _checked(_schema(), request)
        response = self._static(request) or self._the_page(request, peer)
        return response or self._missing(request)

    @property
    def _public_url(self) -> str | None:
        """A tunnel's may change."""
        return self.node.urls.public

    def _warn_of_proxy(self, peer: str) -> None:
        if not self._has_warned_of_proxy:
            self._has_warned_of_proxy = True
            advice = (
                "All visitors share this proxy's address, and its limits. Name it with "
                f"--trust-proxy, and have it send {self._trust.address_header}."
            )
            logger.warning("proxy_hides_visitors", proxy=peer, advice=advice)

    def _static(self, request: Request) -> Response | None:
        if piece := self._pieces.get(request.path[1:]):
            headers = {"Content-Type": "application/octet-stream", "Cache-Control": _FOR_GOOD}
            return Response(HTTPStatus.OK, headers, piece)
        if not request.path.startswith("/static/"):
            return None
        name = request.path.removeprefix("/static/")
        digest, _, rest = name.partition("/")
        if digest == self._files.digest and (file := self._files.get(rest)):
            policy = _WORKER_POLICY if rest == "server-worker.js" else {}
            return _sent(file, request, {"Cache-Control": _FOR_GOOD} | policy)
        file = self._files.get(name)
        return _checked(file, request) if file else None

    def _the_page(self, request: Request, peer: str) -> Response | None:
        inner = _INNER.fullmatch(request.path)
        if inner and (inner["more"] or not inner["folder"].islower()):
            up = "../../" if inner["more"] else "../"
            return _moved(f"{up}{inner['folder'].lower()}/{inner['code']}", request)
        if request.path in ("/learn/", "/offline/", "/record/"):
            return _moved(f"..{request.path[:-1]}", request)
        if request.path == self._prefix:
            return _moved(self._prefix + "/", request)
        if not inner and not _HOME.fullmatch(request.path):
            return None
        page = self._page.at(inner["folder"] if inner else "", request, self._base(request, peer))
        response = _checked(page, request, "Accept-Encoding, Accept-Language")
        if request.path == "/" and not request.query:
            response.headers["Cache-Control"] = _CHECKED_BY_ITSELF
        return response

    def _missing(self, request: Request) -> Response:
        if "text/html" not in request.header("Accept"):
            return plain(HTTPStatus.NOT_FOUND, "There is no such page.")
        page = self._page.missing(request.path)
        headers = {"Content-Type": page.content_type, "Cache-Control": "no-store"}
        return Response(HTTPStatus.NOT_FOUND, headers | _guards(page), page.plain)

    def _base(self, request: Request, peer: str) -> str | None:
        if self._public_url:
            return self._public_url
        host = request.header("Host")
        secure = self._trust.is_proxy(peer) and request.header("X-Forwarded-Proto") == "https"
        return f"{'https' if secure else 'http'}://{host}" if _HOST.fullmatch(host) else None


@cache
def _schema() -> File:
    return File("json", msgspec.json.format(msgspec.json.encode(schema()), indent=1))


def _moved(path: str, request: Request) -> Response:
    """h11 has seen to it that the path and the query are printable ASCII."""
    location = f"{path}?{request.query}" if request.query else path
    return plain(HTTPStatus.FOUND, "The page is nearby.", {"Location": location.replace("\\", "")})


def _checked(file: File, request: Request, vary: str = "Accept-Encoding") -> Response:
    """The browser asks again every time, so an upgrade shows at once."""
    # Weak, since it stands for both encodings.
    headers = {"ETag": f'W/"{file.digest}"', "Cache-Control": "no-cache", "Vary": vary}
    held = request.header("If-None-Match")
    if f'"{file.digest}"' in held or held == "*":
        return Response(HTTPStatus.NOT_MODIFIED, headers | _guards(file))
    return _sent(file, request, headers)


def _sent(file: File, request: Request, more: dict[str, str]) -> Response:
    headers = {"Content-Type": file.content_type, "Vary": "Accept-Encoding"} | more | _guards(file)
    if _takes_gzip(request) and file.gzipped:
        return Response(HTTPStatus.OK, headers | {"Content-Encoding": "gzip"}, file.gzipped)
    return Response(HTTPStatus.OK, headers, file.plain)


def _guards(file: File) -> dict[str, str]:
    return _SECURITY if file.kind in ("html", "svg") else {}


def _takes_gzip(request: Request) -> bool:
    offers = request.header("Accept-Encoding").lower().replace(" ", "").split(",")
    return any(re.fullmatch(r"gzip(;q=(?!0\.?0*$).*)?", offer) for offer in offers)
