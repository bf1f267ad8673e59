from collections import Counter
from itertools import permutations

import numpy as np
import pytest

from tests.server.bots.positions import south, views
from whist_protocol.cards import PACK, SEATS
from whist_server.bots.search import weights
from whist_server.bots.search.history import BITS, as_cards, as_set, seen_in
from whist_server.bots.search.kernel.inference import MOST_EVIDENCE, SHAPE, STRANGER, evidence
from whist_server.bots.search.loops import UNCOMPILED
from whist_server.bots.search.trial import Trial

NORTH, EAST, SOUTH, WEST = range(4)
HAND = "654 T83 8543 963"


def deals(view, number=2000):
    return Trial(view, 1).draw(number)[0]


def chance(view, seat, card):
    return (deals(view)[:, seat] & BITS[card] > 0).mean()


def fits(view, hands):
    """Whether the rules allow the seats to hold these cards now."""
    played, held = view.played, dict(zip(SEATS, map(as_cards, hands), strict=True))
    dealt = {seat: held[seat] + [p.card for p in played if p.seat == seat] for seat in SEATS}
    leads = [play.card[1] for play in played[::4] for _ in range(4)]
    voids = {(p.seat, led) for p, led in zip(played, leads, strict=False) if p.card[1] != led}
    return (
        set(held[view.seat]) == set(view.hand)
        and sorted(card for seat in SEATS for card in dealt[seat]) == sorted(PACK)
        and {len(cards) for cards in dealt.values()} == {13}
        and view.deal.turn_up in (None, *dealt[view.deal.dealer])
        and not any((seat, card[1]) in voids for seat in SEATS for card in held[seat])
    )


@pytest.mark.parametrize("trump", [None, "NT"])
def test_every_deal_fits_what_the_seat_knows(trump):
    for seed in range(3):
        for view in views(seed, trump=trump):
            assert all(fits(view, hands) for hands in deals(view, 10).tolist())


def exact_chances(view):
    """Of every way for the last six unseen cards to lie, by brute force."""
    history, odds = seen_in(UNCOMPILED, view), weights.inference(True)[STRANGER]
    me, rows = SEATS.index(view.seat), np.zeros(MOST_EVIDENCE, np.int64)
    unseen = as_cards(history[-1].unplayed & ~as_set(view.hand))
    ways, found = set(), {}
    for order in permutations(unseen):
        hands = [as_set(order[place::3]) for place in range(3)]
        ways.add((*hands[:me], as_set(view.hand), *hands[me:]))
    for hands in (way for way in ways if fits(view, way)):
        found[hands] = 1.0
        for seat in {0, 1, 2, 3} - {me}:
            for part in range(SHAPE + 1):
                found[hands] *= odds[
                    rows[: evidence(history, seat, hands[seat], part, rows)]
                ].prod()
    return {hands: odds / sum(found.values()) for hands, odds in found.items()}


def test_each_way_to_deal_is_drawn_as_often_as_it_is_likely():
    for seed in range(40):
        view = next(each for each in views(seed) if len(each.played) == 44)
        exact, drawn = exact_chances(view), Counter(map(tuple, deals(view, 20_000).tolist()))
        assert set(drawn) <= set(exact)
        for hands, odds in exact.items():
            assert drawn[hands] / 20_000 == pytest.approx(odds, abs=0.025), seed


def test_voids_that_no_swap_of_two_cards_can_get_round_hold_nothing_up():
    """Each hidden hand lacks a different suit, so only passing round changes a suit's length."""
    play = "S: AH 2C 2H 3H | AD 2D 3C 3D | AC 4C 5C 4H"
    view = south("AKQJT98765 - - -", play, "KS")
    view.deal.turn_up = None
    lengths = np.bitwise_count(deals(view)[:, NORTH] & as_set(c for c in PACK if c[1] == "H"))
    assert all(fits(view, hands) for hands in deals(view, 50).tolist())
    assert len(set(lengths.tolist())) > 3


def test_a_view_that_no_deal_fits_is_refused():
    with pytest.raises(ValueError, match="No deal fits"):
        Trial(south("AKQJT98765 - 32 -", "S: AH 2C 3C 4C", "KS"), 1)


def test_an_opening_lead_shows_length():
    hearts = as_set(card for card in PACK if card[1] == "H")
    lengths = np.bitwise_count(deals(south(HAND, "E: 4H")) & hearts).mean(axis=0)
    assert 1 + lengths[EAST] > lengths[WEST] + 0.7


def test_a_king_led_promises_the_ace_or_the_queen():
    view = south(HAND, "E: KH")
    assert chance(view, EAST, "AH") + chance(view, EAST, "QH") > 0.95


def test_third_hand_who_lets_a_jack_win_probably_lacks_the_ace_but_may_have_it():
    assert 0 < chance(south(HAND, "W: 5H JH 2H"), EAST, "AH") < 0.15
