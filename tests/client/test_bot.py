import pickle
import sys

import pytest

from tests.protocol.views import south
from whist_client.bot import BotError, ask, load_bot


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes a file in the current folder, which is the test's own."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])
    yield lambda source, name="mybot.py": (tmp_path / name).write_text(source)
    for name in ("mybot", "neighbour"):
        sys.modules.pop(name, None)


def following():
    return south("AS 4S 2H", "N:2S E:3S", legal="AS 4S")


def failure(call, *arguments):
    with pytest.raises(BotError) as caught:
        call(*arguments)
    return str(pickle.loads(pickle.dumps(caught.value)))  # as it comes from the arena's processes


@pytest.mark.parametrize("spec", ["mybot:play", "mybot.py:play"])
def test_a_bot_is_found_in_the_current_folder_with_what_it_imports(write, spec):
    write("def pick(cards): return cards[-1]", "neighbour.py")
    write("from neighbour import pick\ndef play(view): return pick(view.legal)")
    assert ask(load_bot(spec), following()) == "4S"


@pytest.mark.parametrize(
    ("spec", "source", "says"),
    [
        ("mybot", "", ["not MODULE:FUNCTION"]),
        ("../mybot:play", "", ["not MODULE:FUNCTION"]),
        ("yourbot:play", "", ["There is no yourbot.py in"]),
        ("mybot:play", "play = 3", ["mybot.py has no function named play"]),
        ("mybot:play", "async def play(view): ...", ["mybot.py, line 1", "async"]),
        ("mybot:play", "\ndef play(view)\n", ['mybot.py", line 2', "SyntaxError"]),
        ("mybot:play", "\n\nimport nosuch", ['mybot.py", line 3', "No module named 'nosuch'"]),
        ("mybot:play", "raise SystemExit(3)", ['mybot.py", line 1', "SystemExit"]),
    ],
)
def test_a_bot_that_cannot_be_loaded(write, spec, source, says):
    write(source)
    message = failure(load_bot, spec)
    assert [part for part in says if part not in message] == []
    assert "importlib" not in message


def test_a_file_that_is_hidden_by_one_of_pythons_own(write):
    write("def play(view): ...", "random.py")
    assert "Give random.py another name" in failure(load_bot, "random:play")


@pytest.mark.parametrize(
    ("answer", "why"),
    [
        ("'2H'", "must follow suit"),
        ("'KD'", "doesn't hold that card"),
        ("'10S'", "A card is a string"),
        ("view.legal", "A card is a string"),
        ("view.trick[0]", "A card is a string"),
        ("None", "`return` missing"),
        ("view.deal.turn.legal.append('2H') or '2H'", "must follow suit"),
    ],
)
def test_an_answer_that_is_no_legal_card(write, answer, why):
    write(f"\ndef play(view):\n    return {answer}")
    message = failure(ask, load_bot("mybot:play"), following())
    parts = ["mybot.py, line 2", "as S at trick 1, after 2S 3S, holding AS 4S 2H", ": AS 4S.", why]
    assert [part for part in parts if part not in message] == []


def test_an_exception_shows_the_authors_lines_and_none_of_ours(write):
    write("def third(cards):\n    return cards[2]\ndef play(view):\n    return third(view.legal)")
    message = failure(ask, load_bot("mybot:play"), following())
    assert 'mybot.py", line 2, in third\n    return cards[2]' in message
    assert message.endswith("IndexError: list index out of range")
    assert "whist_client" not in message


def test_a_bot_may_do_what_it_likes_to_its_view():
    def vandal(view):
        view.deal.hand.clear()
        view.deal.played.clear()
        view.table.points["NS"] = 99
        return view.deal.turn.legal.pop()

    view = following()
    assert ask(vandal, view) == "4S"
    assert view == following()
    assert view.table.points["NS"] == 0
