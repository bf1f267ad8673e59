"""The names in a list as a secretary pastes it: from a document, a message or a spreadsheet."""

import csv
import re
import unicodedata
from collections.abc import Iterable

from whist_protocol.tournament_commands import MOST_PLAYERS

from ..refusal import Refusal

_NUMBER = re.compile(r"[-–—•*·#().`=_\d\s]*")
_NUMBERING = re.compile(r"^(?:[-–—•*·]\s*|[#(]?\d+(?:\s*[.):]+\s*|\s+[-–—]\s+|\s+))")
_HEADING = re.compile(
    r"(?:(?:full |first |player'?s? )?names?|players?|members?"
    r"|imię(?: i nazwisko)?|imiona|nazwisk[oa](?: i imię)?|gracze?|uczestnicy):?",
    re.IGNORECASE,
)
_CSV_COMMA = re.compile(r",\S")  # people put a space after theirs
_HEADING_WITHIN = 5  # rows
_UNSEEN = dict.fromkeys(map(ord, "\ufeff\u200b"))


def read(text: str) -> list[tuple[int, str]]:
    """Each name, with the number of its line."""
    lines = enumerate(text.translate(_UNSEEN).splitlines(), 1)
    rows = _without_titles([(n, cells) for n, line in lines if (cells := _cells(line))])
    wide = next((n for n, cells in rows if cells[1:] or _CSV_COMMA.search(cells[0])), None)
    if wide and len(rows) > 1:
        message = f"Line {wide} has several columns. Paste only the column of names, one to a line."
        raise Refusal("bad_message", message, "several_columns")
    names = [(n, cell) for n, cells in rows for cell in cells]
    if len(names) == 1 and "," in names[0][1]:
        message = "That may be one name or two. Put each on a line of its own, with no comma."
        raise Refusal("bad_message", message, "one_comma")
    if not names:
        raise Refusal("bad_message", "There is no name in that list.", "no_names")
    if len(names) > MOST_PLAYERS:
        message = f"A drive holds {MOST_PLAYERS} players, and that list has {len(names)}."
        raise Refusal("table_full", message, "drive_full")
    return names


def doubled(names: Iterable[str], entered: Iterable[str]) -> list[int]:
    """The indexes of those that came earlier, or have entered already."""
    seen, found = set(map(_plain, entered)), []
    for index, name in enumerate(map(_plain, names)):
        if name in seen:
            found.append(index)
        seen.add(name)
    return found


def _without_titles(rows: list[tuple[int, list[str]]]) -> list[tuple[int, list[str]]]:
    """Drops the column's heading with all above it, and any line that ends in a colon."""
    top = enumerate(rows[:_HEADING_WITHIN], 1)
    start = next((count for count, (_, cells) in top if any(map(_HEADING.fullmatch, cells))), 0)
    return [(n, cells) for n, cells in rows[start:] if not cells[-1].endswith(":")]


def _cells(line: str) -> list[str]:
    """A line's cells of text. A lone comma between words is part of a name: Smith, John."""
    cells = _split(line, "\t" if "\t" in line else ";")
    by_comma = _split(line, ",")
    if len(cells) == 1 and (
        len(by_comma) != 2 or any(_NUMBER.fullmatch(c) or _HEADING.fullmatch(c) for c in by_comma)
    ):
        cells = by_comma
    return [_NUMBERING.sub("", cell) for cell in cells if not _NUMBER.fullmatch(cell)]


def _split(line: str, separator: str) -> list[str]:
    cells = next(csv.reader([line.strip()], delimiter=separator, skipinitialspace=True))
    return [unicodedata.normalize("NFC", " ".join(cell.split())) for cell in cells]


def _plain(name: str) -> str:
    return unicodedata.normalize("NFKC", " ".join(name.split())).casefold()
