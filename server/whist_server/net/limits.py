"""How many sockets there may be, and how many of them WebSockets: in all, and from one address."""

from collections import Counter
from http import HTTPStatus

import structlog

from ..clock import Clock
from ..config import Config
from ..metrics import Metrics
from ..session.limits import Address
from .messages import Response, plain

logger = structlog.get_logger()

# Plain HTTP has this much room over the limits, so a full server still answers health checks.
_SPARE = 64
# Sockets that have been refused, and wait for their answer to be read.
_LINGERING = 32
# Open files that are no visitor's: the store's, the workers' and the loop's.
_OWN_FILES = 64
_WARN_EVERY = 60.0


class ConnectionLimits:
    def __init__(
        self, config: Config, clock: Clock, metrics: Metrics, open_files: int | None = None
    ) -> None:
        """`open_files` is the most that the system lets this process have."""
        self._config, self._clock, self._metrics = config, clock, metrics
        self._most_sockets = 2 * config.max_connections + _SPARE
        self._most_from_one = 2 * config.max_connections_per_address + _SPARE
        self.most_websockets = config.max_connections
        if open_files:
            room = max(2, open_files - _OWN_FILES - _LINGERING)
            self._most_sockets = min(self._most_sockets, room)
            self.most_websockets = min(self.most_websockets, max(room - _SPARE, room // 2))
        self._sockets = self._websockets = 0
        self._sockets_from: Counter[str | None] = Counter()
        self._addresses: dict[str, Address] = {}
        self._quiet_until = 0.0
        metrics.connections.set_function(lambda: self._websockets)

    # Sockets of any kind. A proxy's come from None, since they are many people's.

    def count_in(self, source: str | None) -> Response | None:
        """Counts a new socket, before it has said anything. Returns a refusal if one is due."""
        self._sockets += 1
        self._sockets_from[source] += 1
        if self._sockets > self._most_sockets:
            return self._full()
        if self._has_more_than(source, self._most_from_one):
            return self._too_many()
        return None

    def count_out(self, source: str | None) -> None:
        self._sockets -= 1
        self._sockets_from[source] -= 1
        if not self._sockets_from[source]:
            del self._sockets_from[source]

    @property
    def overrun(self) -> bool:
        """Whether a refused socket must be closed at once."""
        return self._sockets > self._most_sockets + _LINGERING

    def crowded(self, source: str | None) -> bool:
        """Whether a socket that is kept alive would take the room that others need."""
        half_full = self._sockets > self._most_sockets // 2
        return half_full or self._has_more_than(source, self._most_from_one // 2)

    # WebSockets, by the visitor's own address

    def let_in(self, name: str) -> Address | Response:
        """An `Address` must be let out again."""
        config = self._config
        if self._websockets >= self.most_websockets:
            return self._full()
        address = self._addresses.get(name) or self._remember(name)
        if config.rate_limits and address.connections >= config.max_connections_per_address:
            return self._too_many()
        address.connections += 1
        self._websockets += 1
        return address

    def let_out(self, address: Address) -> None:
        address.connections -= 1
        self._websockets -= 1

    def _has_more_than(self, source: str | None, most: int) -> bool:
        return bool(source) and self._config.rate_limits and self._sockets_from[source] > most

    def _remember(self, name: str) -> Address:
        room_for = 2 * self._config.max_connections
        if len(self._addresses) >= room_for:
            # Forget those who have gone: first the ones who owe nothing, then the oldest.
            gone = [
                (not a.spent_nothing, n) for n, a in self._addresses.items() if not a.connections
            ]
            for _, old in sorted(gone, key=lambda pair: pair[0])[: max(1, room_for // 4)]:
                del self._addresses[old]
        address = self._addresses[name] = Address(self._config, self._clock)
        return address

    def _full(self) -> Response:
        if self._clock.monotonic() >= self._quiet_until:
            self._quiet_until = self._clock.monotonic() + _WARN_EVERY
            logger.warning("connections_full", websockets=self._websockets, sockets=self._sockets)
        self._metrics.refusals.labels("unavailable").inc()
        text = "The server is full. Try again later."
        return plain(HTTPStatus.SERVICE_UNAVAILABLE, text, {"Retry-After": "10"})

    def _too_many(self) -> Response:
        self._metrics.refusals.labels("rate_limited").inc()
        text = "Your address has too many connections open."
        return plain(HTTPStatus.TOO_MANY_REQUESTS, text, {"Retry-After": "10"})
