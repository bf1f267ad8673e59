"""Where the compiled kernel is kept: outside the package, which may be read-only."""

import hashlib
import os
import sys
from functools import cache
from pathlib import Path
from typing import Self

import numba
from numba.core.registry import cpu_target
from platformdirs import user_cache_path


@cache
def folder() -> Path:
    """There is one for each kernel, Numba, Python and processor, wherever they are installed."""
    processor = cpu_target.target_context.codegen().magic_tuple()
    digest = hashlib.sha256(
        f"{numba.__version__} {sys.implementation.cache_tag} {processor}".encode()
    )
    here = Path(__file__).parent
    for source in [here / "compiler.py", *sorted(here.glob("kernel/*.py"))]:
        digest.update(source.read_bytes())
    root = os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("short-whist", appauthor=False)
    return Path(root) / f"kernel-{digest.hexdigest()[:16]}"


class Locator:
    """Sends Numba to that folder. Its own locators miss a change to a function that the cached one
    calls, and refuse a folder that can only be read."""

    def __init__(self, source: str) -> None:
        self._source = Path(source)

    @classmethod
    def from_function(cls, _: object, source: str) -> Self:
        return cls(source)

    def get_cache_path(self) -> str:
        return str(folder())

    def ensure_cache_path(self) -> None:
        folder().mkdir(parents=True, exist_ok=True)

    def get_source_stamp(self) -> bytes:
        return hashlib.sha256(self._source.read_bytes()).digest()

    def get_disambiguator(self) -> str:
        return "whist"
