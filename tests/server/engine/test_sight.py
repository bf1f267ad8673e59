import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.harness.tabletop import Tabletop, cards_named, hidden_from
from whist_protocol import Snapshot, View
from whist_protocol.cards import SEATS
from whist_protocol.events import Event
from whist_server.engine.sight import private_events, snapshot_for


def over_the_wire(message, kind):
    return msgspec.json.decode(msgspec.json.encode(message), type=kind)


@settings(max_examples=6)
@given(st.integers(0, 2**32))
def test_no_view_holds_a_hidden_card_and_a_snapshot_is_the_events_folded_up(seed):
    top = Tabletop(seed, wait=True)
    views = [View(seat, over_the_wire(top.public, Snapshot)) for seat in (*SEATS, None)]

    def check(entry):
        for view in views:
            private = private_events(entry.events, top.public, top.table.hands)
            events = private.get(view.seat, entry.events)
            snapshot = snapshot_for(view.seat, top.public, top.table.hands)
            assert not cards_named([events, snapshot]) & hidden_from(view.seat, top.table)
            for event in over_the_wire(events, list[Event]):
                view.apply(event)
            assert view.table == snapshot
            assert view.hand == (top.table.hands[view.seat] if view.seat else [])

    top.on_entry = check
    top.send("Ann", "start")
    top.join("Bob")
    top.send("Bob", "chat", text="hello")
    top.send("Bob", "leave")
    top.play_rubber()
    top.next_deal()


def test_only_the_seat_on_turn_is_told_its_legal_cards():
    top = Tabletop()
    events = top.play_card()
    ((seat, seen),) = private_events(events, top.public, top.table.hands).items()
    assert (seat, seen[-1].legal, events[-1].legal) == (events[-1].seat, top.legal(), None)
