"""The names in a list as a secretary pastes it: from a document, a message or a spreadsheet.

Nobody is dropped, merged or made up without a sign: what may not be one person's name is a row
with a doubt, and words that are passed over are listed as left out.
"""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable
from itertools import product, zip_longest

from whist_protocol.tournament_commands import MOST_PLAYERS
from whist_protocol.tournaments import Names

from ...refusal import Refusal
from . import words
from .lines import Found, bare, has_words, looks_like_a_name, unbulleted

Cells = list[str]
Columns = list[list[int]]
"""For each person in a row, the cells that make their name."""

_LEFT_OUT_SHOWN, _LONGEST_SHOWN = 50, 200
_MOST_ROWS, _MOST_WORDS = 2 * MOST_PLAYERS, 20 * MOST_PLAYERS
_MOST_COLUMNS, _HEADING_WITHIN = 50, 20
_UNSEEN = re.compile("[\ufeff\u200b\u200e\u200f\u202a-\u202e\u2060\x00\x1a]|\\*\\*")
_BARE_NUMBER = re.compile(r"\s*(\d{1,3}) ")
_WIDE_GAP = re.compile(r"(?<=\w\w) {3,}(?=[^\W\d]+ [^\W\d])")
_CONTROLS = re.compile("[\x01-\x08\x0e-\x1f\x7f-\x9f]")


def read(text: str, entered: Iterable[str] = ()) -> Names:
    """`entered` are the names that the drive has already."""
    found, rows = Found(), _rows(text)
    under: list[Cells] = []
    heading: Cells = []
    for index, cells in enumerate([*rows, None]):
        if cells is not None and not _is_heading(cells, under):
            under.append(cells)
            continue
        is_preamble = not heading and cells is not None and _heads_everybody(cells)
        _read_section(found, heading, under, "above_heading" if is_preamble else None)
        if cells is not None:
            found.leave_out(" · ".join(filter(None, rows[index])))
            keeps_columns = _columns(heading) and not _columns(cells) and not _is_absent(cells)
            heading, under = heading if keeps_columns else cells, []
    return _answer(found, entered)


def plain(name: str) -> str:
    return unicodedata.normalize("NFKC", " ".join(name.split())).casefold()


def _answer(found: Found, entered: Iterable[str]) -> Names:
    rows = found.rows
    if not rows:
        raise Refusal("bad_message", "There is no name in that list.", "no_names")
    if sum(not row.doubt for row in rows) > MOST_PLAYERS or len(rows) > _MOST_ROWS:
        raise _too_many(len(rows))
    seen, doubled = set(map(plain, entered)), []
    for index, row in enumerate(rows):
        if plain(row.name) in seen:
            doubled.append(index)
        seen.add(plain(row.name))
    left_out = list(dict.fromkeys(found.left_out))[:_LEFT_OUT_SHOWN]
    return Names(
        [row.name for row in rows],
        doubled,
        doubtful=[index for index, row in enumerate(rows) if row.doubt],
        doubts=[row.doubt for row in rows if row.doubt],
        left_out=[text[:_LONGEST_SHOWN] for text in left_out],
    )


def _too_many(count: int | str) -> Refusal:
    message = f"A drive holds {MOST_PLAYERS} players, and that list has {count}."
    return Refusal("table_full", message, "drive_full")


# From text to cells


def _rows(text: str) -> list[Cells]:
    lines = unicodedata.normalize("NFC", _UNSEEN.sub("", text)).splitlines()
    lines = [_CONTROLS.sub(" ", x) for x in lines if not re.fullmatch(r'"?sep=."?|```\w*', x)]
    if len(re.findall(r"[^\W\d]+", text)) > _MOST_WORDS:
        raise _too_many("far more")
    lines, separator = _with_stops_after_numbers(lines), _separator(lines)
    if separator == "\t":  # columns that were lined up with spaces
        lines = [_WIDE_GAP.sub("\t", line) for line in lines]
    text = "\n".join(lines)
    try:
        rows = list(csv.reader(io.StringIO(text), delimiter=separator, strict=True))
    except csv.Error:  # its quotes are not a spreadsheet's, as in "Bunny" Smith
        rows = [line.split(separator) for line in lines]
    return [
        [re.sub(r"[^\S\n]+", " ", cell).strip() for cell in cells]
        for cells in rows
        if any(map(str.isalpha, "".join(cells)))
    ]


def _with_stops_after_numbers(lines: list[str]) -> list[str]:
    """In a numbered list, `2 Ann Lane` is not an address."""
    found = [_BARE_NUMBER.match(line) for line in lines]
    numbers = {int(each[1]) for each in found if each}
    return [
        f"{each[1]}. {line[each.end() :]}"
        if each and numbers & {int(each[1]) - 1, int(each[1]) + 1}
        else line
        for line, each in zip(lines, found, strict=True)
    ]


def _separator(lines: list[str]) -> str:
    """A heading settles it. Otherwise, people put a space after a comma, and spreadsheets don't."""
    for line, separator in product(lines[:_HEADING_WITHIN], "\t;|,"):
        cells = line.replace('"', "").split(separator, _MOST_COLUMNS)
        if len(cells) > 1 and _columns(cells) and _is_heading(cells, []):
            return separator
    for separator in "\t;|":
        if any(separator in line.strip() for line in lines):
            return separator
    with_comma = [line for line in lines if "," in line]
    tight = sum(bool(re.search(r",(?:\S|$)", line)) and "<" not in line for line in with_comma)
    listing = any(": " in line or words.AND.search(line) for line in with_comma)
    return "," if 2 * tight > len(with_comma) and not listing else "\t"


# Headings


def _titles(cells: Cells) -> Cells:
    return [cell.strip(" :*_") for cell in cells]


def _columns(heading: Cells) -> Columns:
    titles = _titles(heading)
    first, initials, last, whole = (
        [index for index, title in enumerate(titles) if pattern.fullmatch(title)]
        for pattern in (words.FIRST_NAME, words.INITIALS, words.SURNAME, words.NAME)
    )
    if last and not first:  # Name and Surname
        first, whole = whole or initials, []
    elif whole and last:  # a column of whole names says the same again
        whole = []
    if sum(map(bool, titles)) > 1:
        groups = (words.EVERYBODY, words.GROUP)
        whole += (
            [] if first else [i for i, x in enumerate(titles) for g in groups if g.fullmatch(x)]
        )
    pairs = [[index for index in pair if index is not None] for pair in zip_longest(first, last)]
    return pairs + [[index] for index in sorted(whole)]


def _is_heading(cells: Cells, above: list[Cells]) -> bool:
    titles = list(filter(None, _titles(cells)))
    if len(titles) > _MOST_COLUMNS:
        return False
    if len(titles) == 1:
        known = (words.EVERYBODY, words.GROUP, words.NOT_COMING)
        is_label = next(filter(None, cells)).endswith(":") and "," not in titles[0]
        return is_label or bool(_columns(titles)) or any(p.fullmatch(titles[0]) for p in known)
    unknown = [x for x in titles if not (_columns([x]) or words.OTHER_COLUMN.fullmatch(x))]
    if not _columns(cells) or any(map(str.isdigit, titles)):
        return False
    # Player, Last and Lady are surnames too.
    sure = any(re.search(r"name|imi|nazw", title, re.IGNORECASE) for title in titles)
    is_first = not above or sum(map(bool, above[-1])) < 2
    return not unknown or (is_first and (sure or len(titles) - len(unknown) > 1))


def _heads_everybody(cells: Cells) -> bool:
    return bool(_columns(cells)) or any(map(words.EVERYBODY.fullmatch, _titles(cells)))


def _is_absent(heading: Cells) -> bool:
    return any(map(words.NOT_COMING.fullmatch, _titles(heading)))


# The rows under one heading


def _read_section(found: Found, heading: Cells, rows: list[Cells], doubt: str | None) -> None:
    doubt = "not_coming" if _is_absent(heading) else doubt
    columns = _columns(heading) if len(heading) > 1 else []
    texts = [[cell for cell in cells if _is_text(cell)] for cells in rows]
    wide = [cells for cells in texts if len(cells) > 1]
    one_comma = [
        x[0] for x in texts if len(x) == 1 and re.fullmatch(r"[^\s,]+, [^\s,]+", _name(x[0]))
    ]
    surname_first = len(one_comma) > 1 and 2 * len(one_comma) >= len(rows)
    for cells, text in zip(rows, texts, strict=True):
        if any("\n" in cell for cell in text) and not columns and len(text) == 1:
            found.add(text[0], "several")
        elif columns:
            _read_by_columns(found, cells, columns, doubt)
        elif len(text) > 1:
            _read_unheaded(found, text, wide, doubt)
        else:
            for cell in text or cells:
                found.add_line(cell, doubt, surname_first=surname_first)


def _read_by_columns(found: Found, cells: Cells, columns: Columns, doubt: str | None) -> None:
    names = [" ".join(cells[i] for i in person if i < len(cells)).strip() for person in columns]
    if any(map(words.NO.fullmatch, names)):  # under a heading such as Coming
        doubt = "not_coming"
    for name in filter(None, names):
        found.add(unbulleted(name), "several" if "\n" in name else doubt)
    if not any(map(_is_text, names)):  # it may have slipped into the wrong column
        for cell in filter(_is_text, cells):
            found.add(cell, "other_column")


def _read_unheaded(found: Found, cells: Cells, table: list[Cells], doubt: str | None) -> None:
    """With no heading to go by: several people, a first name and surname, or a name and notes."""
    is_address_line = sum("@" in cell for cell in cells) > 1
    if is_address_line or (len(table) == 1 and len(cells) > 2) or len(cells) > _MOST_COLUMNS:
        for cell in cells:
            found.add_line(cell, doubt, surname_first=True)
        return
    sample = table[:20]
    whole_names = 2 * sum(" " in _name(row[0]) for row in sample) > len(sample)
    first, second, *others = cells
    if others and words.TITLE.fullmatch(first):
        first, second = f"{first} {second}", others.pop(0)

    def may_be_a_name(cell: str) -> bool:
        return looks_like_a_name(_name(cell)) and sum(cell in row for row in sample) < 2

    if whole_names or not looks_like_a_name(second):
        found.add_line(first, doubt, surname_first=True)
        others.insert(0, second)
    else:
        more = len(cells) > 3 or any(map(may_be_a_name, others))
        unsure = len(table) == 1 or more or " " in _name(second)
        found.add(f"{unbulleted(first)} {second}", "several" if unsure else doubt)
    for cell in others:
        if not may_be_a_name(cell):
            found.leave_out(cell)
        else:
            found.add(_name(cell), doubt if whole_names and " " in cell else "other_column")


def _name(cell: str) -> str:
    return bare(unbulleted(cell))


def _is_text(cell: str) -> bool:
    return has_words(_name(cell))
