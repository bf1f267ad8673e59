"""Every third party's file that offline play needs, pinned by its hash.

Pyodide's version is also in package.json. A wheel must be pure Python, or built for that Pyodide.
"""

from dataclasses import dataclass

PYODIDE = "314.0.8"
_PYODIDE_FILES = f"https://cdn.jsdelivr.net/npm/pyodide@{PYODIDE}"


@dataclass(frozen=True, slots=True)
class Pin:
    name: str
    size: int
    sha256: str
    part: str = "game"
    """The download that it belongs to: `game` or `search`."""

    @property
    def url(self) -> str | None:
        """None for a wheel, which pip finds."""
        return None if self.name.endswith(".whl") else f"{_PYODIDE_FILES}/{self.name}"


PINS = (
    Pin(
        "pyodide.mjs",
        17_758,
        "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    ),
    Pin(
        "pyodide.asm.mjs",
        1_250_259,
        "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    ),
    Pin(
        "pyodide.asm.wasm",
        9_597_892,
        "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    ),
    Pin(
        "python_stdlib.zip",
        2_545_550,
        "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
    ),
    Pin(
        "pyodide-lock.json",
        119_077,
        "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
    ),
    Pin(
        "msgspec-0.23.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl",
        141_266,
        "1836f50ad87e7c56600b648a1b75c3bbcce62835cb1f489435fc5fee8d068831",
    ),
    Pin(
        "prometheus_client-0.27.0-py3-none-any.whl",
        68_529,
        "1698cdc725dec6256cc9e7080217907ac8dd6cc7fa580eefd11af72c9db10b78",
    ),
    Pin(
        "structlog-26.1.0-py3-none-any.whl",
        73_764,
        "e081a26d6c373e6d201eca24eede26d8ffab07f88f477822e679183428d3d91e",
    ),
    Pin(
        "numpy-2.6.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl",
        5_494_273,
        "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
        "search",
    ),
)
