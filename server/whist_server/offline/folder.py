"""The folder that `whist offline` fills. It is there whole, or not at all."""

import hashlib
import os
import re
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

import platformdirs

from .packing import packed
from .pins import PINS, Pin

_CHUNK = 64 * 1024
_OURS = re.compile(r"files-[0-9a-f]{12}")


class OfflineError(Exception):
    """The text is fit for a terminal."""


def home() -> Path:
    other = os.environ.get("WHIST_OFFLINE")
    return Path(other) if other else platformdirs.user_data_path("short-whist", False) / "offline"


def folder() -> Path:
    """It is named after the pins, so a release that needs other files never takes these."""
    digest = hashlib.sha256("".join(pin.sha256 for pin in PINS).encode()).hexdigest()
    return home() / f"files-{digest[:12]}"


def of_other_releases() -> list[Path]:
    found = home().glob("files-*")
    return [each for each in found if _OURS.fullmatch(each.name) and each != folder()]


def read_packed(pin: Pin) -> bytes:
    return (folder() / f"{pin.name}.gz").read_bytes()


def fill(source: Callable[[Pin], BinaryIO], advance: Callable[[int], object]) -> None:
    """Takes from `source` whatever is not here already. `advance` hears of each few bytes."""
    home().mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=home(), prefix="unfinished-") as scratch:
        new = Path(scratch) / "new"
        new.mkdir()
        for pin in PINS:
            if content := _already_here(pin):
                advance(pin.size)
            else:
                content = _fetch(pin, source, advance)
            (new / pin.name).write_bytes(content)
            (new / f"{pin.name}.gz").write_bytes(packed(pin.name, content))
        if folder().exists():
            folder().rename(Path(scratch) / "old")
        new.rename(folder())
    for old in of_other_releases():
        shutil.rmtree(old)


def _already_here(pin: Pin) -> bytes | None:
    found = (path.read_bytes() for path in home().glob(f"files-*/{pin.name}"))
    return next((content for content in found if _is_right(pin, content)), None)


def _fetch(pin: Pin, source: Callable[[Pin], BinaryIO], advance: Callable[[int], object]) -> bytes:
    content = bytearray()
    with source(pin) as stream:
        while len(content) <= pin.size and (chunk := stream.read(_CHUNK)):
            content += chunk
            advance(len(chunk))
    if not _is_right(pin, bytes(content)):
        fault = "is cut short" if len(content) < pin.size else "has the wrong hash"
        raise OfflineError(f"{pin.name} {fault}")
    return bytes(content)


def _is_right(pin: Pin, content: bytes) -> bool:
    return hashlib.sha256(content).hexdigest() == pin.sha256
