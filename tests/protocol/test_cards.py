import msgspec
import pytest

from whist_protocol import Card, left_of, partner_of, rank_of, side_of, suit_of
from whist_protocol.cards import PACK, clockwise_from, other_side


@pytest.mark.parametrize(
    ("seat", "left", "partner", "side"),
    [("N", "E", "S", "NS"), ("E", "S", "W", "EW"), ("S", "W", "N", "NS"), ("W", "N", "E", "EW")],
)
def test_the_seats_run_clockwise(seat, left, partner, side):
    assert (left_of(seat), partner_of(seat), side_of(seat)) == (left, partner, side)
    assert clockwise_from(seat) == (seat, left, partner, partner_of(left))
    assert other_side(side) == side_of(left)


@pytest.mark.parametrize(
    ("card", "rank", "suit"), [("2C", 2, "C"), ("TD", 10, "D"), ("JH", 11, "H"), ("AS", 14, "S")]
)
def test_a_card_is_its_rank_and_its_suit(card, rank, suit):
    assert (rank_of(card), suit_of(card)) == (rank, suit)


def test_the_wire_takes_all_52_cards():
    assert len(set(msgspec.convert(PACK, list[Card]))) == 52


@pytest.mark.parametrize("text", ["", "A", "as", "SA", "1S", "10S", "AS\n", " AS", "A♠"])
def test_the_wire_takes_nothing_else_for_a_card(text):
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert(text, Card)
