"""What the runner needs to know of a tunnel's program."""

import shutil
import sys
from abc import ABC, abstractmethod
from pathlib import Path
from typing import ClassVar

import click


class Program(ABC):
    name: ClassVar[str]
    how_to_install: ClassVar[dict[str, str]]
    """By platform, and under "" for any other."""
    address_lasts: ClassVar[bool]
    longest_pause: ClassVar[float]
    """Seconds between tries."""
    check_every: ClassVar[float | None] = None
    """Seconds of silence after which `check` is called."""

    def __init__(self) -> None:
        if not (path := shutil.which(self.name)):
            how = self.how_to_install.get(sys.platform, self.how_to_install[""])
            raise click.ClickException(f"--share needs {self.name}, which isn't on PATH. {how}")
        self.path = path
        self.address: str | None = None
        """Set only while the program says that it is connected."""
        self.patience: float | None = None
        """Seconds that it may go on unconnected before it is started again. None has no end."""
        self.request: str | None = None
        """What the running program is waiting for the host to do."""
        self.last_words = ""

    @abstractmethod
    def start(self, target: str, folder: Path) -> list[str]:
        """Forgets the last run, and gives the next one's arguments. `folder` is for its files."""

    @abstractmethod
    def read(self, line: str) -> None: ...

    async def check(self) -> None:  # noqa: B027
        """Follows each line too. It is for a program that doesn't print all that befalls it."""

    async def explain(self) -> str:
        """Why the tunnel is down, for the host."""
        return f"{self.name} last said: {self.last_words or 'nothing'}"
