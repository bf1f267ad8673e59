"""What lets the page open with no signal: its service worker, and the list of all that it keeps."""

import msgspec

from ..offline.kit import Kit
from .files import File, Files

_SERVICE_WORKER = "service-worker.js"
_NOT_NEEDED = ("index.html", "preview.png", "manifest.webmanifest", _SERVICE_WORKER)


def offline_files(files: Files, kit: Kit) -> dict[str, File]:
    """By their paths from the home page."""
    page = [f"static/{files.digest}/{name}" for name in files if name not in _NOT_NEEDED]
    contents = {"digest": files.digest, "page": page, "parts": kit.parts}
    version = File("json", msgspec.json.encode(contents)).digest
    listing = msgspec.json.encode({"version": version, **contents})
    # A browser installs a service worker again only if its bytes differ.
    script = f'self.VERSION = "{version}";\n{files.text(_SERVICE_WORKER)}'
    return {"offline.json": File("json", listing), "sw.js": File("js", script.encode())}
