"""The game as plain files, for a host that runs nothing."""

import shutil
import tempfile
from pathlib import Path

from ..offline.folder import OfflineError
from ..offline.kit import Kit
from .files import Files
from .offline import offline_files
from .page import Page

# Such a host sets no headers for us. A worker is not bound by its page's policy.
_POLICY = (
    '<meta http-equiv="Content-Security-Policy" content="default-src \'self\'; '
    "img-src 'self' data:; base-uri 'self'; form-action 'none'\">"
)
_MARK = "offline.json"


def write_site(target: Path, files: Files, kit: Kit) -> int:
    """Replaces an earlier site there, and leaves all other files alone. Returns its size."""
    contents = _contents(files, kit)
    tops = list(dict.fromkeys(name.partition("/")[0] for name in contents))
    taken = [top for top in tops if (target / top).exists() and top != ".nojekyll"]
    if taken and _MARK not in taken:
        raise OfflineError(f"{target / taken[0]} is not of an earlier site; choose an empty folder")
    target.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target, prefix=".unfinished-") as scratch:
        for name, content in contents.items():
            (path := Path(scratch, name)).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        for top in tops:
            if (target / top).is_dir():
                shutil.rmtree(target / top)
            Path(scratch, top).replace(target / top)
    return sum(map(len, contents.values()))


def _contents(files: Files, kit: Kit) -> dict[str, bytes]:
    page = Page(files, "site").written("", "en", None).plain.decode()
    static = {name: file.plain for name in files if (file := files.get(name))}
    # The manifest of an installed page, and its icons, keep their addresses for good.
    lasting = [name for name in static if name.startswith(("manifest.", "icon."))]
    return {
        **{name: file.plain for name, file in offline_files(files, kit).items()},
        **{f"static/{files.digest}/{name}": content for name, content in static.items()},
        **{f"static/{name}": static[name] for name in lasting},
        **kit.pieces,
        ".nojekyll": b"",
        "index.html": page.replace("<title>", f"{_POLICY}<title>").encode(),
    }
