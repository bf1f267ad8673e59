from tests.server.bots.positions import south, views
from whist_server.bots import Reason, choose


def test_at_four_all_a_trick_is_given_up_for_a_better_chance_of_the_odd_one():
    play = """E: AD 7D 4D 2D | 4H 3H KH 2H | 8D 4S 6D 3D | 9S 2S 3S AS | JH 8H 6H 7H
               | 5H TH AH TS | KS 5S 6S 7S | QS 8S 4C 9H | KD 5D 6C JD"""
    for level in ("hard", "expert"):
        assert choose(level, south("J - T9 J", play, "4S"), 1).card == "JC"
        at_four_all = choose(level, south("J - T9 J", play, "4S", points=(4, 4)), 1)
        assert at_four_all.card == "TD"
        assert at_four_all.reason == Reason.PLAY_FOR_GAME


def test_expert_gives_the_maxims_reason_just_when_it_keeps_the_maxims_card():
    kept = set()
    for view in views(2, "normal"):
        expert, normal = choose("expert", view, 1), choose("normal", view, 1)
        kept.add(expert.card == normal.card)
        assert expert.reason == (normal.reason if expert.card == normal.card else Reason.SEARCH)
    assert kept == {True, False}
