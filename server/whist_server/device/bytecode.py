"""Compiling is most of a start, and only Pyodide's own Python can do it ahead of the next."""

import asyncio
import io
import marshal
import os
import sys
from importlib.util import MAGIC_NUMBER, cache_from_source
from pathlib import Path
from zipfile import ZipFile

# Flags that say that the source need not be looked at, and so no hash of it (PEP 552).
_HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


async def compile_loaded(packages: str) -> tuple[bytes, bytes]:
    """The standard library's archive with bytecode added, and one to unpack into `packages`."""
    archive = Path(os.__file__).parent
    library, others = io.BytesIO(archive.read_bytes()), io.BytesIO()
    specs = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
    sources = {spec.origin: spec.loader for spec in specs if spec and spec.has_location}
    with ZipFile(library, "a") as into_library, ZipFile(others, "w") as into_others:
        for path, loader in sources.items():
            if not path.endswith(".py"):
                continue
            await asyncio.sleep(0)  # a game is going on meanwhile
            code = _HEADER + marshal.dumps(compile(loader.get_data(path), path, "exec", 0, True))
            if Path(path).is_relative_to(archive):
                into_library.writestr(f"{Path(path).relative_to(archive)}c", code)
            else:
                into_others.writestr(str(Path(cache_from_source(path)).relative_to(packages)), code)
    return library.getvalue(), others.getvalue()
