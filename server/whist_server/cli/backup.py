"""`whist backup`."""

from pathlib import Path

import click

from ..store.interface import StoreError
from ..store.sqlite import back_up
from . import flags


@click.command()
@click.argument("copy", type=click.Path(dir_okay=False, path_type=Path))
@flags.store_flag("The SQLite file to copy.")
def backup(copy: Path, store: str) -> None:
    """Copy the SQLite store to the new file COPY, while the server runs or not."""
    if "://" in store:
        raise click.ClickException("only a SQLite store is copied here; Valkey has its own backups")
    try:
        back_up(Path(store).expanduser(), copy)
    except StoreError as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"Saved {copy}. To restore it: whist serve --store {copy}")
