"""An event log in memory, of any kind, and the work that it owes. It knows nothing of whist."""

from .backlog import DUE, Backlog, Job
from .codec import Codec, encode, read_records
from .registry import Registry
from .replica import Decide, Done, Move, Replica

__all__ = [
    "DUE",
    "Backlog",
    "Codec",
    "Decide",
    "Done",
    "Job",
    "Move",
    "Registry",
    "Replica",
    "encode",
    "read_records",
]
