import pytest

from tests.server.drives.evening import Evening
from whist_server.tournaments.rules import places


@pytest.mark.parametrize(
    ("scores", "expected"),
    [([9, 7, 7, 5], [1, 2, 2, 4]), ([3, 3, 3], [1, 1, 1]), ([6, 6.5, 7], [3, 2, 1]), ([], [])],
)
def test_equal_scores_share_a_place(scores, expected):
    assert list(places(dict(enumerate(scores))).values()) == expected


def test_each_scores_the_tricks_of_their_side():
    evening = Evening("ABCD", deals=2).do("begin").play([9, 8]).score([3, 7])
    assert evening.sheet == [("B", 33, 1), ("A", 27, 2), ("C", 25, 3), ("D", 19, 4)]
    card = evening.seen_by("B").drive.card
    assert [(x.round, x.partner, x.tricks) for x in card] == [(1, "A", 17), (2, "C", 16)]


def test_bots_are_listed_and_take_no_place():
    rows = Evening("AB").do("begin").score(4).seen_by().standings
    assert [(r.bot, r.tricks, r.place) for r in rows] == [(True, 9, None)] * 2 + [(False, 4, 1)] * 2


def test_sitting_out_scores_six_and_a_half_a_deal_once_the_round_is_over():
    evening = Evening(hall="ABCDE", deals=3).do("begin")
    assert ("E", 0, 1) in evening.sheet
    assert ("E", 19.5, 3) in evening.score([7, 7, 7]).sheet


def test_a_correction_changes_the_scores_and_never_a_move_that_was_made():
    evening = Evening(hall="ABCDEFGH").do("begin").play(9, 7)
    moved = evening.tables
    for _ in range(2):
        evening.do("hall_result", round=1, number=1, tricks=[4])
    assert evening.tables == moved
    assert evening.sheet[:2] == [("C", 9, 1), ("D", 9, 1)]
    (change,) = evening.seen_by("anybody").drive.corrections
    assert (change.before, change.after, change.names) == ([9], [4], list("ACBD"))


def test_a_correction_before_the_move_decides_the_move():
    assert Evening(hall="ABCD").do("begin").score(7).play(6).tables == ["ACDB"]


def test_prizes():
    evening = Evening(hall="ABCD", rounds=3, keep_partners=True).do("begin").play(10).play(8)
    assert evening.seen_by().drive.prizes == []
    prizes = evening.play(2).seen_by().drive.prizes
    assert [(prize.kind, prize.names, prize.tricks) for prize in prizes] == [
        ("first_half", ["A", "B"], 18),
        ("second_half", ["C", "D"], 11),
        ("lowest", ["C", "D"], 19),
    ]


def test_a_latecomer_does_not_win_the_lowest_score_by_coming_late():
    evening = Evening("ABC", rounds=2).do("begin").enter("L").play(7).play(7)
    assert ("L", 7, 4) in evening.sheet
    assert evening.seen_by().drive.prizes[-1].names == ["C"]


def test_ending_early_voids_a_round_that_not_all_have_played():
    evening = Evening(hall="ABCDEFGH").do("begin").play(7, 7)
    before = evening.sheet
    seen = evening.score(13).do("end_drive").seen_by()
    assert (seen.phase, seen.round, evening.sheet) == ("finished", 1, before)


def test_one_who_goes_home_stays_on_the_sheet_and_one_who_is_removed_does_not():
    evening = Evening("ABCD").do("begin").play(8)
    evening.do("go_home", "A").do("remove_entrant", entrant=evening.id("B"))
    assert evening.sheet == [("A", 8, 1), ("C", 5, 2), ("D", 5, 2)]
    assert evening.refusal("enter", "B") == "not_allowed/removed"


def test_past_64_a_player_gets_their_own_table_and_the_leaders():
    names = [f"P{number}" for number in range(200)]
    evening = Evening(names).do("begin").score(*[7] * 49, 6)
    seen = evening.seen_by("P196")
    assert [table.number for table in seen.tables] == [50]
    assert {row.name for row in seen.standings[10:]} == set(names[196:])
    for all_of_it in (evening.seen_by("boss"), evening.seen_by("screen", whole=True)):
        assert (len(all_of_it.tables), len(all_of_it.standings)) == (50, 200)
