import pytest

from tests.server.drives.evening import NOW, Evening
from whist_server.drives.decide import rounds
from whist_server.drives.state import Now, Result


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("begin", {}),
        ("add_hall_player", {"name": "X"}),
        ("add_hall_players", {"names": ["X"]}),
        ("add_table", {}),
        ("hall_result", {"round": 1, "number": 1, "tricks": [7]}),
        ("configure_drive", {"rounds": 3}),
        ("pause", {}),
        ("clear_result", {"round": 1, "number": 1}),
        ("next_round", {"after": 1}),
        ("let_back", {"entrant": "p2"}),
        ("merge_entrants", {"entrant": "p2", "into": "p1"}),
        ("card_total", {"entrant": "p2", "totals": [7]}),
        ("undo", {"act": 1}),
        ("end_drive", {}),
        ("remove_entrant", {"entrant": "p2"}),
        ("go_home", {"entrant": "p2"}),
        ("rename_entrant", {"entrant": "p2", "name": "X"}),
        ("choose_way", {"entrant": "p2", "way": "up"}),
        ("choose_partner", {"entrant": "p2", "partner": "p1"}),
    ],
)
def test_only_the_organiser(kind, fields):
    assert Evening("AB").refusal(kind, "A", **fields) == "not_host"


@pytest.mark.parametrize(
    ("kind", "fields", "refusal"),
    [
        ("begin", {}, "not_allowed/already_started"),
        ("hall_result", {"round": 2, "number": 1, "tricks": [7]}, "not_allowed/no_such_table"),
        ("hall_result", {"round": 1, "number": 3, "tricks": [7]}, "not_allowed/no_such_table"),
        ("hall_result", {"round": 1, "number": 2, "tricks": [7]}, "not_allowed/online_table"),
        ("hall_result", {"round": 1, "number": 1, "tricks": [7, 7]}, "bad_message"),
        ("configure_drive", {"deals": 2}, "not_allowed/already_started"),
        ("choose_way", {"entrant": "p1", "way": "up"}, "not_allowed/already_started"),
        ("go_home", {"entrant": "p1", "substitute": "S"}, "not_allowed/online_table"),
        ("remove_entrant", {"entrant": "p99"}, "not_allowed/no_such_player"),
        ("go_home", {}, "not_seated"),
    ],
)
def test_refusals_once_it_has_begun(kind, fields, refusal):
    assert Evening("X", "ABCD").do("begin").refusal(kind, **fields) == refusal


@pytest.mark.parametrize("hall", ["", "ABC"])
def test_it_needs_a_table_to_begin(hall):
    assert Evening(hall=hall).refusal("begin") == "not_allowed/too_few"


@pytest.mark.parametrize("partner", ["p1", "p3"])
def test_a_partner_is_somebody_else_in_the_same_room(partner):
    refusal = Evening("XY", "A").refusal("choose_partner", "X", partner=partner)
    assert refusal == "not_allowed/bad_partner"


def test_the_401st_is_refused_and_a_list_goes_in_whole_or_not_at_all():
    evening = Evening(hall=[f"P{number}" for number in range(399)])
    assert evening.refusal("add_hall_players", names=["A", "B"]) == "table_full/drive_full"
    assert evening.enter("A").refusal("enter", "B") == "table_full/drive_full"
    assert evening.enter("A").seen_by().players == 400


def test_trumps_run_on_by_the_number_of_the_deal():
    evening = Evening("A", deals=3).do("begin")
    assert evening.seen_by().drive.trumps == ["H", "D", "S"]
    assert evening.play([7, 7, 7]).seen_by().drive.trumps == ["C", "H", "D"]


def test_a_result_that_comes_twice_or_late_changes_nothing():
    evening = Evening("A").do("begin").score(7)
    assert rounds.online_results(evening.drive, [Result(1, 1, [7])], NOW) is None
    assert rounds.online_results(evening.move().drive, [Result(1, 1, [7])], NOW) is None


def test_the_wait_for_the_next_round_starts_at_the_last_result_and_stops_for_tea():
    evening = Evening("A").do("begin")
    assert rounds.wait_left(evening.drive, 105, 20) is None
    assert rounds.wait_left(evening.score(7).drive, 105, 20) == 15
    assert rounds.wait_left(evening.do("pause").drive, 500, 20) is None
    assert (
        rounds.wait_left(
            evening.take(rounds.pause(evening.drive, Now(500, 0), paused=False)).drive, 501, 20
        )
        == 19
    )


def test_fewer_rounds_end_it_with_the_round_in_play():
    playing = Evening("A").do("begin").do("configure_drive", rounds=1)
    assert (playing.drive.phase, playing.score(7).drive.phase) == ("playing", "finished")
    assert (
        Evening("A").do("begin").score(7).do("configure_drive", rounds=1).drive.phase == "finished"
    )


def test_chat_is_for_entrants_and_the_organiser():
    evening = Evening("A", name="Ela").do("chat", text="Tea!").do("chat", "A", text="Good")
    talk = evening.seen_by("A").drive.talk
    assert [(x.name, x.organiser, x.text) for x in talk] == [
        ("Ela", True, "Tea!"),
        ("A", False, "Good"),
    ]
    assert evening.refusal("chat", "stranger", text="Hi") == "not_seated"
