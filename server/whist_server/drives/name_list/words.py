"""What the words of a pasted list look like when they are not a name, in English and Polish."""

import re


def _any_of(words: str) -> re.Pattern[str]:
    return re.compile(f"(?:{words})", re.IGNORECASE)


# Headings, to be matched whole.
FIRST_NAME = _any_of(r"(?:first|given|christian|fore)[ _-]?names?|first|imię|imie|imiona")
INITIALS = _any_of(r"initials?|inicjały?")
SURNAME = _any_of(r"(?:sur|last|family|second)[ _-]?names?|last|nazwisk[oa]")
NAME = _any_of(
    r"(?:(?:full|player['’]?s?|member['’]?s?)[ _]?)?names?|(?:player|partner|gracz) ?\d?|member"
    r"|attendee|who|lady|gentleman|imi[ęe] i nazwisko|nazwisko i imi[ęe]|uczestnik|osoba"
)
EVERYBODY = _any_of(
    r"(?:list of )?(?:players|attendees|entrants|entries|participants)|attending|coming|present"
    r"|gracze|uczestnicy|obecni|lista(?: graczy| uczestników| obecności)?"
)
GROUP = _any_of(
    r"members|guests|visitors|ladies|gentlemen|men|women|reserves|late(?:comers)?|table \d+"
    r"|członkowie|goście|panie|panowie|rezerwowi|st[óo]ł \d+"
)
NOT_COMING = _any_of(
    r"apologies(?: from)?|absent|not (?:coming|playing)|can['’]?t (?:come|make it)|maybe"
    r"|nieobecni|może"
)
OTHER_COLUMN = _any_of(
    r"|#|no\.?|nr\.?|lp\.?|number|id|paid|fees?|amount|e-?mail|(?:tele)?phone|tel\.?|mobile|address"
    r"|notes?|table|date|town|score|opłata|wpłata|wpisowe|telefon|adres|uwagi|data|stół"
)
MAIL_HEADER = _any_of(r"subject|sent|date|temat|wysłano|data")
MAIL_PEOPLE = _any_of(r"to|b?cc|from|do|u?dw|od")

# Cells and remarks, to be matched whole.
MARK = _any_of(r"y|n|x|yes|no|(?:un|not )?paid|owes|cash|true|false|n/?a|tak|nie|zapłac\w+")
NO = _any_of(r"no|nie")
TITLE = _any_of(r"(?:mrs?|ms|miss|dr|rev|pani?)\.?")
SUFFIX = _any_of(r"(?:jn?r|sn?r|ii|iii|[mo]be)\.?")

# To be searched for.
NOT_A_NAME = _any_of(
    r"\b(?:whist|drive|club|list|total|thanks?|regards|dear|hello|hi|please|sent|are|is|we|for"
    r"|apologies|sorry|wishes|with|from|not|paid"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)day|january|february|(?:septem|octo|novem|decem)ber"
    r"|wista?|turniej\w*|klub\w*|lista|razem|suma|pozdrawiam|dziękuję|cześć|dzień)\b"
    r"|[?!=@<>❌✗✘]"
)
AND = re.compile(r"\s+(?:and|And|AND|i|oraz|&|\+)\s+|\s*/\s*")
CONTACT = _any_of(
    r"(?:\(?\b(?:e-?mail|mailto|tel|phone|mob(?:ile)?|kom)\b[.:]*\s?)?"
    r"(?:[<(\[]?(?<![\w.+'-])[\w.+'-]{1,64}@[\w.-]{1,255}[>)\]]?"
    r"|(?:https?://|www\.)\S+"
    r"|\(?\+?\(?\d(?:[ ().-]{0,2}\d){5,15}\)?(?![.)]\s*[^\W\d]))"
)
STREET = _any_of(
    r"\b\d{1,4}[a-z]?,? (?:[^\W\d]{1,20}\.? ){1,3}"
    r"(?:street|st|road|rd|lane|avenue|ave|close|way|drive|court|crescent|terrace|gardens)\b.*"
    r"|\b(?:ul\.|(?:al|os)\.(?=\D*\d{1,3}[a-z]?\b)) ?\w.*"
)
MONEY = _any_of(r"[£$€] ?\d{1,5}(?:[.,]\d\d)?|\b\d{1,5}(?:[.,]\d\d)? ?(?:zł|pln|gbp)\b")
