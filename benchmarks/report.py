"""A run's results as Markdown."""

from collections.abc import Iterator
from dataclasses import asdict
from statistics import median

from .parts import PARTS
from .parts.tournaments import FINISHING, SCORING
from .results import Results, with_spread
from .servers import ROWS
from .targets import targets

_HEADINGS = {
    "cpu_us": "CPU a move, µs",
    "moves_per_s": "moves a second",
    "p50_ms": "median, ms",
    "p99_ms": "99%, ms",
    "bytes": "bytes a move",
    "frames": "frames out a move",
    "connection_kb": "KB a connection",
    "server_share": "server, % of a core",
    "generator_share": "generator, % of a core",
    "late_ms": "generator late (99%), ms",
    "errors": "errors in all",
    "few_cpu_us": "CPU a move at {tables:,}, µs",
    "many_cpu_us": "at {many_tables:,}, µs",
    "ratio": "ratio",
    "hurried": "bots' cards hurried",
    "bot_late_ms": "a bot's card after its pause (99%), ms",
    "analyses": "analyses",
    "analysis_s": "an analysis (95%), s",
    "moves": "people's moves",
    "expert_moves": "moves at Expert tables",
    "few_ms": "{few_deals} deals, ms",
    "many_ms": "{many_deals:,} deals, ms",
    "start_s": "seconds",
    "last_ms": "the last, ms",
    **FINISHING,
    **SCORING,
    "first_s": "first visit, s",
    "first_tap_s": "its tap, s",
    "files": "its files",
    "first_kb": "its KB",
    "later_s": "later visit, s",
    "later_tap_s": "its tap, s",
    "later_kb": "its KB",
    "usual_us": "CPU, µs",
    "pings": "in pings",
    "large_us": "at {times_larger}×, µs",
    "growth": "growth",
    "usual_bytes": "bytes",
    "large_bytes": "at {times_larger}×",
    "usual_page_ms": "the browser's CPU, ms",
    "large_page_ms": "at {times_larger}×, ms",
    "fresh_mb": "just started, MB",
    "level_mb": "level after a first wave, MB",
    "halfway_mb": "after half, MB",
    "after_mb": "after all, MB",
    "peak_mb": "peak, MB",
}
_SATURATED = 90
_ABOUT_COLYSEUS = (
    "Colyseus stores nothing, and runs on its default transport. Its documentation recommends "
    "uWebSockets.js for production, which npm doesn't carry."
)


def markdown(results: Results) -> str:
    plan = results.plan
    facts = "; ".join(f"{name} {fact}" for name, fact in results.machine.items())
    blocks = [f"Median (least–most) of {plan.repeats} in turns. Machine: {facts}."]
    if plan.quick:
        blocks.append("**A quick run shows only that the benchmark works. Ignore its figures.**")
    for part, rows in results.parts.items():
        columns = PARTS[part].columns
        headings = [_HEADINGS[column].format(**asdict(plan)) for column in columns]
        lines = [
            [ROWS.get(row, row), *(_cell(results, part, row, c) for c in columns)] for row in rows
        ]
        blocks.append(f"### {PARTS[part].title.format(**asdict(plan))}")
        blocks += [_table(["", *headings], lines), *_cautions(results, part)]
    if lines := targets(results):
        blocks += ["### Targets", _table(["figure", "target", "measured", "met"], lines)]
    return "\n\n".join(blocks)


def _cell(results: Results, part: str, row: str, figure: str) -> str:
    values = results.values(part, row, figure)
    # A median would hide the errors of one repeat.
    return with_spread([sum(values)] if figure == "errors" else values) if values else ""


def _cautions(results: Results, part: str) -> Iterator[str]:
    rows = results.parts[part]
    if any(row.startswith("colyseus") for row in rows):
        yield _ABOUT_COLYSEUS
    if "generator_share" not in PARTS[part].columns:
        return
    if part == "flat" and "floor" in rows and len(rows) > 1:
        rates = {row: median(results.values(part, row, "moves_per_s")) for row in rows}
        headroom = rates.pop("floor") / max(rates.values())
        yield f"The generator drove the floor {headroom:.1f}× as fast as the fastest real server."
    for row in rows:
        if median(results.values(part, row, "generator_share")) >= _SATURATED:
            yield f"**{ROWS[row]}**: the generator filled its core, so it may have set the rate."
        elif part == "flat" and median(results.values(part, row, "server_share")) < _SATURATED:
            yield f"**{ROWS[row]}**: neither side filled a core. Is the machine busy?"


def _table(headings: list[str], lines: list[list[str]]) -> str:
    rule = ["---"] + ["--:"] * (len(headings) - 1)
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (headings, rule, *lines))
