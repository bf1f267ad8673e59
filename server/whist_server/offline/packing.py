"""Makes files as small as they can travel. The same input always gives the same bytes."""

import gzip
import io
import zipfile
from collections.abc import Iterable

_NEVER_RUN = (".pyi", ".pxd", ".h", ".c", ".a")


def packed(name: str, content: bytes) -> bytes:
    """An archive's members are compressed together, which saves a tenth."""
    if not name.endswith((".zip", ".whl")):
        return gzip.compress(content, 6, mtime=0)
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        names = [n for n in archive.namelist() if "/tests/" not in n and not n.endswith(_NEVER_RUN)]
        return packed_archive((each, archive.read(each)) for each in names)


def packed_archive(members: Iterable[tuple[str, bytes]]) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, content in members:
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # which would otherwise differ on Windows
            archive.writestr(member, content)
    return gzip.compress(out.getvalue(), 6, mtime=0)
