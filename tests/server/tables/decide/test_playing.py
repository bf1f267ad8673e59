from tests.harness.deals import a_deal
from tests.harness.tabletop import Tabletop


def test_a_card_is_checked_in_the_order_of_the_contract():
    deal = a_deal(dealer="N")
    top = Tabletop(deals=[deal])
    theirs = deal["hands"]["W"][0]
    assert top.send("Ann", "play", card=theirs, turn=0) == "not_your_turn"
    led = top.play_card()[0].card
    assert top.send("Ann", "play", card=theirs, turn=0) == "stale_turn"
    assert top.send("Ann", "play", card=theirs) == "not_in_hand"
    revoke = next(card for card in deal["hands"]["S"] if card[1] != led[1])
    assert top.send("Ann", "play", card=revoke) == "must_follow_suit"
    assert top.send("Nobody", "play", card=revoke) == "not_seated"
    card = top.legal()[0]
    assert top.send("Ann", "play", card=card, turn=top.public.seq)[0].card == card


def test_only_the_host_starts_and_only_once():
    top = Tabletop(wait=True)
    top.join("Bob")
    assert top.send("Ann", "play", card="AS") == "not_your_turn"
    assert top.send("Bob", "start") == "not_host"
    top.send("Ann", "start")
    assert top.send("Ann", "start") == "not_allowed/already_started"


def test_the_next_deal_waits_for_the_present_and_the_away_but_not_for_a_stand_in():
    top = Tabletop()
    top.join("Bob")
    assert top.send("Ann", "ready") == []
    top.play_deal()
    top.send("Ann", "ready")
    assert top.send("Ann", "ready") == []
    top.drop("Bob")
    assert top.public.deal.number == 1
    top.end_grace("Bob")
    assert top.public.deal.number == 2


def test_nothing_is_dealt_with_nobody_present():
    top = Tabletop()
    top.join("Bob")
    top.play_deal()
    top.send("Ann", "ready")
    top.drop("Ann")
    top.send("Bob", "leave")
    assert top.public.deal.number == 1
    top.reconnect("Ann")
    assert top.public.deal.number == 2
