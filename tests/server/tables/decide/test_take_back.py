import msgspec
import pytest
from msgspec.structs import replace

from tests.harness.deals import a_deal
from tests.harness.tabletop import Tabletop, newcomer
from whist_server.study.finished_deal import finished_deal
from whist_server.tables.decide import seating, take_back
from whist_server.tables.decide.playing import help_given
from whist_server.tables.state import Entry, Table


def after(cards, *friends):
    """Ann, South, led. Her friends sit North, West and East."""
    top = Tabletop(deals=[a_deal()])
    for name in friends:
        top.join(name)
    for _ in range(cards):
        top.play_card()
    return top


def position(table):
    deal = table.public.deal
    return table.hands, table.reasons, deal.turn.seat, replace(deal, turn=None, assisted=False)


def request(top):
    return top.public.deal.take_back


def test_against_bots_it_goes_back_at_once_again_and_again_to_the_first_card():
    top, before = after(0), []
    for _ in range(51):
        if top.public.deal.turn.seat == "S":
            before.append(top.table.copy())
        top.play_card()
    while before:
        seq = top.public.seq
        top.send("Ann", "take_back")
        assert position(top.table) == position(before.pop())
        assert top.public.deal.turn.seq == top.public.seq > seq
    assert top.send("Ann", "take_back") == "not_allowed/nothing_to_take_back"


def test_another_node_gets_the_same_table_from_the_entries_alone():
    top = after(9)
    top.send("Ann", "take_back")
    top.play_card()
    table = msgspec.json.decode(top.first, type=Table)
    for entry in top.log:
        table.apply(msgspec.json.decode(entry, type=Entry))
    assert table == top.table


def test_a_finished_deal_stays_finished():
    assert after(52).send("Ann", "take_back") == "not_allowed/nothing_to_take_back"


@pytest.mark.parametrize(
    "aid",
    [
        lambda top: top.send("Ann", "take_back"),
        lambda top: top.apply(lambda: help_given(top.table)),
    ],
)
def test_that_deal_alone_is_marked_as_assisted(aid):
    top = after(5)
    aid(top)
    assert top.play_deal()[2].assisted
    assert top.public.deal.assisted
    assert finished_deal(top.public, top.table.reasons, 0).assisted
    top.next_deal()
    assert not top.play_deal()[2].assisted


def test_every_other_person_must_agree_and_the_bots_wait():
    top = after(3, "Bob", "Cy")
    top.send("Ann", "take_back")
    assert (request(top).awaited, top.table.bot_level("E")) == (["N", "W"], None)
    assert top.send("Ann", "take_back") == top.send("Ann", "answer_take_back", agree=True) == []
    assert top.send("Bob", "take_back") == "not_allowed/take_back_open"
    top.send("Bob", "answer_take_back", agree=True)
    assert (request(top).awaited, len(top.public.deal.played)) == (["W"], 3)
    top.send("Cy", "answer_take_back", agree=True, request=request(top).seq)
    assert (request(top), top.public.deal.played, top.table.bot_level("E")) == (None, [], "normal")


@pytest.mark.parametrize(
    ("end", "reason"),
    [
        (lambda top: top.send("Bob", "answer_take_back", agree=False), "refused"),
        (lambda top: top.send("Ann", "answer_take_back", agree=False), "withdrawn"),
        (lambda top: top.step(take_back.lapse, request(top).seq), "lapsed"),
        (lambda top: top.join("Cy"), "lapsed"),
        (lambda top: top.send("Bob", "leave"), "lapsed"),
        (lambda top: top.send("Ann", "leave"), "lapsed"),
        (lambda top: top.drop("Ann") and top.end_grace("Ann"), "lapsed"),
        (lambda top: top.send("Bob", "play", card=top.legal()[0]), None),
    ],
)
def test_a_request_that_ends_leaves_the_cards_played(end, reason):
    top = after(2, "Bob")
    top.send("Ann", "take_back")
    assert getattr(end(top)[-1], "reason", None) == reason
    assert (request(top), top.public.deal.assisted) == (None, False)
    assert len(top.public.deal.played) >= 2


def test_a_late_answer_or_timer_does_not_touch_the_next_request():
    top = after(2, "Bob")
    first = top.send("Ann", "take_back")[0].seq
    top.send("Bob", "answer_take_back", agree=False)
    assert top.send("Bob", "answer_take_back", agree=True) == "not_allowed/no_request"
    top.send("Ann", "take_back")
    assert (
        top.send("Bob", "answer_take_back", agree=True, request=first) == "not_allowed/no_request"
    )
    assert top.step(take_back.lapse, first) == []


def test_one_who_is_away_must_agree_until_a_stand_in_plays_for_them():
    top = after(2, "Bob")
    top.drop("Bob")
    top.send("Ann", "take_back")
    assert request(top).awaited == ["N"]
    top.end_grace("Bob")
    assert top.public.deal.played == []


def test_one_who_comes_back_from_a_stand_in_is_asked_too():
    top = after(2, "Bob", "Cy")
    top.drop("Bob")
    top.end_grace("Bob")
    top.send("Ann", "take_back")
    assert request(top).awaited == ["W"]
    top.reconnect("Bob")
    assert request(top).awaited == ["N", "W"]


def test_a_program_agrees_by_itself():
    top = after(2)
    top.step(seating.join, "Bot", "N", replace(newcomer("Bot"), program=True))
    top.send("Ann", "take_back")
    assert (request(top), top.public.deal.played) == (None, [])
