"""The two downloads as a browser gets them: Pyodide, the wheels and our own Python, in pieces.

A piece is named by its hash. So a broken download goes on where it stopped, an upgrade fetches
only what has changed, and no request takes long on a slow line.
"""

import base64
import hashlib
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

import whist_protocol
import whist_server

from . import folder
from .packing import packed_archive
from .pins import PINS

LEVELS = {"game": ["easy", "normal"], "search": ["hard", "expert"]}
"""Those that each download brings. docs/offline.md has the measurement."""

_PIECE = 256 * 1024
_SEARCH = "whist_server/bots/search/"
_NEEDS_A_HOST = tuple(
    f"whist_server/{name}/"
    for name in ("admin", "arena", "cli", "net", "offline", "store/sqlite", "store/valkey")
)


class Piece(Struct, frozen=True):
    url: str
    size: int
    integrity: str


class Part(Struct, frozen=True):
    levels: list[str]
    files: dict[str, list[Piece]]
    """By name. A file is its pieces, joined and gunzipped."""


class Kit:
    """It is empty unless `whist offline` has been run for this release."""

    def __init__(self) -> None:
        self.pieces: dict[str, bytes] = {}
        self.parts: dict[str, Part] = {}
        if not folder.folder().is_dir():
            return
        own = sorted(_own_files())
        for part, levels in LEVELS.items():
            files = {pin.name: folder.read_packed(pin) for pin in PINS if pin.part == part}
            files[f"whist-{part}.zip"] = packed_archive(
                (name, path.read_bytes())
                for name, path in own
                if name.startswith(_SEARCH) == (part == "search")
            )
            pieces = {name: list(self._cut(content)) for name, content in files.items()}
            self.parts[part] = Part(levels, pieces)

    def _cut(self, content: bytes) -> Iterator[Piece]:
        for start in range(0, len(content), _PIECE):
            piece = content[start : start + _PIECE]
            digest = hashlib.sha256(piece).digest()
            self.pieces[url := f"pieces/{digest.hex()[:24]}.bin"] = piece
            yield Piece(url, len(piece), f"sha256-{base64.b64encode(digest).decode()}")


def _own_files() -> Iterator[tuple[str, Path]]:
    for package in (whist_protocol, whist_server):
        root = Path(package.__path__[0])
        for path in root.rglob("*"):
            name = path.relative_to(root.parent).as_posix()
            if path.suffix in (".py", ".npz", ".json") and not name.startswith(_NEEDS_A_HOST):
                yield name, path
