"""In these tables `/` is a new line and `⇥` a tab. A doubtful row has its doubt after a `?`."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from whist_server.drives.name_list.reading import read
from whist_server.refusal import Refusal

NAMES = ["Zofia Żak", "Mary O'Neil", "Jan"]


def rows(text):
    found = read(text.replace(" / ", "\n").replace("⇥", "\t"))
    doubts = dict(zip(found.doubtful, found.doubts, strict=True))
    return "|".join(f"{x}?{doubts[n]}" if n in doubts else x for n, x in enumerate(found.names))


@pytest.mark.parametrize(
    "text",
    [
        "Zofia Żak\nMary O'Neil\nJan",
        "\ufeffZofia Żak\r\n\r\n  Mary\u00a0 O'Neil \r\nJan\r\n\r\n",
        "Zofia Z\u0307ak\rMary O'Neil\rJan",
        "1. Zofia Żak\n2)Mary O'Neil\n(3) Jan\n4.\n",
        "1 Zofia Żak\n#2 Mary O'Neil\n10 - Jan",
        "- Zofia Żak\n• Mary O'Neil\n* Jan",
        "Lp.\tImię i nazwisko\n1\tZofia Żak\t\n2\tMary O'Neil\t\n\t\t\n3\tJan\t",
        'Name;\n"Zofia Żak";\n"Mary O\'Neil";\nJan;',
        "No.,Name\n1,Zofia Żak\n2,Mary O'Neil\n3,Jan",
        "Friday's players:\n\nNAMES\nZofia Żak,\nMary O'Neil,\nJan",
        'No, Name\n1.0,Zofia Żak\nLate:\n"2","Mary O\'Neil"\n3,Jan',
        "```\nZofia Żak\n=====\nMary O'Neil\nJan\n```",
        "Zofia Żak, Mary O'Neil, Jan",
        "Zofia Żak; Mary O'Neil; Jan",
        "Zofia Żak\tMary O'Neil\tJan",
        "| Name | Paid |\n|---|---|\n| Zofia Żak | yes |\n| Mary O'Neil | |\n| Jan | no |",
        "Nazwisko;Imię;Wpisowe\nŻak;Zofia;12,50 zł\nO'Neil;Mary;10\n;Jan;",
    ],
)
def test_a_list_is_read_however_it_was_typed(text):
    assert rows(text) == "|".join(NAMES)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Guests: / Ann Lee / Bob Ray /  / Members: / Cy Dunn", "Ann Lee|Bob Ray|Cy Dunn"),
        ("Ann Lee / Guests / Cy Dunn", "Ann Lee|Cy Dunn"),
        ("Ann Lee / Apologies: / Cy Dunn", "Ann Lee|Cy Dunn?not_coming"),
        ("Adams, Ann / Player, Gary / Ray, Dot", "Adams, Ann|Player, Gary|Ray, Dot"),
        ("Player, Gary / Ray, Dot", "Player, Gary|Ray, Dot"),
        ('"Adams, Ann" / "Ray, Dot"', "Adams, Ann|Ray, Dot"),
        ("First name⇥Surname / Ann⇥Lee / Bob⇥Ray", "Ann Lee|Bob Ray"),
        ("First name⇥Surname / Ann⇥Lee", "Ann Lee"),
        ("First name;Surname;Fee / Ann;Lee;3,50 / Bob;Ray;£3", "Ann Lee|Bob Ray"),
        ("Town,Name,Notes / York,Ann Lee,Brings Cake / Hull,Bob Ray,", "Ann Lee|Bob Ray"),
        ("Lady⇥Gentleman / Ann⇥Bob / Dot⇥Cy", "Ann|Bob|Dot|Cy"),
        ("Ann⇥Lee⇥£3 / Mary Jo⇥Ray⇥paid / Cy⇥Dunn", "Ann Lee|Mary Jo Ray|Cy Dunn"),
        ("Ann Lee⇥Bob Ray / Cy Dunn⇥Dot Fry", "Ann Lee|Bob Ray|Cy Dunn|Dot Fry"),
        ("Ann Lee⇥York / Bob Ray⇥York / Cy Dunn⇥Hull", "Ann Lee|Bob Ray|Cy Dunn|Hull?other_column"),
        ("Name,Notes / Ann Lee,tea; cake / Bob Ray,", "Ann Lee|Bob Ray"),
        ("Ann⇥Lee", "Ann Lee?several"),
        ("Ala, Ola", "Ala, Ola?several"),
        (
            "Coming on Friday: Ann Lee, Bob Ray, Cy Dunn and Dot Fry.",
            "Ann Lee|Bob Ray|Cy Dunn|Dot Fry",
        ),
        ("W piątek będą: Ala Kot, Jan i Ola Lis.", "Ala Kot|Jan|Ola Lis"),
        (
            "Mr and Mrs Lee / Ann & Bob Ray / Cy and Dot",
            "Mr and Mrs Lee?several|Ann & Bob Ray?several|Cy|Dot",
        ),
        ("1. Ann Lee 2. Bob Ray", "Ann Lee|Bob Ray"),
        ("Ann Lee, Bob Ray / Cy Dunn, Dot Fry", "Ann Lee|Bob Ray|Cy Dunn|Dot Fry"),
        ("Ann Lee <ann@example.org>, Bob Ray <bob@example.org>", "Ann Lee|Bob Ray"),
        ('To: "Lee, Ann" <ann@example.org>, Łucja <l@example.org>', "Lee, Ann|Łucja"),
        ("Lee, Ann <ann@example.org>; Ray, Bob <bob@example.org>", "Lee, Ann|Ray, Bob"),
        (
            "Ann Lee 01632 960123 / Bob Ray (tel. +44 7700 900123) / Cy: cy@example.org",
            "Ann Lee|Bob Ray|Cy",
        ),
        ("Ann Lee, 12 High Street, York / Jan Kot ul. Długa 5", "Ann Lee|Jan Kot"),
        (
            "Ann Lee (paid) / Bob Ray - £3 / Cy Dunn (if well)",
            "Ann Lee|Bob Ray|Cy Dunn (if well)?remark",
        ),
        (
            "Whist Club / 8 January 2027 / Attendees / Ann Lee",
            "Whist Club?not_a_name|January 2027?not_a_name|Ann Lee",
        ),
        ("St Mary's / Name / Ann Lee", "St Mary's?above_heading|Ann Lee"),
        ('Name,Notes / Ann Lee,"first line\nsecond line" / Bob Ray,', "Ann Lee|Bob Ray"),
        ('"Ann Lee\nsecond line" / Bob Ray', "Ann Lee second line?several|Bob Ray"),
        ('"Bunny" Smith / Bob Ray', '"Bunny" Smith|Bob Ray'),
        ("Ann L. / Bob Ray, Jr. / Mary 2 / 2Pac", "Ann L.|Bob Ray, Jr.|Mary 2|2Pac"),
        ("1 Ann Lane / 2 Mary St John / 3 Cy Dunn", "Ann Lane|Mary St John|Cy Dunn"),
        ("Ann Lee / 12 High Street / Al. Smith / Jan Kot al. Róż 5", "Ann Lee|Al. Smith|Jan Kot"),
        ("a) Ann Lee / b) Bob Ray", "Ann Lee|Bob Ray"),
        ("Ann: if well / Cy: Maybe", "Ann: if well?not_a_name|Cy: Maybe?not_a_name"),
        ("Table 1: Ann, Bob, Cy / Late Arrivals: Dot Fry, Eve Li", "Ann|Bob|Cy|Dot Fry|Eve Li"),
        ("Ann Lee    Bob Ray / Cy Dunn    Dot Fry", "Ann Lee|Bob Ray|Cy Dunn|Dot Fry"),
        ("Ann Lee Bob Ray / Mrs Mary Jo Ray", "Ann Lee Bob Ray?several|Mrs Mary Jo Ray"),
        ("Ann Lee, Bob Ray; Cy Dunn", "Ann Lee, Bob Ray?several|Cy Dunn"),
        (
            "Ann; Bob; Cy / Dot; Eve; Fay",
            "Ann Bob?several|Cy?other_column|Dot Eve?several|Fay?other_column",
        ),
        ("Mrs⇥Ann⇥Lee / Mr⇥Bob⇥Ray", "Mrs Ann Lee|Mr Bob Ray"),
        ("Initial⇥Surname / A⇥Lee / B⇥Lee", "A Lee|B Lee"),
        ("First name⇥Initial⇥Surname / Ann⇥J⇥Lee", "Ann Lee"),
        ("Apologies from: Ann Lee", "Ann Lee?not_coming"),
        ("Dot + guest / ann and bob", "Dot + guest?several|ann|bob"),
        ("Ann Lee - yes / Bob Ray - no", "Ann Lee|Bob Ray?not_coming"),
        ("Name,Coming / Ann Lee,yes / Bob Ray,no", "Ann Lee|Bob Ray?not_coming"),
        ("Apologies from Ann / Bob Ray ❌", "Apologies from Ann?not_a_name|Bob Ray ❌?not_a_name"),
        (f"Ann / {'W' * 41}", f"Ann|{'W' * 41}?too_long"),
    ],
)
def test_what_each_list_gives(text, expected):
    assert rows(text) == expected


def test_what_is_passed_over_is_listed():
    found = read("Guests:\nAnn Lee\nbob@example.org\nSubject: Friday")
    assert found.left_out == ["Guests:", "bob@example.org", "Subject: Friday"]
    assert read("Ann Lee, 12 High Street, Bob Ray").left_out == ["12 High Street, Bob Ray"]


@pytest.mark.parametrize(
    ("text", "reason", "words"),
    [(" \n1.\n", "no_names", "no name"), ("Ala\n" * 401, "drive_full", "401")],
)
def test_a_list_that_can_not_go_in_is_refused_by_its_cause(text, reason, words):
    with pytest.raises(Refusal, match=words) as refused:
        read(text)
    assert refused.value.reason == reason


def test_doubles_are_found_whatever_their_case():
    assert read("Ala\nŻAK\nala\nOla", entered=["żak"]).doubled == [1, 2]


PIECES = [
    "Ann",
    "Lee",
    "Name",
    "Surname",
    "and",
    "a@b.org",
    "<",
    ">",
    "0770 900123",
    "1.",
    *' ,;:"\t\n\x07(',
]


@given(st.lists(st.sampled_from(PIECES), max_size=25))
def test_any_text_gives_clean_names_or_a_refusal(pieces):
    try:
        found = read("Zed\n" + " ".join(pieces))
    except Refusal as refusal:
        pytest.fail(refusal.message)
    assert found.names[0] == "Zed"
    for name in found.names:
        assert name.isprintable()
        assert "a@b.org" not in name
        assert "900123" not in name
