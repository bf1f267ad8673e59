"""The command: chooses parts and rows, runs them in turns, and writes the results."""

import asyncio
import os
import signal
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

import click
import msgspec
import uvloop

from . import machine, plot, report
from .costs.timing import costs
from .measure import Sample
from .parts import PARTS
from .parts.lifecycle import WAVES
from .plan import QUICK, BenchmarkError, Plan
from .results import Results
from .servers import ROWS

_Command = TypeVar("_Command", bound=Callable[..., None])
_FILE = click.Path(dir_okay=False, path_type=Path)
_SECONDS = click.FloatRange(0.1, 3600)


def _size(flag: str, text: str, kind: Any) -> Callable[[_Command], _Command]:
    default = getattr(Plan(), flag.removeprefix("--").replace("-", "_"))
    return click.option(flag, type=kind, help=f"{text} [{default}]")


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option(
    "--row", "-r", "rows", multiple=True, type=click.Choice(list(ROWS)), help="Only these."
)
@click.option("--quick", is_flag=True, help="Tiny loads that only show that it all runs.")
@_size("--repeats", "Of each row, in turns.", click.IntRange(1))
@_size("--seconds", "Of each flat-out measurement.", _SECONDS)
@_size("--paced-seconds", "Of each paced one.", _SECONDS)
@_size("--warm-seconds", "Of play before measuring.", _SECONDS)
@_size("--tables", "Flat out.", click.IntRange(1))
@_size("--paced-tables", "At people's pace.", click.IntRange(2))
@_size("--period", "Seconds between a paced table's moves.", _SECONDS)
@_size("--players", "Each with three bots, at people's pace.", click.IntRange(1))
@_size("--players-seconds", "Of their measurement.", _SECONDS)
@_size("--many-deals", "At the older table that is woken.", click.IntRange(1))
@_size("--passing-tables", "That come and go.", click.IntRange(1))
@click.option("--only", multiple=True, help="In `costs`, only the lines that start so.")
@click.option("--pin/--no-pin", default=None, help="Keep a core for the generator alone. [pin]")
@click.option(
    "--other",
    type=click.Path(exists=True, file_okay=False, resolve_path=True),
    help="Another checkout of our server, measured as the row `other`.",
)
@click.option("--serve-flags", help="More flags for `whist serve`, such as --fsync.")
@click.option(
    "--profile",
    metavar="COMMAND",
    help="Runs during each measurement, then is interrupted: 'py-spy record -p {pid} -o {row}.svg'",
)
@click.option("--json", "json_file", type=_FILE, help="Write every sample here.")
@click.option("--plot", "plot_file", type=_FILE, help="Draw the comparison here, as SVG.")
def main(
    parts: tuple[str, ...],
    rows: tuple[str, ...],
    quick: bool,
    json_file: Path | None,
    plot_file: Path | None,
    **changes: Any,
) -> None:
    """Measures Short Whist beside Colyseus and a bare fan-out, on loopback.

    With no parts named it runs them all, in about 20 minutes. It prints Markdown, and
    fails on an error in play, never on a timing.
    """
    plan = replace(
        QUICK if quick else Plan(), **{k: v for k, v in changes.items() if v is not None}
    )
    _stop_tidily_on_signals()
    try:
        chosen = _choose(parts, rows, plan)
        if plot_file and not chosen.keys() & {"flat", "paced"}:
            raise BenchmarkError("the plot needs the part `flat` or `paced`")
        results = _prepare(chosen, plan)
        try:
            with asyncio.Runner(loop_factory=uvloop.new_event_loop) as runner:
                for part, its_rows in chosen.items():
                    results.parts[part] = runner.run(_in_turns(part, its_rows, plan))
        finally:  # a part that fails doesn't lose those before it
            _write(results, json_file, plot_file)
    except (BenchmarkError, OSError) as error:
        raise click.ClickException(str(error)) from None
    if results.errors:
        raise click.ClickException(f"{results.errors:.0f} errors in play")


def _stop_tidily_on_signals() -> None:
    """The servers are in process groups of their own, so only we can end them."""
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts deaf to it
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: signal.raise_signal(signal.SIGINT))


def _choose(parts: tuple[str, ...], rows: tuple[str, ...], plan: Plan) -> dict[str, list[str]]:
    if plan.other and not Path(plan.other, "server/whist_server").is_dir():
        raise BenchmarkError(f"{plan.other} is not a checkout of Short Whist")
    if {"other", "other-plain"} & {*rows} and not plan.other:
        raise BenchmarkError("the row `other` needs --other")
    chosen = {}
    for name in parts or PARTS:
        part = PARTS[name]
        wanted = {*rows} & {*part.rows, *part.on_request} if rows else {*part.rows} - {"other"}
        if wanted:
            chosen[name] = [row for row in ROWS if row in wanted or (row == "other" and plan.other)]
        elif parts:
            raise BenchmarkError(f"the part `{name}` measures only our own server")
    return chosen


def _prepare(chosen: dict[str, list[str]], plan: Plan) -> Results:
    """Finds out what is missing now, and not ten minutes in."""
    rows = {row for its_rows in chosen.values() for row in its_rows}
    if "valkey" in rows:
        machine.program("valkey-server", "redis-server")
    if chosen.keys() & {"visit", "costs"}:
        machine.chromium()
    tables = {
        "flat": plan.tables * len(rows),
        "paced": plan.paced_tables,
        "scale": plan.tables + plan.many_tables,
        "players": plan.players // 4,
        "churn": plan.passing_tables // WAVES,
    }
    machine.allow_sockets(4 * max(tables.get(part, plan.tables) for part in chosen))
    os.sched_setaffinity(0, machine.generator_cores(plan.pin))
    facts = machine.describe(with_colyseus=any(row.startswith("colyseus") for row in rows))
    return Results(facts, plan, {})


async def _in_turns(part: str, rows: list[str], plan: Plan) -> dict[str, list[Sample]]:
    """Each round starts with another row, so that none always follows the same."""
    run = PARTS[part].run
    if run is None:
        return {label: [sample] for label, sample in (await costs(plan)).items()}
    samples: dict[str, list[Sample]] = {row: [] for row in rows}
    for repeat in range(plan.repeats):
        first = repeat % len(rows)
        order = rows[first:] + rows[:first]
        click.echo(f"{part}: round {repeat + 1}", err=True)
        for row, found in zip(order, await run(order, plan), strict=True):
            samples[row] += found if isinstance(found, list) else [found]
        if isinstance(found, list):
            break
    return samples


def _write(results: Results, json_file: Path | None, plot_file: Path | None) -> None:
    if not results.parts:
        return
    click.echo(report.markdown(results))
    if json_file:
        json_file.write_bytes(msgspec.json.format(msgspec.json.encode(results)) + b"\n")
    if plot_file and results.parts.keys() & {"flat", "paced"}:
        plot_file.write_text(plot.svg(results), encoding="utf-8")
