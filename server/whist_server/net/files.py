"""The page's files and the schema, ready to send."""

import gzip
import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from importlib.resources.abc import Traversable

import msgspec

from whist_protocol.schema import schema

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


@dataclass(frozen=True, slots=True)
class File:
    content_type: str
    plain: bytes
    gzipped: bytes | None
    digest: str

    @classmethod
    def of(cls, kind: str, content: bytes) -> "File":
        packed = gzip.compress(content, mtime=0)
        digest = hashlib.sha256(content).hexdigest()[:16]
        return cls(_TYPES[kind], content, packed if len(packed) < len(content) else None, digest)


class Files:
    """Each is read when first asked for. A request's path is only ever a key, never opened."""

    def __init__(self) -> None:
        self._read: dict[str, File] = {}

    def static(self, name: str) -> File | None:
        if name not in self._read and name in self._sources:
            self._read[name] = File.of(name.rpartition(".")[2], self._sources[name].read_bytes())
        return self._read.get(name)

    @cached_property
    def home(self) -> File:
        """It is told which languages there are, so that adding one takes nothing but its file."""
        names = (name for name in sorted(self._sources) if name.startswith("lang/"))
        codes = " ".join(name.removeprefix("lang/").removesuffix(".json") for name in names)
        page = self._sources["index.html"].read_text("utf-8")
        page = page.replace('data-languages="en"', f'data-languages="{codes}"')
        return File.of("html", page.encode())

    @cached_property
    def table(self) -> File:
        """The same page one folder down. Relative links let a proxy put it under any path."""
        return File.of("html", self.home.plain.replace(b'<base href="./"', b'<base href="../"'))

    @cached_property
    def schema(self) -> File:
        return File.of("json", msgspec.json.format(msgspec.json.encode(schema()), indent=1))

    @cached_property
    def _sources(self) -> dict[str, Traversable]:
        return dict(_walk(files("whist_client") / "web", ""))


def _walk(folder: Traversable, prefix: str) -> Iterator[tuple[str, Traversable]]:
    for item in folder.iterdir():
        if item.is_dir():
            yield from _walk(item, f"{prefix}{item.name}/")
        elif item.name.rpartition(".")[2] in _TYPES:
            yield prefix + item.name, item
