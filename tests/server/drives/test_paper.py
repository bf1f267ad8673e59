import pytest

from tests.server.drives.evening import Evening


def typed(*cards, hall="ABCDE", **conditions):
    evening = Evening(hall=hall, rounds=4, paper_cards=True, **conditions).do("begin")
    for number, totals in enumerate(cards, 1):
        evening.do("card_total", entrant=f"p{number}", totals=totals)
    return evening


def prizes(evening):
    return [(x.card, x.kind, "".join(x.names), x.tricks) for x in evening.seen_by().drive.prizes]


def test_the_totals_must_be_26_a_table_and_deal_and_six_and_a_half_for_each_sitting_out():
    evening = typed([30.5], [27.5], [24.5], [21.5], [29])
    found = evening.seen_by().drive.paper
    assert (found.typed, found.expected, found.missing) == (133, 4 * 26 + 4 * 6.5, 0)
    assert evening.refusal("end_drive") == "not_allowed/cards_differ"
    evening.do("card_total", entrant="p5", totals=[26]).do("end_drive")
    assert evening.sheet[:2] == [("A", 30.5, 1), ("B", 27.5, 2)]
    assert prizes(evening) == [(None, "lowest", "D", 21.5)]


def test_the_organiser_may_accept_a_wrong_sum_and_a_missing_card_takes_no_place():
    evening = typed([30], [27], [24], [0]).do("end_drive", accept=True)
    assert evening.sheet[-2:] == [("D", 0, 4), ("E", 0, None)]
    assert prizes(evening) == [(None, "lowest", "D", 0)]


def test_a_card_with_fewer_rounds_counts_for_those_and_can_not_come_last():
    evening = typed([30], [27], [24], [23]).do("card_total", entrant="p5", totals=[13], rounds=2)
    assert prizes(evening.do("end_drive")) == [(None, "lowest", "D", 23)]


def test_each_prize_can_go_to_a_ladys_card_and_to_a_gentlemans():
    evening = typed([20, 10], [11, 16], [15, 7], [6, 19], hall="ABCD", prizes_by_card=True)
    assert evening.refusal("end_drive") == "not_allowed/cards_differ"
    for number, way in enumerate(["up", "up", "down", "down"], 1):
        evening.do("choose_way", entrant=f"p{number}", way=way)
    assert prizes(evening.do("end_drive")) == [
        ("up", "highest", "A", 30),
        ("up", "first_half", "A", 20),
        ("up", "second_half", "B", 16),
        ("up", "lowest", "B", 27),
        ("down", "highest", "D", 25),
        ("down", "first_half", "C", 15),
        ("down", "second_half", "D", 19),
        ("down", "lowest", "C", 22),
    ]


@pytest.mark.parametrize("totals", [[53], [27, 1]])
def test_a_card_can_not_have_more_tricks_than_were_played(totals):
    refusal = typed().refusal("card_total", entrant="p1", totals=totals)
    assert refusal == "bad_message/too_many_tricks"


def test_nobody_plays_online():
    assert Evening(paper_cards=True).refusal("enter", "X") == "not_allowed/paper_cards"
    assert Evening("X").refusal("configure_drive", paper_cards=True) == "not_allowed/paper_cards"


def test_a_total_that_a_merge_has_handed_on_is_undone_only_after_the_merge():
    evening = typed([30]).do("merge_entrants", entrant="p1", into="p2")
    total = evening.drive.acts[-2].number
    assert evening.refusal("undo", act=total) == "not_allowed/changed_since"
    assert evening.undo().do("undo", act=total).seen_by().drive.paper.typed == 0
