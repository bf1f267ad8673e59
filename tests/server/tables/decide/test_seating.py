import pytest

from tests.harness.deals import a_deal
from tests.harness.tabletop import DAY, Tabletop
from whist_server.refusal import Refusal


def levels(top):
    return [getattr(player, "level", None) for player in top.public.seats.values()]


def test_friends_get_the_partners_seat_then_the_next_clockwise():
    top = Tabletop()
    assert [top.join(name)[0].seat for name in ("Bob", "Cat", "Dan")] == ["N", "W", "E"]
    assert top.join("Eve") == "table_full"
    assert top.join("Eve", "N") == "seat_taken"


def test_a_persons_bot_partner_is_always_normal():
    top = Tabletop(level="hard")
    assert levels(top) == ["normal", "hard", None, "hard"]
    top.join("Bob", "E")
    assert levels(top) == ["normal", None, None, "normal"]
    top.send("Bob", "leave")
    assert levels(top) == ["normal", "hard", None, "hard"]


def test_a_seat_that_changes_hands_keeps_its_cards_and_its_turn():
    top = Tabletop(deals=[a_deal(dealer="W")])
    turn = top.public.deal.turn
    top.join("Bob")
    card = a_deal(dealer="W")["hands"]["N"][0]
    assert top.send("Bob", "play", card=card, turn=turn.seq)[0].card == card


def test_the_host_is_followed_by_the_next_person_clockwise_or_the_next_to_join():
    top = Tabletop()
    top.join("Bob", "E")
    top.join("Cat", "N")
    top.send("Ann", "leave")
    assert top.public.host == "N"
    top.send("Cat", "configure", locked=True)
    top.send("Cat", "leave")
    top.send("Bob", "leave")
    assert top.public.owner is None
    top.join("Dan", "W")
    assert (top.public.host, top.public.owner) == ("W", "W")


def test_peeping_at_the_bots_hands_leaves_a_trace_that_chat_cannot_push_out():
    top = Tabletop()
    top.drop("Ann")
    for seat in "NEW":
        top.join("Spy", seat)
        for _ in range(30):
            top.send("Spy", "chat", text="nothing to see")
        top.send("Spy", "leave")
    assert top.public.deal.visitors == {"N": "Spy", "E": "Spy", "W": "Spy"}


def test_the_host_removes_a_player_and_locks_the_table():
    top = Tabletop()
    top.join("Bob")
    assert top.send("Bob", "remove", seat="S") == "not_host"
    assert top.send("Bob", "configure", locked=True) == "not_host"
    assert top.send("Ann", "remove", seat="S") == "not_allowed/remove_self"
    assert top.send("Ann", "remove", seat="E") == "not_allowed/not_a_person"
    top.send("Ann", "remove", seat="N")
    top.send("Ann", "configure", locked=True)
    assert top.send("Bob", "chat", text="hey") == "not_seated"
    assert top.join("Bob") == "table_locked"
    assert top.lobby().open == []


def test_an_acting_host_cannot_remove_the_real_one():
    top = Tabletop()
    top.join("Bob")
    top.drop("Ann")
    top.end_grace("Ann")
    assert top.public.host == "N"
    assert top.send("Bob", "remove", seat="S") == "not_allowed/remove_owner"


def test_a_seat_is_held_for_a_day_then_opens_to_a_join_that_names_it():
    top = Tabletop()
    for name in ("Bob", "Cat", "Dan"):
        top.join(name)
    top.drop("Bob")
    top.now += DAY - 1
    assert top.join("Bob again", "N") == "seat_taken/seat_held"
    top.now += 1
    assert top.lobby().open == ["N"]
    assert top.join("Bob again") == "table_full"
    top.join("Bob again", "N")
    assert (top.table.seat_of("Bob again"), top.table.seat_of("Bob")) == ("N", None)


@pytest.mark.parametrize(("friends", "owner"), [([], "S"), (["Bob"], "N")])
def test_taking_the_hosts_abandoned_seat_brings_no_power_over_others(friends, owner):
    top = Tabletop()
    for name in friends:
        top.join(name)
    top.drop("Ann")
    top.now += DAY
    top.join("Somebody", "S")
    assert top.public.owner == owner


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda deal: deal["hands"]["N"].pop(), "N has 12 cards"),
        (lambda deal: deal["hands"].update(N=deal["hands"]["S"]), "dealt twice"),
        (lambda deal: deal.update(dealer="N"), "turn-up"),
    ],
)
def test_an_impossible_deal_is_refused_with_its_number_and_its_flaw(spoil, why):
    spoil(deal := a_deal())
    with pytest.raises(Refusal, match=f"Deal 2 is impossible: .*{why}"):
        Tabletop(deals=[a_deal(), deal])
