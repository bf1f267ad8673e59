"""South can follow suit, and spades are trumps unless the turn-up says otherwise."""

import pytest

from tests.server.bots.positions import normal


@pytest.mark.parametrize(
    ("hearts", "play", "card", "reason"),
    [
        ("K83", "E: 5H", "3H", "second_hand_low"),
        ("A83", "E: 5H", "3H", "second_hand_low"),
        ("K83", "E: QH", "3H", "second_hand_low"),
        ("A83", "E: QH", "AH", "cover_with_ace"),
        ("KQ3", "E: 5H", "QH", "lowest_of_sequence"),
        ("983", "E: KH", "3H", "cannot_win"),
        ("K83", "N: 5H 6H", "KH", "third_hand_high"),
        ("KQ3", "N: 5H 6H", "QH", "lowest_of_sequence"),
        ("AQ3", "N: 5H 6H", "QH", "finesse"),
        ("AQ3", "N: 5H KH", "AH", "third_hand_winner"),
        ("A83", "N: KH 6H", "3H", "partner_untopped"),
        ("432", "N: 6H 5H", "2H", "cannot_help"),
        ("A83", "N: QH 6H", "3H", "let_partner_try"),
        ("AKQ", "N: JH 6H", "QH", "must_overtake"),
        ("K64", "E: 5H", "6H", "free_cover"),
        ("A83", "N: 5H 3S", "3H", "cannot_win"),
        ("AJ3", "W: 5H 6H 9H", "JH", "win_cheaply"),
        ("AJ3", "W: 5H TH 9H", "3H", "partner_winning"),
    ],
)
def test_the_first_round_of_a_suit(hearts, play, card, reason):
    assert normal(f"654 {hearts} 8543 963", play) == (card, reason)


def test_second_hand_takes_the_second_round_with_the_master():
    assert normal("654 K8 8543 963", "E: AH 3H 2H 4H | 5H") == ("KH", "take_with_master")


def test_third_hand_wins_cheaply_once_the_last_player_has_shown_out():
    assert normal("654 K8 8543 963", "N: AH 2H 3H 2C | 5H 6H") == ("8H", "force_the_ruff")


def test_the_king_is_not_thrown_under_an_ace_that_was_turned_up():
    hand, play = "K83 654 8543 963", "N: 5S 6S"
    assert normal(hand, play, turn_up="AS") == ("3S", "turn_up")
    assert normal(hand, play, turn_up="2S") == ("KS", "third_hand_high")


def test_the_queen_is_not_finessed_into_a_king_that_was_turned_up():
    assert normal("AQ3 654 8543 963", "N: 5S 6S", turn_up="KS") == ("AS", "above_turn_up")


def test_partners_queen_is_not_left_to_a_king_that_was_turned_up():
    assert normal("A83 654 8543 963", "N: QS 6S", turn_up="KS") == ("AS", "above_turn_up")


@pytest.mark.parametrize(
    ("hand", "card", "reason"),
    [
        ("K7654 83 854 963", "8H", "call_for_trumps"),
        ("KJ54 83 8543 963", "8H", "call_for_trumps"),
        ("K754 83 8543 963", "3H", "cannot_win"),
        ("97654 83 854 963", "3H", "cannot_win"),
    ],
)
def test_a_call_needs_five_trumps_with_an_honour_or_four_with_two(hand, card, reason):
    assert normal(hand, "E: AH") == (card, reason)


def test_a_call_is_completed_with_the_lower_card():
    assert normal("K7654 93 85 963", "E: AH 8H 2H 4H | KH")[0] == "3H"
