"""`whist restore`."""

import asyncio
import signal
import tempfile
from contextlib import AsyncExitStack
from math import inf
from pathlib import Path

import click

from ..kinds import KINDS
from ..refusal import Refusal
from ..store import open_store, sqlite
from ..store.interface import StoreError, StoreOptions, StoreTaken
from . import flags


@click.command()
@click.argument("copy", type=click.Path(dir_okay=False, path_type=Path))
@flags.store_flag("The SQLite file to replace.")
def restore(copy: Path, store: str) -> None:
    """Put the backup COPY in the SQLite store's place, while the server is stopped."""
    if "://" in store:
        raise click.ClickException("only a SQLite store is restored here; see docs/nodes.md")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it tidies up
    try:
        kept = sqlite.restore(copy.expanduser(), Path(store).expanduser())
    except StoreTaken:
        raise click.ClickException(f"a server is using {store}; stop it first") from None
    except StoreError as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"Restored {store} from {copy}.")
    if kept:
        click.echo(f"The store that was there is kept as {kept}, until you delete it.")
        try:
            count = asyncio.run(_carry_over(kept, store))
        except (StoreError, Refusal) as error:
            click.echo(
                f"It could not be read ({error}). So keys that were voided since the backup work"
                " again, and players who were erased since then are back.",
                err=True,
            )
        else:
            click.echo(f"New keys and erasures carried over from it: {count}.")


async def _carry_over(kept: Path, store: str) -> int:
    from ..players.service.carry_over import carry_over
    from .visiting import visiting

    # Either may be of an older format, and opening migrates it, so the kept file is only copied.
    options = StoreOptions(KINDS, keep_seconds=inf)
    async with AsyncExitStack() as stack:
        copy = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=kept.parent)), "replaced")
        sqlite.back_up(kept, copy)
        stack.push_async_callback((replaced := await open_store(str(copy), options)).close)
        stack.push_async_callback((restored := await open_store(store, options)).close)
        node = stack.enter_context(visiting(restored))
        return await carry_over(replaced, restored, node.players, node.spreading)
