"""A Python client for Short Whist. The names in `__all__` are public; the modules are not.

The browser's client is here too, in `web/`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["Client", "Disconnected", "Refused", "create", "join", "resume", "watch"]

if TYPE_CHECKING:
    from .client import Client
    from .entering import create, join, resume, watch
    from .errors import Disconnected, Refused
else:
    # Loaded on first use, since the server imports this package only to find the page's files.
    _HOMES = {"Client": ".client", "Disconnected": ".errors", "Refused": ".errors"}

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_HOMES.get(name, ".entering"), __name__), name)

    def __dir__():
        return [*__all__, *(name for name in globals() if name.startswith("__"))]
