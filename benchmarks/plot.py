"""The comparison as bars in an SVG. It has its own background, so it reads on any page."""

from collections.abc import Iterator
from statistics import median

from .results import Results, rounded
from .servers import ROWS

_PANELS = (
    ("flat", "cpu_us", "CPU for a move, {plan.tables:,} tables flat out", "µs"),
    ("paced", "cpu_us", "CPU for a move, {plan.paced_tables:,} tables at people's pace", "µs"),
    ("paced", "p99_ms", "99% of those moves are seen by all four within", "ms"),
    ("paced", "connection_kb", "Memory for a seated connection", "KB"),
)
_NOTES = (
    "Shorter is better. Bars: the median of {plan.repeats}. Lines: least to most.",
    "Colyseus stores nothing. It is on its default transport; its docs recommend uWebSockets.js.",
)
_WIDTH, _MARGIN, _LINE = 640, 16, 22
_BARS_AT, _LONGEST_BAR = 220, 330
_STYLE = """
svg { font: 13px system-ui, sans-serif }
text { fill: #1f2328 } path { stroke: #1f2328 } .title { font-weight: 600 }
.note { font-size: 11px }
.page { fill: #fff } .ours { fill: #2f9e6e } .rival { fill: #a5aeb8 }
@media (prefers-color-scheme: dark) {
  text { fill: #e6edf3 } path { stroke: #e6edf3 } .page { fill: #0d1117 } .rival { fill: #59636e }
}
"""


def svg(results: Results) -> str:
    shapes, y = [], 4
    for part, figure, title, unit in _PANELS:
        rows = {row: results.values(part, row, figure) for row in results.parts.get(part, {})}
        if rows:
            y += _LINE
            shapes.append(_text(_MARGIN, y, title.format(plan=results.plan), "title"))
            shapes += _bars(rows, unit, y + _LINE)
            y += len(rows) * _LINE + _LINE // 2
    for note in _NOTES:
        y += _LINE
        shapes.append(_text(_MARGIN, y, note.format(plan=results.plan), "note"))
    height = y + _MARGIN
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{height}" '
            f'viewBox="0 0 {_WIDTH} {height}" role="img">',
            "<title>Short Whist beside Colyseus and a bare fan-out</title>",
            f"<style>{_STYLE}</style>",
            '<rect class="page" width="100%" height="100%" rx="6"/>',
            *shapes,
            "</svg>\n",
        ]
    )


def _bars(rows: dict[str, list[float]], unit: str, top: int) -> Iterator[str]:
    longest = max(max(values) for values in rows.values())

    def length(value: float) -> int:
        return round(_LONGEST_BAR * value / longest) if value > 0 else 0

    for index, (row, values) in enumerate(rows.items()):
        y, middle = top + index * _LINE, median(values)
        low, high = _BARS_AT + length(min(values)), _BARS_AT + length(max(values))
        kind = "ours" if row in ("ours", "plain", "valkey") else "rival"
        yield _text(_MARGIN, y, ROWS[row])
        box = f'x="{_BARS_AT}" y="{y - 12}" width="{length(middle)}" height="15"'
        yield f'<rect class="{kind}" {box}/>'
        yield f'<path d="M{low} {y - 4.5}H{high}"/>'
        yield _text(high + 6, y, f"{rounded(middle)} {unit}")


def _text(x: int, y: int, words: str, kind: str = "label") -> str:
    return f'<text class="{kind}" x="{x}" y="{y}">{words}</text>'
