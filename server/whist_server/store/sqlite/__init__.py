"""The default store: one SQLite file, one server, and all logs' appends committed together."""

from .copies import back_up, restore
from .store import SqliteStore

__all__ = ["SqliteStore", "back_up", "restore"]
