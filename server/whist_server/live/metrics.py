"""What `/metrics` shows."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

_SECONDS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.3, 1.0, 5.0)


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)

        def gauge(name: str, text: str) -> Gauge:
            return Gauge(f"whist_{name}", text, registry=registry)

        def counter(name: str, text: str, *labels: str) -> Counter:
            return Counter(f"whist_{name}", text, labels, registry=registry)

        def seconds(name: str, text: str, *labels: str) -> Histogram:
            name = f"whist_{name}_seconds"
            return Histogram(name, text, labels, buckets=_SECONDS, registry=registry)

        self.tables = gauge("tables", "Tables in this node's memory.")
        self.stored_tables = gauge("stored_tables", "Tables in the store.")
        self.connections = gauge("connections", "Open WebSockets.")
        self.moves = counter("moves", "Cards played through this node.")
        self.move_seconds = seconds("move", "From a move's arrival until it is sent to everybody.")
        self.store_seconds = seconds("store", "From deciding a move until it is stored.")
        self.thinking = seconds("bot_thinking", "A bot's choice, queueing included.", "level")
        self.hurried = counter("bot_hurried", "Choices made with less search, or none.", "cause")
        self.refusals = counter("refusals", "Errors sent, and connections turned away.", "code")
        self.dropped = counter("dropped_connections", "Connections that we cut.", "cause")
