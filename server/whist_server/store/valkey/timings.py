"""How long a node waits for Valkey and for other nodes, in seconds."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Timings:
    beat: float = 1.0
    """Between two renewals of a node's lease."""
    quiet: float = 3.0
    """Without a renewal, until another node leads, and until the node's own clock stops."""
    lease: float = 10.0
    """Without a renewal, until the node's connections count as gone."""
    silence: float = 2.0
    """Without an answer from Valkey, until the connection is given up."""
    doubt: float = 1.5
    """To find out whether an append whose answer was lost was stored."""
    connect: float = 3.0
    reconnect: float = 0.25
    scrub: float = 60.0
    """At least, between two rewritings of Valkey's files."""
    farewell: float = 0.3
    """To give the lease back at shutdown."""
