"""Every language file says everything."""

import ast
import json
import re
from pathlib import Path

import pytest

import whist_server
from tests.browser.visitor import TERM, WEB, phrases

LANGUAGES = sorted(file.stem for file in (WEB / "lang").iterdir())
ENGLISH = phrases("en")


def gaps(phrase):
    forms = phrase.values() if isinstance(phrase, dict) else [phrase]
    return {gap for form in forms for gap in re.findall(r"\{(\w+)\}", form)}


def refusals():
    """The codes and reasons that the server's source refuses with."""
    for file in Path(whist_server.__file__).parent.rglob("*.py"):
        for call in ast.walk(ast.parse(file.read_text("utf-8"))):
            if not isinstance(call, ast.Call):
                continue
            name = getattr(call.func, "id", getattr(call.func, "attr", ""))
            if name in ("Refusal", "not_allowed", "take"):
                words = (arg.value for arg in call.args if isinstance(arg, ast.Constant))
                yield from (word for word in words if re.fullmatch("[a-z_]+", str(word)))


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_language_has_every_phrase_and_asks_for_no_unknown_gap(code):
    words = phrases(code)
    assert words.keys() == ENGLISH.keys()
    for key, phrase in words.items():
        assert phrase, key
        if not key.startswith(("reason.", "meaning.", "slip.")):  # test_coach_words.py has those
            assert gaps(phrase) == gaps(ENGLISH[key]), key


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_phrase_is_in_one_file_and_the_same_one_in_every_language(code):
    def places(language):
        files = (WEB / "lang" / language).iterdir()
        return sorted((key, f.name) for f in files for key in json.loads(f.read_text("utf-8")))

    assert places(code) == places("en")
    assert [key for key, _ in places(code)] == sorted(ENGLISH)


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_mark_names_a_term_that_has_a_meaning(code):
    text = "".join(file.read_text("utf-8") for file in (WEB / "lang" / code).iterdir())
    marked = {f"term.{name or words}" for words, name in TERM.findall(text)}
    assert {"term.trick", "term.preset"} <= marked <= ENGLISH.keys()


def test_every_refusal_has_a_sentence():
    needed = {f"error.{word}" for word in refusals()}
    assert {"error.must_follow_suit", "error.hints_off"} <= needed
    assert needed - ENGLISH.keys() == set()
