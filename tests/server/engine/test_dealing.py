from random import Random

from tests.harness.deals import a_deal, a_suit_each
from tests.harness.tabletop import Tabletop
from whist_protocol.cards import PACK, SEATS, left_of
from whist_server.engine.dealing import flaw, in_order, shuffled


def test_the_cards_go_round_from_the_dealers_left_and_the_last_is_turned_up():
    pack = Random(3).sample(PACK, 52)
    layout = shuffled("W", Random(3))
    assert (layout.turn_up, flaw(layout)) == (pack[-1], None)
    assert layout.hands["N"] == in_order(pack[::4])


def test_the_deal_passes_left_through_a_rubber_and_the_next_rubbers_dealer_is_drawn():
    steps = set()
    for seed in range(24):
        top = Tabletop(seed, deals=[a_suit_each("S")])
        top.play_deal()
        while not top.public.rubber:
            last = top.public.deal.dealer
            top.next_deal()
            assert top.public.deal.dealer == left_of(last)
            top.play_deal()
        last = top.public.deal.dealer
        top.next_deal()
        steps.add((SEATS.index(top.public.deal.dealer) - SEATS.index(last)) % 4)
    assert steps == {0, 1, 2, 3}


def test_presets_come_first_each_by_its_own_dealer():
    top, seen = Tabletop(deals=[a_deal(1, "W"), a_deal(2, "W")]), []
    for _ in range(3):
        seen.append((top.public.deal.preset, top.public.deal.turn_up))
        top.play_deal()
        top.next_deal()
    assert seen[:2] == [(True, a_deal(1, "W")["turn_up"]), (True, a_deal(2, "W")["turn_up"])]
    assert not seen[2][0]
