"""Every HTTP route but the WebSocket's."""

import email.utils
import re
from http import HTTPStatus
from urllib.parse import urlsplit

from prometheus_client import generate_latest
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from ..live.hall import Hall
from .files import File, Files

_SECURITY = {
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "no-referrer",  # the address holds the table's code
    "Cross-Origin-Opener-Policy": "same-origin",
    "Permissions-Policy": "camera=(), microphone=(), geolocation=()",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; manifest-src 'self'; base-uri 'self'; form-action 'none'; "
    "frame-ancestors 'none'"
)
_TEXT = "text/plain; charset=utf-8"
_TABLE_PAGE = re.compile(r"/t/(?!\.\.?$)[^/]+")


class Site:
    def __init__(self, hall: Hall, public_url: str | None) -> None:
        self._hall, self._files = hall, Files()
        self._prefix = urlsplit(public_url or "").path.rstrip("/")

    def path_of(self, request: Request) -> str:
        """Without the query, and without the public sub-path if the proxy has left it on."""
        path = request.path.partition("?")[0]
        if self._prefix and path.startswith(self._prefix + "/"):
            return path.removeprefix(self._prefix)
        return path

    async def answer(self, request: Request) -> Response:
        response = await self._route(request)
        if request.method == "HEAD":
            response.body = b""
        return response

    async def _route(self, request: Request) -> Response:
        path = self.path_of(request)
        if request.method not in ("GET", "HEAD"):
            return plain(HTTPStatus.METHOD_NOT_ALLOWED, "Use GET or HEAD.", {"Allow": "GET, HEAD"})
        if path == "/healthz":
            if await self._hall.store.healthy():
                return plain(HTTPStatus.OK, "ok")
            return plain(HTTPStatus.SERVICE_UNAVAILABLE, "The store can't take moves.")
        if path == "/metrics":
            kind = "text/plain; version=0.0.4; charset=utf-8"
            body = generate_latest(self._hall.metrics.registry)
            return _response(HTTPStatus.OK, body, kind, {"Cache-Control": "no-store"})
        if path == "/ws":
            text = "This is a WebSocket. A proxy in front must pass on the Upgrade header."
            return plain(HTTPStatus.UPGRADE_REQUIRED, text, {"Upgrade": "websocket"})
        if path.endswith("/") and _TABLE_PAGE.fullmatch(path[:-1]):
            return _moved("../" + path.split("/")[2])
        if path == self._prefix:
            return _moved(path + "/")
        if file := self._file(path):
            return _send(file, request.headers)
        return plain(HTTPStatus.NOT_FOUND, "There is no such page.")

    def _file(self, path: str) -> File | None:
        if path == "/":
            return self._files.home
        if _TABLE_PAGE.fullmatch(path):
            return self._files.table
        if path == "/schema.json":
            return self._files.schema
        if path.startswith("/static/"):
            return self._files.static(path.removeprefix("/static/"))
        return None


def plain(status: HTTPStatus, text: str, headers: dict[str, str] | None = None) -> Response:
    headers = {"Cache-Control": "no-store", **(headers or {})}
    return _response(status, f"{text}\n".encode(), _TEXT, headers)


def _moved(location: str) -> Response:
    safe = re.sub(r"[^\w./~%-]", "", location, flags=re.ASCII)
    return plain(HTTPStatus.FOUND, "The page is nearby.", {"Location": safe})


def _send(file: File, asked: Headers) -> Response:
    # Weak, since it stands for both encodings. Checked every time, so an upgrade shows at once.
    headers = {"ETag": f'W/"{file.digest}"', "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
    body = file.plain
    if file.gzipped and _takes_gzip(asked):
        body, headers["Content-Encoding"] = file.gzipped, "gzip"
    if any(f'"{file.digest}"' in tags or tags == "*" for tags in asked.get_all("If-None-Match")):
        return _response(HTTPStatus.NOT_MODIFIED, None, file.content_type, headers)
    return _response(HTTPStatus.OK, body, file.content_type, headers)


def _takes_gzip(asked: Headers) -> bool:
    offers = ",".join(asked.get_all("Accept-Encoding")).lower().replace(" ", "").split(",")
    return any(re.fullmatch(r"gzip(;q=(?!0\.?0*$).*)?", offer) for offer in offers)


def _response(status: HTTPStatus, body: bytes | None, kind: str, more: dict[str, str]) -> Response:
    headers = Headers({"Date": email.utils.formatdate(usegmt=True), "Connection": "close"})
    if body is not None:
        headers.update({"Content-Type": kind, "Content-Length": str(len(body))})
    headers.update({**more, **_SECURITY, "Content-Security-Policy": _POLICY})
    return Response(status.value, status.phrase, headers, body or b"")
