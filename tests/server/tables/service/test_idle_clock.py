import pytest

from tests.harness.deals import a_suit_each
from tests.harness.tabletop import Tabletop
from whist_server.tables.service.idle_clock import IdleClock


@pytest.mark.parametrize(
    ("then", "over"),
    [
        (lambda top: top.send("Eve", "chat", text="hurry"), True),
        (lambda top: top.drop("Ann"), True),
        (lambda top: top.send("Ann", "chat", text="one moment"), False),
        (lambda top: top.drop("Ann") and top.reconnect("Ann"), False),
        (lambda top: top.send("Eve", "change_seat", seat="W"), False),
        (
            lambda top: (
                top.send("Eve", "call_stand_in", True, seat="S") and top.send("Ann", "back")
            ),
            False,
        ),
    ],
)
def test_the_minute_starts_again_only_when_the_wait_is_not_that_players_doing(then, over):
    top = Tabletop(deals=[a_suit_each()] * 2)
    clock = IdleClock(60, lambda: top.now)
    top.on_entry = lambda entry: clock.note(entry, top.table)
    top.join("Eve")
    top.now = 500
    top.play_rubber()
    top.now += 59
    assert not clock.is_over("S")
    top.now += 1
    then(top)
    assert clock.is_over("S") == over
