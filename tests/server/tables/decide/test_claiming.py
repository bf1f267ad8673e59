from tests.harness.deals import a_deal, a_suit_each
from tests.harness.tabletop import Tabletop
from whist_server.engine.sight import private_events, snapshot_for
from whist_server.tables.decide.claiming import claimed_card


def long_suit():
    """South leads, with thirteen diamonds at no trumps."""
    return Tabletop(rules={"trumps": ["NT"]}, deals=[a_suit_each("E")])


def turn_seen(top, seat):
    return snapshot_for(seat, top.public, top.table.hands).deal.turn


def test_only_the_seat_on_lead_is_told_that_its_claim_would_stand():
    top = long_suit()
    assert [seat for seat in (*"NESW", None) if turn_seen(top, seat).claim] == ["S"]
    for _ in range(4):
        events = top.play_card()
    seen = private_events(events, top.public, top.table.hands)
    assert (list(seen), seen["S"][-1].claim, events[-1].claim) == (["S"], True, False)


def test_a_claim_is_refused_off_lead_or_if_a_trick_might_be_lost():
    assert Tabletop(deals=[a_deal()]).send("Ann", "claim") == "not_allowed/claim_fails"
    assert Tabletop(wait=True).send("Ann", "claim") == "not_allowed/off_lead"
    top = Tabletop(deals=[a_suit_each("S")])
    for _ in range(4):
        assert top.send("Ann", "claim") == "not_allowed/off_lead"
        top.play_card()
    assert top.send("Ann", "claim")[0].seat == "S"


def test_after_a_claim_the_server_plays_every_card_and_nobody_else_can():
    top = long_suit()
    top.join("Bob", "W")
    for _ in range(4):
        top.play_card()
    top.send("Ann", "claim")
    assert claimed_card(top.table, "S") == top.table.hands["S"][-1]
    assert claimed_card(top.table, "W") is None
    assert top.send("Ann", "claim") == top.send("Bob", "take_back") == "not_allowed/claimed"
    assert top.send("Ann", "play", card=top.legal()[0]) == "not_your_turn"
    while turn := top.public.deal.turn:
        assert (top.table.bot_level(turn.seat), top.table.awaited) == ("normal", [])
        assert turn_seen(top, turn.seat) == turn
        top.play_card()
    assert (top.public.sheet[-1].tricks["NS"], top.public.sheet[-1].assisted) == (13, False)
    assert top.table.awaited == ["S", "W"]
    top.next_deal()
    assert top.table.bot_level("S") is None
