"""The names in Valkey. These and what `scripts` puts under them are the stored format."""

from typing import NamedTuple

FORMAT = b"whist:format"
LEASES = b"whist:leases"
"""A sorted set: each node's name, by when it was last heard from."""
TABLES = b"whist:tables"
"""A sorted set: each table's code, by when it was last in use."""
CHANNEL = "whist:node:"
"""Followed by a node's name."""


class TableKeys(NamedTuple):
    log: bytes
    """A stream. An id is a position, with a mark `m`, an entry `e` and maybe a checkpoint `c`."""
    roster: bytes
    """A string: see `Roster`."""
    deals: bytes
    """A hash of records by their deal's number."""


def keys_of(code: str) -> TableKeys:
    return TableKeys(*(f"whist:{{{code}}}:{part}".encode() for part in TableKeys._fields))
