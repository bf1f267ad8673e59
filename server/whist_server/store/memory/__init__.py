"""A store in memory. The device's store saves it, and the simulation's nodes share one."""

from .data import MemoryData, Stored
from .line import Line
from .store import MemoryLog, MemoryStore

__all__ = ["Line", "MemoryData", "MemoryLog", "MemoryStore", "Stored"]
