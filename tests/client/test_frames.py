import pytest

from whist_client.frames import Skipped, read_frame
from whist_protocol.answers import Pong
from whist_protocol.events import TurnUpTaken


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ('{"type": "turn_up_taken", "seq": 4, "by": "E"}', [TurnUpTaken(4)]),
        ('{"type": "applause", "seq": 4}', [Skipped(4)]),
        ('{"type": "turn_up", "seq": 4, "card": "7H", "trump": "none"}', [Skipped(4)]),
        ('{"type": "weather"}', []),
        ("7", []),
    ],
)
def test_one_strange_object_does_not_spoil_the_next(text, read):
    assert list(read_frame(f'[{text}, {{"type": "pong"}}]')) == [*read, Pong()]


@pytest.mark.parametrize("frame", ["", "<html>", "{}", b"\xff", "[" * 50_000], ids=len)
def test_a_frame_that_is_no_array_holds_nothing(frame):
    assert list(read_frame(frame)) == []
