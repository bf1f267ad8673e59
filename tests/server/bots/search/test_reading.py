import numpy as np

from tests.server.bots.positions import south, views
from whist_protocol.cards import clockwise_from
from whist_server.bots.search.habits import Style, learned
from whist_server.bots.search.masks import WHOLE_SUIT, code_of, count, masks_of
from whist_server.bots.search.reading import Reading

WEST, NORTH, EAST = 1, 2, 3
HAND = "654 T83 8543 963"


def deals(view, number=1000):
    return Reading(view, Style.BOOK, learned()).deal(number, np.random.default_rng(1))


def chance(view, seat, card):
    code = code_of(card, view.trump)
    return (deals(view)[seat, code >> 13] & code & WHOLE_SUIT > 0).mean()


def test_every_deal_fits_what_the_seat_knows():
    for view in views(5):
        hands, seats, played = deals(view, 30), clockwise_from(view.seat), view.played
        assert (hands.sum(axis=0) == WHOLE_SUIT).all()
        assert (count(hands).sum(axis=1) == 13).all()
        known = [(view.seat, card) for card in view.hand] + [(view.deal.dealer, view.deal.turn_up)]
        for seat, card in known + [(play.seat, play.card) for play in played]:
            assert (hands[seats.index(seat)] & masks_of([card], view.trump)).any(axis=0).all()
        for index, play in enumerate(played):
            led = played[index - index % 4].card
            if play.card[1] != led[1]:
                left = hands[seats.index(play.seat)] & ~masks_of(
                    [p.card for p in played], view.trump
                )
                assert not left[code_of(led, view.trump) >> 13].any()


def test_an_opening_lead_shows_length():
    hearts = count(deals(south(HAND, "E: 4H"))[:, 1]).mean(axis=1)
    assert hearts[EAST] > hearts[WEST] + 0.7


def test_a_king_led_promises_the_ace_or_the_queen():
    view = south(HAND, "E: KH")
    assert chance(view, EAST, "AH") + chance(view, EAST, "QH") > 0.95


def test_third_hand_who_lets_a_jack_win_probably_lacks_the_ace_but_may_have_it():
    assert 0 < chance(south(HAND, "W: 5H JH 2H"), EAST, "AH") < 0.15
