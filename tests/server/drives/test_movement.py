"""Tables are written from North clockwise. A, C, E… start as ups, and B, D, F… as downs."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.server.drives.evening import Evening
from whist_server.drives.decide.movement import winners

TWELVE = "ABCDEFGHIJKL"


@pytest.mark.parametrize(
    ("tricks", "side"),
    [([7], "NS"), ([6], "EW"), ([13, 1], "NS"), ([4, 8], "EW"), ([6, 7], "NS"), ([7, 6], "EW")],
)
def test_the_round_is_won_on_tricks_and_if_level_by_its_last_deal(tricks, side):
    assert winners(tricks) == side


@pytest.mark.parametrize(
    ("online", "hall", "tables", "out"),
    [
        ("A", "", ["A***"], ""),
        ("AB", "", ["A*B*"], ""),
        ("ABCDE", "", ["ACBD", "E***"], ""),
        ("", "ABCDE", ["ACBD"], "E"),
        ("", "ABCDEFG", ["ACBD"], "EFG"),
        ("XYZ", "ABCD", ["ACBD", "XZY*"], ""),
        ("X", "AB", ["X***"], "AB"),
    ],
)
def test_players_pair_up_in_order_of_entry(online, hall, tables, out):
    evening = Evening(online, hall).do("begin")
    assert (evening.tables, evening.out) == (tables, out)


@pytest.mark.parametrize(
    ("partners", "ways", "tables"),
    [
        ({"A": "D"}, {}, ["ABDC"]),
        ({"A": "C", "B": "C", "C": "B"}, {}, ["ABDC"]),
        ({"A": "D", "B": "D"}, {}, ["ABDC"]),
        ({}, {"A": "down"}, ["BCAD"]),
        ({}, {"B": "up"}, ["BCAD"]),
        ({}, {"A": "up", "B": "up"}, ["ABCD"]),
        ({"A": "B"}, {"A": "up", "B": "up"}, ["ACBD"]),
    ],
)
def test_choices_of_partner_and_way(partners, ways, tables):
    evening = Evening("ABCD")
    for who, partner in partners.items():
        evening.do("choose_partner", who, partner=evening.id(partner))
    for who, way in ways.items():
        evening.do("choose_way", who, way=way)
    assert evening.do("begin").tables == tables


@pytest.mark.parametrize(
    ("players", "custom", "tricks", "after"),
    [
        ("ABCD", {}, [7], ["DCAB"]),
        ("ABCD", {}, [6], ["ACDB"]),
        ("ABCDEFGH", {}, [7, 7], ["DCEF", "HGAB"]),
        (TWELVE, {}, [7, 7, 7], ["DCIF", "HGAJ", "LKEB"]),
        (TWELVE, {}, [7, 6, 7], ["DCIH", "EAJF", "LKGB"]),
        (TWELVE, {"movers": "losers"}, [6, 7, 6], ["DCIH", "EAJF", "LKGB"]),
        (TWELVE, {"keep_partners": True}, [7, 6, 7], ["ICJD", "EAFB", "GKHL"]),
        ("ABCD", {"keep_partners": True}, [7], ["ACBD"]),
    ],
)
@pytest.mark.parametrize("room", ["online", "hall"])
def test_the_move(room, players, custom, tricks, after):
    assert Evening(**{room: players}, **custom).do("begin").play(*tricks).tables == after


def test_each_room_is_its_own_ring():
    assert Evening("WXYZ", "ABCD").do("begin").play(7, 7).tables == ["DCAB", "ZYWX"]


@pytest.mark.parametrize("people", [5, 6, 7, 9, 10, 11])
@pytest.mark.parametrize("keep_partners", [False, True])
def test_nobody_sits_out_again_before_everybody_has(people, keep_partners):
    evening = Evening(hall=TWELVE[:people], rounds=40, keep_partners=keep_partners).do("begin")
    times = Counter(dict.fromkeys(TWELVE[:people], 0))
    for number in range(30):
        times.update(evening.out)
        assert max(times.values()) - min(times.values()) <= 1
        evening.play(number * 5 % 14, number * 3 % 14)


def test_kept_partners_sit_out_together():
    evening = Evening(hall="ABCDEF", keep_partners=True).do("begin")
    assert [evening.out, evening.play(7).out, evening.play(7).out] == ["EF", "CD", "AB"]


def test_a_latecomer_takes_a_bots_chair_from_the_next_round():
    evening = Evening("ABC").do("begin").enter("L")
    assert evening.tables == ["ACB*"]
    assert evening.refusal("enter", "M") == "table_full"
    assert evening.play(7).tables == ["LCAB"]


def test_the_organiser_makes_room_with_one_table_however_often_they_tap():
    evening = Evening("ABCD").do("begin").do("add_table").do("add_table").enter("L")
    assert evening.play(7).tables == ["DCAB", "L***"]


def test_nobody_comes_in_once_the_last_round_has_begun():
    evening = Evening("A", rounds=1).do("begin")
    assert evening.refusal("enter", "L") == "table_full"
    assert evening.refusal("add_hall_player", name="L") == "not_allowed/last_round"


def test_latecomers_make_a_new_table_in_the_hall():
    evening = Evening(hall="ABCDEF").do("begin").do("add_hall_players", names=["L", "M"])
    assert (evening.play(7).tables, evening.out) == (["DCAB", "ELFM"], "")


def test_the_hall_closes_up_when_somebody_goes_home():
    evening = Evening(hall="ABCDEFGH").do("begin").score(7, 7)
    evening.do("go_home", entrant=evening.id("C")).move()
    assert len(evening.tables) == 1
    assert sorted(evening.tables[0] + evening.out) == list("ABDEFGH")


def test_a_substitute_takes_the_very_chair():
    evening = Evening(hall="ABCDEFGH").do("begin").score(7)
    evening.do("go_home", entrant=evening.id("A"), substitute="S")
    evening.do("go_home", entrant=evening.id("E"), substitute="T")
    assert evening.tables == ["ACBD", "TGFH"]
    assert evening.play(7, 7).tables == ["DCTF", "HGSB"]


def test_one_who_went_home_comes_back_only_by_asking():
    evening = Evening("ABCD").do("begin").do("go_home", "A").enter("A")
    assert evening.play(7).tables == ["DC*B"]
    assert evening.enter("A", again=True).play(7).tables == ["BCAD"]


STEPS = st.sampled_from(["play", "play", "enter", "hall", "go", "substitute", "back", "table"])


@settings(max_examples=60)
@given(
    st.integers(1, 9),
    st.integers(0, 11),
    st.booleans(),
    st.lists(st.tuples(STEPS, st.integers(0, 99)), max_size=30),
)
def test_whoever_comes_and_goes_each_has_one_chair_and_each_pair_both_ways(
    online, hall, keep, steps
):
    names = iter(map(chr, range(0x4E00, 0x5000)))
    players = [[next(names) for _ in range(count)] for count in (online, hall)]
    evening = Evening(*players, rounds=40, keep_partners=keep).do("begin")
    drive = evening.drive
    for step, pick in [*steps, ("play", 0)]:
        people = [entrant for entrant in drive.entrants.values() if not entrant.bot]
        one = people[pick % len(people)]
        if step == "enter":
            evening.refusal("enter", next(names))
        elif step == "hall":
            evening.do("add_hall_player", name=next(names))
        elif step in ("go", "substitute"):
            substitute = next(names) if step == "substitute" and one.hall else None
            evening.do("go_home", entrant=one.id, substitute=substitute)
        elif step == "back" and one.player:
            evening.refusal("enter", one.player, again=True)
        elif step == "table":
            evening.do("add_table")
        elif step == "play":
            evening.play(*[(pick + n * n) % 14 for n in range(40)])
            round_ = drive.rounds[-1]
            seated = [who for table in round_.tables for who in table.seats.values()]
            assert sorted(seated + round_.sitting_out) == sorted(e.id for e in drive.still_in())
            assert len(round_.sitting_out) < 4
            for table in round_.tables:
                four = [drive.entrants[table.seats[seat]] for seat in "NSEW"]
                assert {e.hall for e in four} == {table.table is None}
                assert {e.way for e in four[:2]} == {e.way for e in four[2:]} == {"up", "down"}
