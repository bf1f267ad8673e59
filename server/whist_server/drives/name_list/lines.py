"""The names in one line or cell of a pasted list, and why any of them may not be a name."""

import re
from email.utils import getaddresses
from typing import NamedTuple

from . import words

_LONGEST, _MOST_WORDS = 40, 4
_BULLET = re.compile(
    r"^(?:[-–—•*·>☐☑✓✔]+\s*|\(?[a-z]\)\s|[#(]?\d{1,3}(?:\s?[.):]+\s*|\s[-–—]\s|\s))"
)
_NUMBERING = re.compile(r"\s[#(]?\d{1,3}[.)]\s?(?=[^\W\d])|\s•\s")
_REMARK = re.compile(r"\s?\(([^()]{0,80})\)|\s[-–—]\s(.*)")
_LAST_STOP = re.compile(r"(?<=\w\w)\.$")


class Row(NamedTuple):
    name: str
    doubt: str | None = None


class Found:
    """The rows so far, and the text that was passed over."""

    def __init__(self) -> None:
        self.rows: list[Row] = []
        self.left_out: list[str] = []

    def leave_out(self, text: str) -> None:
        if any(map(str.isalpha, text)):
            self.left_out.append(text.strip())

    def add_line(self, line: str, doubt: str | None = None, *, surname_first: bool = False) -> None:
        label, colon, rest = unbulleted(line).partition(": ")
        if colon and "," not in label:
            if _is_a_person(label, rest):
                self.add(unbulleted(line))
                return
            line = self._after_label(label, rest, line)
            doubt = "not_coming" if words.NOT_COMING.fullmatch(label) else doubt
        for item in _NUMBERING.split(line):
            for part in self._people_in(unbulleted(item), surname_first):
                self.add(part.name, part.doubt or doubt)

    def add(self, text: str, doubt: str | None = None) -> None:
        """What should be one person's name."""
        name = self._without_contacts(text)
        remark = _REMARK.search(name)
        if remark and not has_words(said := remark[1] or remark[2] or ""):
            doubt = "not_coming" if words.NO.fullmatch(said.strip(" .")) else doubt
            name, remark = name[: remark.start()] + name[remark.end() :], None
        name = name.strip(" ,;:-–—*_")
        if name[:1] + name[-1:] in ('""', "''", "“”", "„”"):
            name = name[1:-1].strip()
        if not words.SUFFIX.fullmatch(name.rpartition(" ")[2]):
            name = _LAST_STOP.sub("", name)
        if has_words(name):
            doubt = "remark" if remark else doubt or ("several" if _may_be_two(name) else None)
            self.rows.append(Row(name, doubt_about(name) or doubt))
        elif len(name) == 1 and name.isalpha():
            self.rows.append(Row(name, "not_a_name"))
        else:
            self.leave_out(name)

    def _after_label(self, label: str, rest: str, line: str) -> str:
        if words.MAIL_HEADER.fullmatch(label):
            self.leave_out(line)
            return ""
        if not has_words(bare(rest)):
            return line
        self.leave_out(f"{label}:")
        return rest

    def _people_in(self, text: str, surname_first: bool) -> list[Row]:
        if '"' in text and "<" in text:  # as in a mail's header, where a quoted name has commas
            mailboxes = getaddresses([text])
            if all(address for _, address in mailboxes):
                return [Row(name or address) for name, address in mailboxes]
        if street := words.STREET.search(text):  # it takes the rest of the line, names and all
            self.leave_out(street[0])
        parts: list[str] = []
        for part in words.STREET.sub("", text).split(","):
            if parts and words.SUFFIX.fullmatch(part.strip()):
                parts[-1] += f",{part}"
            elif has_words(part := self._without_contacts(part)) or len(part) == 1:
                parts.append(part)
        if len(parts) == 2 and not words.AND.search(text) and text.count("@") < 2:
            if surname_first or ("<" in text and " " not in parts[0]):
                return [Row(", ".join(parts))]
            if not all(" " in part and looks_like_a_name(part) for part in parts):
                return [Row(", ".join(parts), "several")]
        return [row for part in parts for row in _couple(part, in_a_list=len(parts) > 1)]

    def _without_contacts(self, text: str) -> str:
        name = bare(text)
        if not has_words(name) and name != text.strip():
            self.leave_out(text)  # it may be all that the list has of somebody
        return name


def bare(text: str) -> str:
    for pattern in (words.MONEY, words.STREET, words.CONTACT):
        text = pattern.sub(" ", text)
    return " ".join(text.split())


def unbulleted(text: str) -> str:
    return text if words.STREET.match(text) else _BULLET.sub("", text.strip())


def has_words(text: str) -> bool:
    return any(map(str.isalpha, text)) and not words.MARK.fullmatch(text.strip(" .()"))


def looks_like_a_name(text: str) -> bool:
    return not text.rpartition(" ")[2][:1].islower() and not doubt_about(text)


def doubt_about(name: str) -> str | None:
    if len(name) > _LONGEST:
        return "too_long"
    if words.NOT_A_NAME.search(name) or len(name.split()) > _MOST_WORDS:
        return "not_a_name"
    if ":" in name or re.search(r"\d", re.sub(r" \d$|^\d(?=[^\W\d])", "", name)):
        return "not_a_name"
    return "several" if words.AND.search(name) else None


def _is_a_person(label: str, rest: str) -> bool:
    """`Coming on Friday: Ann` has its name after the colon, and `Ann: if well` before it."""
    known = (words.EVERYBODY, words.GROUP, words.NAME, words.NOT_COMING)
    if any(p.fullmatch(label) for p in (*known, words.MAIL_HEADER, words.MAIL_PEOPLE)):
        return False
    after = [part for each in bare(rest).split(",") for part in words.AND.split(each.strip())]
    is_a_list = len(after) > 1 and all(map(looks_like_a_name, after))
    return looks_like_a_name(label) and has_words(bare(rest)) and not is_a_list


def _may_be_two(name: str) -> bool:
    parts = [x for x in name.split() if not (words.TITLE.fullmatch(x) or words.SUFFIX.fullmatch(x))]
    return sum(part[0].isupper() and len(part.strip(".")) > 1 for part in parts) >= _MOST_WORDS


def _couple(text: str, *, in_a_list: bool) -> list[Row]:
    """`Ann and Bob Lee` stays one row, for the organiser to put right."""
    people = words.AND.split(re.sub(r"^(?:and|i|oraz|&) ", "", text))
    alike = len({" " in person for person in people}) == 1
    one_case = len({person.islower() for person in people}) == 1  # unlike `Ann and friend`
    sure = (alike or in_a_list) and one_case and not any(map(words.TITLE.fullmatch, people))
    if sure and all(map(has_words, people)) and not any(map(doubt_about, people)):
        return [Row(person) for person in people]
    return [Row(text)]
