"""The store that several nodes share: Valkey, or Redis 7 and later.

A node has one connection, which carries both its commands and the other nodes' news. So it
learns of everything in the order in which Valkey did it, and can miss something only by losing
the connection, after which it catches up.
"""

from .store import ValkeyStore
from .timings import Timings

__all__ = ["Timings", "ValkeyStore"]
