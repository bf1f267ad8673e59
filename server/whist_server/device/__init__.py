"""The server as it runs in a browser's worker, under Pyodide, for one player and three bots."""

from .device import Device

__all__ = ["Device"]
