import pytest

from tests.harness.deals import a_deal
from tests.harness.tabletop import Tabletop
from whist_server.tables.decide.absence import in_grace


@pytest.fixture
def top():
    """Ann hosts at South, and Bob is to lead at North."""
    top = Tabletop(deals=[a_deal(dealer="W")])
    top.join("Bob")
    return top


def test_the_grace_period_runs_only_while_somebody_is_present(top):
    top.drop("Bob")
    assert in_grace(top.table) == ["Bob"]
    top.drop("Ann")
    assert (in_grace(top.table), top.end_grace("Bob")) == ([], [])


def test_the_host_gets_the_table_back_on_return(top):
    top.drop("Ann")
    assert top.public.host == "S"
    top.end_grace("Ann")
    assert (top.public.host, top.table.bot_level("S")) == ("N", "normal")
    top.reconnect("Ann")
    assert (top.public.host, top.table.bot_level("S")) == ("S", None)


def test_a_stand_in_is_called_only_for_one_who_keeps_the_table_waiting(top):
    assert top.send("Ann", "call_stand_in", seat="N") == "not_allowed/not_idle"
    assert top.send("Bob", "call_stand_in", True, seat="S") == "not_allowed/not_idle"
    assert top.send("Ann", "call_stand_in", True, seat="E") == "not_allowed/not_a_person"
    top.send("Ann", "call_stand_in", True, seat="N")
    top.drop()  # being connected is not enough to end it
    assert top.statuses()["N"] == "stand_in"
    assert top.send("Bob", "start") == "not_host"  # nor is a command that is refused
    assert top.statuses()["N"] == "stand_in"


@pytest.mark.parametrize("act", ["back", "ready", "chat", "play"])
def test_a_called_stand_in_goes_when_its_player_next_acts(top, act):
    top.send("Ann", "call_stand_in", True, seat="N")
    top.send("Bob", act, text="sorry", card=top.legal()[0])
    assert top.statuses()["N"] == "present"
    assert len(top.public.deal.played) == (act == "play")


def test_the_host_can_have_the_table_wait_instead(top):
    top.drop("Bob")
    top.end_grace("Bob")
    top.send("Ann", "configure", wait_for_absent=True)
    assert (top.statuses()["N"], in_grace(top.table)) == ("away", [])
    assert top.send("Ann", "call_stand_in", True, seat="N") == "not_allowed/table_waits"


def test_a_table_that_waits_is_not_stuck_when_the_host_is_the_absent_one():
    top = Tabletop(deals=[a_deal()])
    top.join("Bob")
    top.send("Ann", "configure", wait_for_absent=True)
    top.drop("Ann")
    top.send("Bob", "call_stand_in", True, seat="S")
    assert (top.statuses()["S"], top.public.host) == ("stand_in", "N")


def test_nor_when_the_host_and_the_one_on_turn_have_both_gone(top):
    top.join("Cat")
    top.send("Ann", "configure", wait_for_absent=True)
    top.drop("Ann", "Bob")
    top.send("Cat", "call_stand_in", True, seat="N")
    assert top.statuses() == {"S": "away", "N": "stand_in", "W": "present"}


def test_a_stand_in_for_a_slow_host_gives_no_power_over_the_guests():
    top = Tabletop(deals=[a_deal()])
    top.join("Eve", "W")
    top.join("Bob", "N")
    top.send("Ann", "configure", locked=True)
    top.send("Eve", "call_stand_in", True, seat="S")
    assert top.public.host == "W"
    assert top.send("Eve", "remove", seat="N") == "not_host"
    assert top.send("Eve", "configure", locked=False) == "not_host"
    top.drop("Ann")
    assert top.send("Eve", "remove", seat="N")[0].reason == "removed"
