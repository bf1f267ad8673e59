"""People's names and titles: what may be one, and which of them look alike."""

import unicodedata

from .refusal import Refusal

_TITLE_LENGTH = 80
# Letters and symbols by category, but drawn as nothing: the Hangul fillers and blank Braille.
BLANKS = "\u115f\u1160\u3164\uffa0\u2800"
# The Cyrillic and Greek letters that are drawn like Latin ones, and the digits that are.
_ALIKE = str.maketrans("авекмнорстухіјѕαβεζηικμνορτυχ01l", "abekmhopctyxijsabezhikmnoptyxoii")


def read_name(typed: str, most: int = 40) -> str:
    name = typed.strip()
    kinds = [unicodedata.category(char) for char in name[: most + 1] if char not in BLANKS]
    if len(name) > most:
        fault = f"can have at most {most} characters"
    elif "Cc" in kinds or "Cs" in kinds:
        fault = "can't hold control characters"
    elif all(kind[0] in "ZM" or kind == "Cf" for kind in kinds):
        fault = "needs at least one visible character"
    else:
        return name
    raise Refusal("bad_message", f"A name {fault}.", "bad_name")


def read_title(typed: str | None) -> str | None:
    return read_name(typed, _TITLE_LENGTH) if typed and typed.strip() else None


def appearance(name: str) -> str:
    """The same for two names that a reader could take for each other."""
    seen = (
        char
        for char in unicodedata.normalize("NFKC", name).casefold()
        if unicodedata.category(char)[0] not in "CZM" and char not in BLANKS
    )
    return "".join(seen).translate(_ALIKE)
