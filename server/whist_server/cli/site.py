"""`whist site`."""

from pathlib import Path

import click

from ..net.files import Files
from ..net.static_site import write_site
from ..offline.folder import OfflineError
from ..offline.kit import Kit


@click.command()
@click.argument("target", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def site(target: Path) -> None:
    """Write a static website that plays against bots, with no server."""
    try:
        kit = Kit()
        if not kit.parts:
            raise OfflineError("the files for offline play are missing; run `whist offline` first")
        size = write_site(target, Files(), kit)
    except (OfflineError, OSError) as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"Wrote {size / 1e6:.0f} MB to {target}. Put it on any host of pages, with HTTPS.")
