"""`whist admin`."""

import asyncio
import io
import json
import logging
import sys
from typing import Any, TypeVar
from urllib.parse import urlsplit

import click
import msgspec
import structlog

from whist_protocol.cards import SEATS, Seat

from .. import codes
from ..admin import orders
from ..admin.reach import deliver
from ..store.interface import Store
from . import flags

_Answer = TypeVar("_Answer")

_SEAT_NAMES = dict(zip(SEATS, ("north", "east", "south", "west"), strict=True))
_store = flags.store_flag("The server's store.")
_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def _code(text: str) -> str:
    """A code, or a link that ends in one."""
    folder, _, last = urlsplit(text.strip()).path.rstrip("/").rpartition("/")
    if code := codes.read_code(last[: codes.LENGTH] if folder.endswith("/club") else last):
        return code
    raise ValueError(f"{text!r} is not a code, nor a link with one")


def _seat(text: str) -> Seat:
    for seat, name in _SEAT_NAMES.items():
        if text.lower() in (name, name[0]):
            return seat
    raise ValueError(f"{text!r} is not N, E, S or W")


@click.group()
def admin() -> None:
    """See and close tables, tournaments and clubs, and erase a player, running or not."""
    quiet = structlog.make_filtering_bound_logger(logging.WARNING)
    structlog.configure(
        wrapper_class=quiet, logger_factory=structlog.PrintLoggerFactory(sys.stderr)
    )
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


@admin.command()
@click.argument("wanted", metavar="[CODE]...", nargs=-1, type=_code)
@click.option("--all", "stored", is_flag=True, help="List every stored table.")
@_json
@_store
def tables(wanted: tuple[str, ...], stored: bool, as_json: bool, store: str) -> None:
    """List the tables in use, or those with these codes."""
    rows = _ask(store, orders.ListTables(list(wanted), stored), list[orders.TableRow])
    none = "No table is stored." if stored else "No table is in use. --all lists the stored ones."
    _show(rows, as_json, [_table_line(row) for row in rows] or [none])


@admin.command()
@_json
@_store
def tournaments(as_json: bool, store: str) -> None:
    """List the drives and challenges that are stored."""
    rows = _ask(store, orders.ListTournaments(), list[orders.TournamentRow])
    _show(rows, as_json, [_tournament_line(row) for row in rows] or ["No tournament is stored."])


@admin.command()
@_json
@_store
def clubs(as_json: bool, store: str) -> None:
    """List the clubs that are stored."""
    rows = _ask(store, orders.ListClubs(), list[orders.ClubRow])
    _show(rows, as_json, [_club_line(row) for row in rows] or ["No club is stored."])


@admin.command()
@click.argument("code", type=_code)
@_store
def close(code: str, store: str) -> None:
    """Delete a table, a club, or a tournament with its tables. Everybody there is shown out."""
    click.echo(f"Closed the {_ask(store, orders.Close(code), str)} {code}.")


@admin.command()
@click.argument("code", type=_code)
@click.argument("seat", type=_seat)
@click.option("--yes", is_flag=True, help="Don't ask first.")
@_store
def erase(code: str, seat: Seat, yes: bool, store: str) -> None:
    """Erase the player in SEAT at the table CODE. Their record, key and seats all go."""
    (row,) = _ask(store, orders.ListTables([code]), list[orders.TableRow])
    if not row.seats:
        raise click.ClickException(f"the table {code} is damaged, and can only be closed")
    if row.seats[seat].status == "bot":
        raise click.ClickException(f"a bot sits {_SEAT_NAMES[seat].title()}: {_table_line(row)}")
    name = row.seats[seat].name
    if not yes:
        click.confirm(f"Erase {name!r}, with their record and key, for good?", abort=True)
    if _ask(store, orders.Erase(code, seat, name), bool):
        click.echo(f"Erased {name!r}.")
    else:
        click.echo(f"Freed the seat of {name!r}, who had no record or key.")


@admin.command("store")
@_json
@_store
def measure(as_json: bool, store: str) -> None:
    """Show the store's size, and how much it holds of each kind."""
    found = _ask(store, orders.Measure(), orders.Measures)
    reusable = f", of which {found.reusable_bytes / 1e6:,.1f} MB will be reused"
    lines = [
        f"{'size':19}{found.bytes / 1e6:,.1f} MB{reusable * (found.reusable_bytes > 50_000)}",
        f"{'health':19}{'working' if found.healthy else 'NOT WORKING: see the log'}",
        *(
            f"{kind.replace('_', ' '):19}{count.stored:,} stored, {count.in_use:,} in use"
            for kind, count in found.counts.items()
        ),
    ]
    _show(found, as_json, lines)


def _ask(store: str, order: orders.Order, answer: type[_Answer]) -> _Answer:
    try:
        return msgspec.json.decode(asyncio.run(deliver(store, order, _as_a_node)), type=answer)
    except orders.AdminError as error:
        raise click.ClickException(str(error)) from None


async def _as_a_node(store: Store, order: orders.Order) -> bytes:
    from .visiting import operator_of, visiting  # slower to import than a server is to answer

    with visiting(store) as node:
        return await operator_of(node).carry_out(order)


def _show(answer: Any, as_json: bool, lines: list[str]) -> None:
    """Names can't steer the terminal: this JSON is all ASCII, and a line has their `repr`."""
    click.echo(json.dumps(msgspec.to_builtins(answer), indent=2) if as_json else "\n".join(lines))


def _table_line(row: orders.TableRow) -> str:
    state = [row.game, f"deal {row.deal}" if row.deal else None, row.phase.replace("_", " ")]
    state += ["locked" if row.locked else None, row.tournament and f"in {row.tournament}"]
    people = [
        f"{seat} {each.name!r}" + ("" if each.status == "present" else " (away)")
        for seat, each in row.seats.items()
        if each.status != "bot"
    ]
    return f"{row.table}  {', '.join(filter(None, state))}  {'  '.join(people)}".rstrip()


def _club_line(row: orders.ClubRow) -> str:
    if row.title is None:
        return f"{row.club}  {row.state}"
    by = ", ".join(map(repr, row.organisers)) or "nobody"
    return f"{row.club}  {row.members:,} on its list  {row.title!r}  run by {by}"


def _tournament_line(row: orders.TournamentRow) -> str:
    players = f"{row.players:,} {'entered' if row.format == 'drive' else 'finished'}"
    state = [row.format, row.phase, f"round {row.round}" if row.round else None, players]
    names = [row.title and repr(row.title), row.organiser and f"by {row.organiser!r}"]
    return "  ".join(filter(None, [row.tournament, ", ".join(filter(None, state)), *names]))
