import pytest
from msgspec.structs import replace

from tests.harness.deals import a_suit_each
from tests.harness.tabletop import Tabletop, newcomer
from whist_protocol import Human
from whist_server.study.finished_deal import finished_deal
from whist_server.tables.decide import knocking, people, returning, seating


def after_a_rubber(*guests):
    top = Tabletop(deals=[a_suit_each()] * 2)
    for name, seat in guests:
        top.join(name, seat)
    top.play_rubber()
    return top


def evening(top):
    public = top.public
    seated = {public.seats[seat].name: total for seat, total in public.totals.items()}
    every = seated | {leaver.name: leaver.total for leaver in public.leavers}
    return {name: total for name, total in every.items() if total}


@pytest.mark.parametrize(
    "change",
    [
        lambda top: top.send("Bob", "leave"),
        lambda top: top.send("Ann", "remove", seat="N"),
        lambda top: top.join("Eve", "E"),
        lambda top: top.join("Eve", "E") and top.send("Eve", "leave"),
        lambda top: top.send("Ann", "change_seat", seat="E", mover="W"),
        lambda top: top.send("Ann", "change_seat", seat="E"),
        lambda top: top.send("Ann", "cut"),
        lambda top: top.send("Bob", "leave") and top.join("Bob", "W"),
    ],
)
def test_totals_and_a_finished_deals_players_stay_with_their_people(change):
    top = after_a_rubber(("Bob", "N"))
    totals, players = evening(top), dict(top.public.sheet[-1].players)
    assert len(totals) == 4
    assert not isinstance(change(top), str)
    assert (evening(top), top.public.sheet[-1].players) == (totals, players)


@pytest.mark.parametrize(
    ("name", "number"), [("Ann", 2), ("ann\u200b", 2), ("Аnn", 2), ("Ａｎｎ", 2), ("Anna", 1)]
)
def test_names_that_look_alike_are_told_apart(name, number):
    top = Tabletop()
    top.step(seating.join, name, "N", newcomer("other"))
    assert top.public.people["N"].namesake == number


def test_lines_of_chat_stay_with_their_author_when_namesakes_swap():
    top = Tabletop(wait=True)
    top.step(seating.join, "Ann", "N", newcomer("other"))
    top.send("other", "chat", text="mine")
    top.send("Ann", "change_seat", seat="N")
    assert top.public.talk[-1].person == top.public.people["S"] != top.public.people["N"]


def test_removing_names_a_person_wherever_they_have_moved():
    top = Tabletop(wait=True)
    top.join("Eve", "E")
    top.join("Bob", "W")
    top.send("Ann", "change_seat", seat="W", mover="E")
    top.send("Ann", "remove", seat="E", person="Eve")
    assert top.table.seat_of("Bob") == "E"
    assert top.send("Ann", "remove", seat="E", person="Eve") == "not_allowed/not_a_person"


def test_a_deal_knows_who_played_each_card():
    top = Tabletop()
    for _ in range(20):
        top.play_card()
    top.join("Bob", "N")
    top.play_deal()
    deal = finished_deal(top.public, top.table.reasons, 0)
    norths = [deal.player_of(i).name for i, seat in enumerate(deal.players) if seat == "N"]
    assert norths == ["Fogg"] * 5 + ["Bob"] * 8


def test_one_whose_seat_was_freed_is_offered_it_again_with_their_total_and_no_mark():
    top = after_a_rubber(("Bob", "E"))
    total = top.public.totals["E"]
    top.next_deal()
    top.drop("Bob")
    top.send("Ann", "remove", seat="E")
    top.join("Bob")
    assert (top.table.seat_of("Bob"), top.public.totals["E"]) == ("E", total)
    assert top.public.deal.visitors == {}


@pytest.mark.parametrize("freed", [False, True])
def test_without_a_key_those_present_can_give_back_seat_name_and_total(freed):
    top = after_a_rubber(("Bob", "E"))
    totals = evening(top)
    top.send("Ann", "configure", locked=True)
    top.drop("Bob")
    if freed:
        top.send("Ann", "remove", seat="E")
    top.step(knocking.knock, "E", newcomer("new"))
    assert top.step(knocking.knock, "E", newcomer("rival")) == "not_allowed/knock_open"
    top.send("Ann", "let_in", seat="E")
    assert (top.table.proven_by("new")[0], top.public.seats["E"].name) == ("E", "Bob")
    assert (evening(top), top.public.knocks) == (totals, [])


@pytest.mark.parametrize(
    "then",
    [
        lambda top: top.send("Ann", "configure", locked=True),
        lambda top: top.send("Ann", "configure", listed=True),
        lambda top: top.join("Bob") and top.send("Bob", "leave"),
    ],
)
def test_nobody_is_let_in_with_nobody_there(then):
    then(top := Tabletop())
    top.drop("Ann")
    assert top.step(knocking.knock, "S", newcomer("new")) == "not_allowed/nobody_present"


def test_one_who_has_only_played_alone_needs_nobodys_word():
    top = Tabletop()
    top.drop("Ann")
    top.step(knocking.knock, "S", newcomer("new"))
    assert (top.table.proven_by("new")[0], top.public.deal.visitors) == ("S", {"S": "Ann"})


@pytest.mark.parametrize("waits", [False, True])
def test_those_present_carry_on_when_the_table_falls_to_one_who_is_away(waits):
    top = Tabletop()
    top.join("Bob", "W")
    top.join("Eve", "N")
    top.send("Ann", "configure", wait_for_absent=waits)
    top.drop("Bob")
    top.send("Ann", "leave")
    assert (top.public.owner, top.public.host) == ("W", "N")
    top.send("Eve", "remove", seat="W")
    assert top.public.owner == "N"


def test_an_heir_who_has_been_back_is_the_real_host():
    top = Tabletop()
    top.join("Bob", "W")
    top.join("Eve", "N")
    top.drop("Bob")
    top.send("Ann", "leave")
    top.reconnect("Bob")
    top.drop("Bob")
    top.end_grace("Bob")
    assert top.send("Eve", "remove", seat="W") == "not_allowed/remove_owner"


def test_a_table_that_everybody_has_left_says_so_and_keeps_no_chat():
    top = Tabletop()
    top.send("Ann", "chat", text="private")
    top.send("Ann", "leave")
    assert top.public.talk == []
    assert top.lobby().deserted


def test_a_program_is_shown_as_one_for_as_long_as_the_seat_is_its_own():
    top = Tabletop(wait=True)
    top.step(seating.join, "Bot", "E", replace(newcomer("Bot"), program=True))
    top.send("Bot", "change_seat", seat="W")
    top.step(people.rename, top.table.occupants["W"].person, "Better")
    top.drop("Bot")
    assert top.public.seats["W"] == Human("Better", "away", program=True)
    top.step(knocking.knock, "W", newcomer("new"))
    top.send("Ann", "let_in", seat="W")
    assert top.public.seats["W"] == Human("Better", "present")
    top.step(returning.with_token, "Bot", newcomer("Bot"))
    assert top.public.seats["W"] == Human("Better", "present", program=True)
