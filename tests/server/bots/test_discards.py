"""South has none of the suit led, and spades are trumps."""

import pytest

from tests.server.bots.positions import normal


@pytest.mark.parametrize(
    ("play", "card", "reason"),
    [
        ("E: AH", "3S", "ruff"),
        ("N: 5H 6H", "3S", "ruff"),
        ("N: 5H 6S", "9S", "overruff"),
        ("N: 5H QS", "3C", "discard_weakest"),
        ("N: AH 6H", "3C", "leave_partners_winner"),
        ("W: 5H 9H 6H", "3C", "dont_ruff_partner"),
        ("W: 5H 4S 6H", "3C", "dont_ruff_partner"),
    ],
)
def test_whether_to_ruff(play, card, reason):
    assert normal("J93 - KJ8543 9643", play) == (card, reason)


def test_four_good_trumps_pass_a_doubtful_trick_but_not_a_lost_one():
    assert normal("KJ93 - KJ854 9643", "E: 5H") == ("3C", "keep_trumps")
    assert normal("KJ93 - KJ854 9643", "E: AH") == ("3S", "ruff")


def test_a_ruff_goes_above_the_turn_up_when_the_dealer_is_void_too():
    assert normal("J93 - KJ854 9643", "N: AH 2H 3H 2C | 4H KH", turn_up="7S") == (
        "9S",
        "above_turn_up",
    )


def test_second_hand_leaves_the_ruff_to_a_partner_who_is_void_too():
    assert normal("J93 - KJ854 9643", "E: AH 2H 3H 2C | KH") == ("3C", "partner_ruffs")


def test_second_hand_does_not_ruff_what_the_play_has_marked_as_partners():
    play = "N: KH 2H 3H 4H | JH 5H 2C 6H | 2D AD 3D 6D | 7H"
    assert normal("J93 - KJ8 9643", play) == ("3C", "partner_marked")


def test_second_hand_does_not_ruff_small_before_a_void():
    assert normal("J93 - KJ854 9643", "E: AH 2H 2C 3H | 4H") == ("3C", "avoid_overruff")


def test_best_trumps_to_spare_ruff_high_before_a_void():
    assert normal("AKQJ3 - KJ8 9643", "N: AH 2H 3H 2C | 4H KH") == ("JS", "ruff_high")


def test_a_suit_of_winners_is_not_called_the_weakest():
    assert normal("- AKQJ74 AKQJT98 -", "N: AC 2C") == ("4H", "discard_spare")


def test_a_long_strong_suit_is_not_called_the_weakest():
    play = "N: 5S 2S 6C 6S | 8S 9S AS JC | 4H 7H 8H JH | KS 5H 9H TS | 3S 3D"
    assert normal("- KT KQJT86 A", play, turn_up="6S") == ("6D", "discard_spare")


def test_a_suit_that_is_nearly_established_is_kept_whole():
    assert normal("- 98765432 KQJT8 -", "N: AS 2S")[0] == "2H"


def test_a_likely_winner_is_kept_while_there_is_rubbish():
    assert normal("- 9765432 JT973 K", "N: AS 2S")[0] == "3D"


def test_a_king_keeps_its_guard():
    assert normal("- 976543 97643 K3", "N: AS 2S") == ("3D", "discard_spare")


def test_against_a_trump_lead_the_discard_is_from_the_best_guarded_suit():
    hand = "- AJ8543 J964 973"
    assert normal(hand, "E: AS") == ("3H", "discard_guarded")
    assert normal(hand, "N: AS 2S") == ("3C", "discard_weakest")
