import msgspec

from tests.harness.deals import a_suit_each
from tests.protocol.views import NIL, south, tell, waiting
from whist_protocol import Bot, Human, Snapshot, View
from whist_protocol import events as e
from whist_protocol.shapes import Person, Seen, Win


def won_rubber():
    view, seven = south("AS"), {"NS": 7, "EW": 0}
    tell(view, e.Score, {"NS": 13, "EW": 0}, seven, {"NS": 2, "EW": 2}, NIL, seven, [])
    tell(view, e.GameWon, "NS", 3)
    tell(view, e.RubberWon, "NS", 8)
    return view


def test_a_card_leaves_the_hand_and_closes_the_turn():
    view = south("AS 4S", legal="AS 4S")
    tell(view, e.CardPlayed, "S", "AS")
    assert (view.hand, view.deal.turn) == (["4S"], None)


def test_the_result_stands_between_deals():
    table = won_rubber().table
    assert (table.phase, table.points["NS"], table.games["NS"]) == ("between_deals", 7, [3])
    assert (table.sheet[-1].game, table.rubber) == (Win("NS", 3), Win("NS", 8))


def test_a_new_rubber_starts_on_a_clean_sheet():
    view = won_rubber()
    tell(view, e.Dealt, 2, "N", False, NIL, {"NS": [], "EW": []})
    assert (view.table.sheet, view.table.rubber, view.table.points) == ([], None, NIL)


def test_later_events_do_not_change_an_earlier_one():
    view = won_rubber()
    dealt = tell(view, e.Dealt, 2, "N", False, NIL, {"NS": [], "EW": []}, ["AS"])
    tell(view, e.CardPlayed, "S", "AS")
    tell(view, e.Score, NIL, NIL, NIL, NIL, NIL, [])
    tell(view, e.GameWon, "NS", 1)
    assert (dealt.hand, dealt.games["NS"]) == (["AS"], [])


def test_one_who_leaves_in_mid_deal_is_known_to_have_seen_the_hand():
    view = south("AS")
    tell(view, e.SeatChanged, "S", Bot("Aouda", "normal"), "left")
    assert view.deal.visitors == {"S": "Ala"}
    assert [(remark.name, remark.kind) for remark in view.table.talk] == [("Ala", "left")]


def test_having_seen_a_hand_follows_the_person_through_seats_namesakes_and_names():
    view, bot = south("AS"), Bot("Aouda", "normal")
    tell(view, e.SeatChanged, "S", bot, "left")
    tell(view, e.SeatChanged, "E", Human("Ala", "present"), "joined", Person("ala"))
    tell(view, e.SeatChanged, "S", Human("Ala", "present"), "joined", Person("other"))
    tell(view, e.SeatChanged, "S", bot, "left")
    tell(view, e.SeatChanged, "S", Human("Ala", "present"), "returned", Person("other"))
    tell(view, e.SeatChanged, "E", Human("Alicja", "present"), "renamed", Person("ala"))
    assert (view.deal.seen, view.deal.visitors) == ([Seen("ala", "S", "Alicja")], {"S": "Alicja"})


def test_only_the_last_twenty_remarks_are_kept():
    view = waiting()
    for number in range(25):
        tell(view, e.Chat, "S", str(number))
    assert [remark.text for remark in view.table.talk] == [str(n) for n in range(5, 25)]


async def test_a_seats_events_fold_into_the_snapshot_that_the_server_would_send(serve_here):
    server = await serve_here()
    host = await server.host(wait=True, deals=[a_suit_each()] * 2)
    friend = await server.join(host)
    await host.do("start")
    await friend.do("chat", text="Good luck")
    await friend.do("leave")
    await host.play(last_deal=3)
    await host.until(lambda: host.number == 3)
    await host.play_until(20)
    fresh = await server.resume(host)
    await host.until(lambda: host.seq >= fresh.snapshot["seq"])

    view = View("S", msgspec.convert(host.snapshot, Snapshot))
    for message in host.log:
        if view.table.seq < message.get("seq", 0) <= fresh.snapshot["seq"]:
            view.apply(msgspec.convert(message, e.Event))
    assert view.table == msgspec.convert(fresh.snapshot, Snapshot)
