"""Who gets a connection, and who gets a WebSocket."""

from collections import Counter
from http import HTTPStatus

from websockets.http11 import Request, Response

from ..live.hall import Hall
from ..live.limits import Address
from ..table.refusal import Refusal
from .http import Site, plain
from .trust import Trust, household

# Plain HTTP has this much room over the limits, so a full server still answers health checks.
_SPARE = 64


class Gate:
    def __init__(self, hall: Hall, trust: Trust, public_url: str | None) -> None:
        self.hall, self.site, self._trust = hall, Site(hall, public_url), trust
        self._sockets = 0
        self._sockets_from: Counter[str] = Counter()

    def count_in(self, peer: str) -> Response | None:
        """Counts a new socket, before it has said anything. Returns a refusal if one is due."""
        config, name = self.hall.config, household(peer)
        self._sockets += 1
        self._sockets_from[name] += 1
        if self._sockets > 2 * config.max_connections + _SPARE:
            return self._refuse(Refusal("unavailable", "The server is full. Try again later."))
        crowded = self._sockets_from[name] > 2 * config.max_connections_per_address + _SPARE
        if crowded and config.rate_limits and not self._trust.is_proxy(peer):
            return self._refuse(Refusal("rate_limited", "Your address has too many sockets open."))
        return None

    def count_out(self, peer: str) -> None:
        name = household(peer)
        self._sockets -= 1
        self._sockets_from[name] -= 1
        if not self._sockets_from[name]:
            del self._sockets_from[name]

    def wants_websocket(self, request: Request) -> bool:
        is_upgrade = request.method == "GET" and "Upgrade" in request.headers
        return is_upgrade and self.site.path_of(request) == "/ws"

    def admit(self, peer: str, request: Request) -> Address | Response:
        """An `Address` must be let out of the hall's door again."""
        if not self._trust.allows_origin(request.headers):
            self.hall.metrics.refusals.labels("foreign_origin").inc()
            return plain(HTTPStatus.FORBIDDEN, "Pages of other sites may not connect.")
        try:
            return self.hall.door.let_in(self._trust.client(peer, request.headers))
        except Refusal as refusal:
            return self._refuse(refusal)

    def _refuse(self, refusal: Refusal) -> Response:
        self.hall.metrics.refusals.labels(refusal.code).inc()
        full = refusal.code == "unavailable"
        status = HTTPStatus.SERVICE_UNAVAILABLE if full else HTTPStatus.TOO_MANY_REQUESTS
        return plain(status, refusal.message, {"Retry-After": "10"})
