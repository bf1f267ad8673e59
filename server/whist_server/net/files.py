"""The built page's files, ready to send."""

import gzip
import hashlib
import os
from collections.abc import Iterator
from functools import cached_property
from importlib.resources import files
from pathlib import Path

# Not from `mimetypes`, which on Windows takes whatever the registry says.
_TYPES = {
    "css": "text/css; charset=utf-8",
    "html": "text/html; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "json": "application/json",
    "png": "image/png",
    "svg": "image/svg+xml",
    "webmanifest": "application/manifest+json",
}


class File:
    def __init__(self, kind: str, content: bytes) -> None:
        self.kind, self.content_type, self.plain = kind, _TYPES[kind], content

    @cached_property
    def gzipped(self) -> bytes | None:
        packed = gzip.compress(self.plain, mtime=0)
        return packed if len(packed) < 0.9 * len(self.plain) else None

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.plain).hexdigest()[:12]


class Files:
    """All are read at the start, so that an upgrade on the disk can't change what a digest names.

    A request's path is only ever a key, never opened. `WHIST_PAGE` names another build's folder.
    """

    def __init__(self) -> None:
        other = os.environ.get("WHIST_PAGE")
        folder = Path(other) if other else files("whist_client") / "static"
        self._files = {
            item.name: File(kind, item.read_bytes())
            for item in sorted(folder.iterdir(), key=lambda item: item.name)
            if (kind := item.name.rpartition(".")[2]) in _TYPES
        }
        listing = "".join(f"{name} {file.digest}\n" for name, file in self._files.items())
        self.digest = File("html", listing.encode()).digest
        """One for all, so that they can name each other by relative links."""

    def __iter__(self) -> Iterator[str]:
        return iter(self._files)

    def get(self, name: str) -> File | None:
        return self._files.get(name)

    def text(self, name: str) -> str:
        return self._files[name].plain.decode()
