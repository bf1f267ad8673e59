"""`whist offline`."""

import json
from http.client import HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO
from urllib.request import urlopen

import click
from tqdm import tqdm

from ..offline import folder
from ..offline.folder import OfflineError
from ..offline.pins import PINS, Pin
from ..offline.wheels import fetch_wheel

_PATIENCE = 30


@click.command()
@click.option("--list", "only_list", is_flag=True, help="Print the files as JSON, and fetch none.")
@click.option(
    "--from",
    "source",
    metavar="DIR",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Take the files from this folder.",
)
def offline(only_list: bool, source: Path | None) -> None:
    """Fetch the files that let players keep the game for when they have no signal."""
    if only_list:
        fields = "name", "sha256", "size", "url"
        return click.echo(json.dumps([{f: getattr(p, f) for f in fields} for p in PINS], indent=1))

    def stream(pin: Pin) -> BinaryIO:
        where = source / pin.name if source else pin.url or fetch_wheel(pin, Path(wheels))
        try:
            return where.open("rb") if isinstance(where, Path) else urlopen(where, None, _PATIENCE)
        except OSError as error:
            raise OfflineError(f"can't get {where}: {error.strerror or error}") from None

    try:
        bar = tqdm(total=sum(pin.size for pin in PINS), unit="B", unit_scale=True)
        with bar, TemporaryDirectory() as wheels:
            folder.fill(stream, bar.update)
    except (OfflineError, OSError, HTTPException) as error:
        raise click.ClickException(f"{error}. Nothing has changed.") from None
    return click.echo(f"The files are in {folder.folder()}. Restart the server to offer them.")
