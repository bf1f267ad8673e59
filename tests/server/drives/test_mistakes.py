"""An evening that goes off plan: people go and come back, and the organiser takes things back."""

import re

import msgspec
import pytest

from tests.server.drives.evening import NOW, Evening
from whist_server.drives.decide import erasing, rounds


def test_a_hall_of_three_waits_for_a_fourth():
    evening = Evening(hall="ABCDE", rounds=6).do("begin")
    evening.do("go_home", entrant="p1").do("go_home", entrant="p2").score(7)
    assert rounds.wait_left(evening.drive, 1000, 20) is None
    assert evening.seen_by().drive.too_few
    assert evening.refusal("next_round", after=1) == "not_allowed/too_few"
    assert rounds.wait_left(evening.do("add_hall_player", name="L").drive, 105, 20) == 15


def test_bots_do_not_play_on_by_themselves():
    evening = Evening("A").do("begin").do("go_home", "A").score(7)
    assert rounds.wait_left(evening.drive, 1000, 20) is None


def test_a_second_tap_on_next_round_moves_nobody_again():
    evening = Evening(hall="ABCD").do("begin")
    assert evening.refusal("next_round", after=1) == "not_allowed/round_in_play"
    evening.score(7).do("pause").do("next_round", after=1).do("next_round", after=1)
    assert (len(evening.drive.rounds), evening.drive.paused) == (2, False)


def test_a_cleared_result_is_asked_for_and_holds_the_end_back():
    evening = Evening(hall="ABCDE", rounds=2).do("begin").play(9)
    seen = evening.do("clear_result", round=1, number=1).score(7).seen_by()
    assert (seen.phase, seen.drive.missing) == ("playing", [[1, 1]])
    assert rounds.wait_left(evening.drive, 1000, 20) is None
    seen = evening.do("hall_result", round=1, number=1, tricks=[4]).seen_by()
    assert (seen.phase, seen.drive.missing, seen.drive.ended_at) == ("finished", [], NOW.date)
    assert sum(row.tricks for row in seen.standings) == 2 * (26 + 6.5)


def test_a_result_that_waited_on_a_device_does_not_replace_a_newer_one():
    evening = Evening(hall="ABCD").do("begin")
    late = {"round": 1, "number": 1, "tricks": [9], "replaces": []}
    assert evening.do("hall_result", **late).do("hall_result", **late).drive.corrections == []
    assert evening.score(8).refusal("hall_result", **late) == "not_allowed/changed_since"


@pytest.mark.parametrize("who", [{"taker": "p5"}, {"substitute": " e "}, {"at_once": True}])
def test_one_who_sits_out_takes_the_chair_and_is_not_entered_twice(who):
    evening = Evening(hall="ABCDE").do("begin").do("go_home", entrant="p1", **who)
    assert (evening.tables, evening.out) == (["ECBD"], "")
    assert evening.score(9).sheet == [("B", 9, 1), ("E", 9, 1), ("C", 4, 3), ("D", 4, 3)]


def test_nobody_is_given_a_second_chair():
    evening = Evening(hall="ABCDEFGH").do("begin")
    assert evening.refusal("go_home", entrant="p1", substitute="H") == "not_allowed/has_a_chair"


def test_a_table_of_three_sits_out_and_the_leaver_scores_nothing():
    evening = Evening(hall="ABCDEFGH").do("begin").do("go_home", entrant="p1", at_once=True)
    assert (evening.tables, evening.out) == (["EGFH"], "CBD")
    evening.do("go_home", entrant="p5", at_once=True).score(9)
    scores = {name: tricks for name, tricks, _ in evening.sheet}
    assert scores == {"B": 9, "F": 9, "C": 6.5, "D": 6.5, "G": 4, "H": 4}
    assert sorted(evening.move().tables[0] + evening.out) == list("BCDFGH")


def test_a_round_whose_only_table_breaks_up_is_not_played():
    evening = Evening(hall="ABCD").do("begin").play(9).do("go_home", entrant="p1", at_once=True)
    seen = evening.seen_by()
    assert (seen.round, seen.drive.too_few) == (1, True)
    assert not evening.undo().seen_by().drive.too_few


def facts(evening):
    seen = evening.seen_by()
    news = seen.drive
    return seen.phase, seen.conditions, seen.tables, seen.standings, news.sitting_out, news.paused


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("add_hall_players", {"names": ["L", "M"]}),
        ("rename_entrant", {"entrant": "p2", "name": "Z"}),
        ("go_home", {"entrant": "p1"}),
        ("go_home", {"entrant": "p7"}),
        ("go_home", {"entrant": "p7", "substitute": "S"}),
        ("go_home", {"entrant": "p7", "at_once": True}),
        ("remove_entrant", {"entrant": "p1"}),
        ("remove_entrant", {"entrant": "p3"}),
        ("merge_entrants", {"entrant": "p1", "into": "p2"}),
        ("configure_drive", {"rounds": 2, "title": "Oops"}),
        ("hall_result", {"round": 1, "number": 1, "tricks": [0]}),
        ("hall_result", {"round": 2, "number": 1, "tricks": [0]}),
        ("clear_result", {"round": 1, "number": 2}),
        ("pause", {}),
        ("end_drive", {}),
    ],
)
@pytest.mark.parametrize("hall", ["ABCDEFGH", "ABCDEFGHI"])
def test_undoing_leaves_the_drive_as_it_was(kind, fields, hall):
    evening = Evening("X", hall).do("begin").play(9, 8, 7)
    before = facts(evening)
    assert facts(evening.do(kind, **fields)) != before
    assert evening.seen_by().drive.acts[-1].state == "undoable"
    assert facts(evening.undo().undo()) == before
    assert evening.seen_by().drive.acts[-1].state == "undone"
    assert evening.seen_by("X").drive.acts == []


def test_undoing_the_last_result_opens_the_drive_again():
    evening = Evening(hall="ABCD", rounds=1).do("begin").score(9)
    assert (evening.drive.phase, evening.undo().drive.phase) == ("finished", "playing")


def test_what_people_have_moved_by_is_not_undone():
    evening = Evening(hall="ABCD").do("begin")
    assert [act.state for act in evening.seen_by().drive.acts] == ["final", "final"]
    assert evening.refusal("undo", act=1) == "not_allowed/changed_since"


def test_one_marked_gone_by_mistake_comes_back_rounds_later_with_one_score():
    evening = Evening(hall="ABCDG").do("begin").play(9).score(7).do("go_home", entrant="p5")
    evening.move().do("undo", act=5).play(7)
    assert "G" in evening.tables[0] + evening.out
    assert [name for name, _, _ in evening.sheet].count("G") == 1


def test_two_entries_are_merged_into_one_card():
    evening = Evening(hall="ABCG").do("begin").score(4).do("go_home", entrant="p4", substitute="g2")
    evening.move().score(7).do("merge_entrants", entrant="p5", into="p4")
    assert evening.sheet[0] == ("g2", 16, 1)
    assert sum(tricks for _, tricks, _ in evening.sheet) == 52
    assert len(evening.undo().sheet) == 5


def test_whoever_says_that_an_entry_is_theirs_has_nothing_until_the_organiser_agrees():
    evening = (
        Evening("X", "ABCD").do("begin").enter("phone", same_as="p2").enter("pad", same_as="p1")
    )
    for player in ("phone", "pad"):
        seen = evening.seen_by(player)
        assert (seen.you, seen.drive.status, seen.players) == (None, "asking", 5)
        assert evening.refusal("go_home", player, entrant="p1") == "not_host"
    evening.do("merge_entrants", entrant=evening.id("phone"), into="p2")
    evening.do("merge_entrants", entrant="p1", into=evening.id("pad"))
    assert evening.tables == ["ACBD", "X***"]
    assert evening.drive.rounds[0].tables[1].seats["N"] == evening.seen_by("pad").you
    assert evening.seen_by("phone").you == "p2"
    assert evening.seen_by("X").drive.status == "elsewhere"


def test_one_who_is_removed_is_out_with_their_lines_until_let_back():
    evening = Evening("AB").do("chat", "A", text="Rude").do("remove_entrant", entrant="p1")
    assert evening.refusal("enter", "A", again=True) == "not_allowed/removed"
    assert evening.refusal("enter", "A", same_as="p2") == "not_allowed/removed"
    assert evening.seen_by("B").drive.talk == []
    assert evening.do("let_back", entrant="p1").seen_by("A").you == "p1"


def test_an_erased_player_leaves_no_name_in_what_is_kept_for_undoing():
    evening = Evening(hall=["Olve", "B", "C", "D"]).enter("phone", same_as="p1")
    evening.do("rename_entrant", entrant="p1", name="Olive")
    evening.do("merge_entrants", entrant="p5", into="p1").do("chat", "phone", text="Olive here")
    evening.do("begin").score(7).score(8).take(erasing.forget(evening.drive, "phone"))
    assert not re.search("Oli?ve|phone", msgspec.json.encode(evening.drive).decode())
    assert ("Former player", 8, 1) in evening.sheet
    assert evening.refusal("undo", act=2) == "not_allowed/changed_since"
