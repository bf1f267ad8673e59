import pytest

from tests.protocol.views import south, tell, waiting
from whist_protocol import Play
from whist_protocol import events as e


def test_before_the_first_deal_there_are_no_cards_and_no_trumps():
    view = waiting()
    assert view.hand == view.legal == view.played == view.trick == []
    with pytest.raises(LookupError, match="Nothing has been dealt"):
        _ = view.trump


def test_in_mid_trick():
    view = south("AS 4S 2H", "N:2S E:3S", legal="AS 4S")
    assert (view.trump, view.hand, view.legal) == ("H", ["AS", "4S", "2H"], ["AS", "4S"])
    assert view.trick == view.played == [Play("N", "2S"), Play("E", "3S")]


def test_a_finished_trick_leaves_the_table():
    view = south("AS 2H", "N:2S E:3S S:AS W:5S")
    assert (view.trick, len(view.played)) == ([], 4)
    tell(view, e.CardPlayed, "S", "2H")
    assert view.trick == [Play("S", "2H")]


def test_nothing_is_legal_on_the_turn_of_another():
    view = south("AS 2H")
    tell(view, e.Turn, "N")
    assert view.legal == []


def test_the_lists_that_it_gives_are_the_callers_own():
    view = south("AS 4S", "E:3S", legal="AS 4S")
    for cards in (view.hand, view.legal, view.played, view.trick):
        cards.clear()
    assert view == south("AS 4S", "E:3S", legal="AS 4S")
