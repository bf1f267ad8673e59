import pytest

from whist_server.drives.name_list import doubled, read
from whist_server.refusal import Refusal

NAMES = ["Zofia Żak", "Mary O'Neil", "Jan"]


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
        'Parish drive\nNo, Name\n1.0,Zofia Żak\nLate:\n"2","Mary O\'Neil"\nJan,3',
        "```\nZofia Żak\n=====\nMary O'Neil\nJan\n```",
        "Zofia Żak, Mary O'Neil, Jan",
        "Zofia Żak; Mary O'Neil; Jan",
        "Zofia Żak\tMary O'Neil\tJan",
    ],
)
def test_a_list_is_read_however_it_was_typed(text):
    assert [name for _, name in read(text)] == NAMES


def test_a_name_keeps_its_own_commas_and_digits():
    assert read("Smith, John\n\nMary 2\n2Pac") == [(1, "Smith, John"), (3, "Mary 2"), (4, "2Pac")]


@pytest.mark.parametrize(
    ("text", "reason", "words"),
    [
        ("Ala\nOla\tKot", "several_columns", "Line 2"),
        ("No,Name,Paid\n1,Ala,yes\n2,Ola,no", "several_columns", "Line 2"),
        ("Name,Paid\nAla,\nOla,no", "several_columns", "Line 3"),
        ("Ala, Ola", "one_comma", "one name or two"),
        (" \n1.\n", "no_names", "no name"),
        ("Ala\n" * 401, "drive_full", "401"),
    ],
)
def test_what_is_unclear_is_refused_by_its_cause(text, reason, words):
    with pytest.raises(Refusal, match=words) as refused:
        read(text)
    assert refused.value.reason == reason


def test_doubles_are_found_whatever_their_case():
    assert doubled(["Ala", "ŻAK", "ala", "Ola"], entered=["żak"]) == [1, 2]
