"""South is on lead, and spades are trumps."""

import pytest

from tests.server.bots.positions import normal


@pytest.mark.parametrize(
    ("hearts", "card", "reason"),
    [
        ("AK763", "KH", "lead_king"),
        ("KQ763", "KH", "lead_king"),
        ("A9763", "AH", "lead_ace"),
        ("KQJT3", "TH", "lead_lower_equal"),
        ("KQJ63", "JH", "lead_lower_equal"),
        ("QJT63", "QH", "top_of_sequence"),
        ("KJT63", "TH", "lead_lower_equal"),
        ("JT963", "JH", "top_of_sequence"),
        ("KJ763", "6H", "fourth_best"),
    ],
)
def test_the_long_suit_is_opened_with_the_conventional_card(hearts, card, reason):
    assert normal(f"543 {hearts} 854 93") == (card, reason)


def test_from_four_the_ace_is_led_only_with_the_queen_and_jack():
    assert normal("543 AQJ3 854 963") == ("AH", "lead_ace")
    assert normal("543 AQ73 854 963") == ("3H", "fourth_best")


def test_of_two_long_suits_the_stronger_is_opened():
    assert normal("543 9763 KJ85 93") == ("5D", "fourth_best")


@pytest.mark.parametrize(
    ("hand", "card"),
    [("AK763 KJ763 8 93", "6S"), ("KQ763 KJ763 8 93", "6S"), ("AK97643 KJ7 8 93", "KS")],
)
def test_five_trumps_are_led_and_low_unless_there_are_seven(hand, card):
    assert normal(hand) == (card, "lead_trumps")


@pytest.mark.parametrize(
    ("hand", "card"),
    [("543 94 KJ85 963", "9H"), ("543 974 KJ85 96", "4H"), ("543 K74 KJ85 96", "KH")],
)
def test_partners_suit_is_returned_with_the_master_the_higher_of_two_or_the_lowest(hand, card):
    assert normal(hand, "N: 3H 5H AH 2H") == (card, "return_suit")


def test_partners_suit_is_not_returned_into_a_ruff():
    assert normal("543 94 KJ85 963", "N: 3H 2C AH 2H") == ("5D", "fourth_best")


def test_a_trump_lead_is_returned_at_once():
    assert normal("94 AKQ3 854 963", "N: 5S 3S AS 2S") == ("9S", "return_trumps")


def test_a_call_for_trumps_is_answered():
    hand = "J43 Q76 854 96"
    assert normal(hand, "S: KH 2H 8H 4H | AH 5H 3H 9H") == ("JS", "answer_call")
    assert normal(hand, "S: KH 2H 3H 4H | AH 5H 8H 9H") == ("QH", "cash_winner")


def test_partners_trumps_are_not_drawn():
    assert normal("KQJ98 - J854 963", "S: AS 2H 3S 2C", turn_up="3S") == ("4D", "fourth_best")


def test_the_best_trump_draws_the_last_ones():
    play = "S: AS 3S 4S 2S | KS 5S 6S 7S"
    assert normal("Q8 763 J85 963", play) == ("QS", "draw_trumps")


def test_four_trumps_are_led_to_protect_an_established_suit():
    assert normal("9643 KQ76 85 96", "S: AH 2H 3H 4H") == ("3S", "draw_trumps")


def test_partner_is_forced_only_by_a_hand_that_is_strong_in_trumps():
    assert normal("5432 97 KJ85 96", "S: AH 2H 2C 4H", turn_up="6S") == ("7H", "give_ruff")
    assert normal("543 976 KJ85 96", "S: AH 2H 2C 4H") == ("5D", "fourth_best")


def test_an_opponent_who_has_led_trumps_is_forced_with_any_card():
    play = "W: 5S 6S 7S AS | AH 2C 3H 4H"
    assert normal("43 976 KJ85 96", play) == ("6H", "weaken_trumps")


def test_a_strong_suit_of_five_is_shown_before_partners_is_returned():
    assert normal("543 94 KJ852 96", "N: 3H 5H AH 2H") == ("5D", "fourth_best")


def test_partners_suit_is_not_returned_after_it_was_won_cheaply():
    assert normal("543 94 KJ85 963", "N: 3H 5H TH 2H") == ("5D", "fourth_best")


def test_the_command_of_the_opponents_suit_is_kept():
    assert normal("543 A4 KJ85 963", "W: 3H 5H TH KH") == ("5D", "fourth_best")


def test_three_honours_in_trumps_are_led_from_below():
    assert normal("AKQ63 KJ763 8 93") == ("QS", "lead_trumps")


def test_an_opponent_is_forced_with_a_winner_only_by_a_hand_weak_in_trumps():
    assert normal("54 K76 J854 963", "S: AH 2C 3H 4H") == ("KH", "force_trump")
    assert normal("543 K76 J854 96", "S: AH 2C 3H 4H") == ("4D", "fourth_best")


def test_a_long_suit_that_would_be_ruffed_is_not_called_short():
    assert normal("543 9876 J85 96", "S: AH 2C 3H 4H") == ("9C", "avoid_ruff")


def test_a_losing_trump_is_not_led_once_an_opponent_has_none():
    assert normal("9876 - J8543 963", "S: AS 2H 3S 2S") == ("4D", "fourth_best")


def test_a_long_suit_with_a_high_sequence_comes_before_partners():
    assert normal("543 94 AKQ5 963", "N: 3H 5H AH 2H") == ("KD", "lead_king")


def test_after_the_king_the_lowest_winner_shows_partner_the_rest():
    assert normal("543 AQJ 854 963", "S: KH 2H 3H 4H") == ("JH", "cash_winner")


def test_the_honour_is_not_led_from_two_cards():
    play = "S: AD 3D 4D 5D | KD 6D 7D 8D | QD 9D TD JD | AC 2C 3C 4C | KC 5C 6C 7C"
    assert normal("543 K5 - QJT", play)[0] == "QC"
    play += " | QC 8C 9C 2D | JC 2H 3H 4H | TC 6H 7H 8H"
    assert normal("543 K5 - -", play) == ("5H", "only_suit")


def test_after_the_ace_comes_the_card_that_was_fourth_best():
    assert normal("543 9763 854 96", "S: AH 2H 4H 5H") == ("6H", "longest_suit")


def test_it_is_continued_before_another_is_opened():
    assert normal("543 T4 K985 96", "S: KH 2H 3H 5H | AH 6H 7H 8H") == ("4H", "keep_to_suit")


def test_with_no_long_plain_suit_a_lead_gives_little_away():
    assert normal("9543 JT4 K85 Q63") == ("3S", "draw_trumps")
    assert normal("954 JT4 K85 Q63", "S: AH 2H 3H 5H") == ("JH", "top_of_sequence")
    assert normal("954 JT4 J85 Q63", "E: 2D AD 3D 4D") == ("JH", "top_of_weak_suit")
