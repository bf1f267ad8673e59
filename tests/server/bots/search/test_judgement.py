from tests.server.bots.positions import south, views
from whist_server.bots import Reason, choose


def test_at_four_all_a_trick_is_given_up_for_a_better_chance_of_the_odd_one():
    play = """N: 7S 5S 6S 8S | AH 4H 3H 5H | QH 9H 6H KH | 2D 3D AD 4D | 5D 7D KD 9D
               | 2C 5C QC 3C | AC 4C 8C TC | KC 6C 9C 2H | JH 3S 7C 8H | AS 4S JS"""
    for level in ("hard", "expert"):
        assert choose(level, south("- T J6 J", play, "2H"), 1).card == "TH"
        at_four_all = choose(level, south("- T J6 J", play, "2H", points=(4, 4)), 1)
        assert at_four_all.card != "TH"
        assert at_four_all.reason == Reason.PLAY_FOR_GAME


def test_expert_gives_the_maxims_reason_just_when_it_keeps_the_maxims_card():
    kept = set()
    for view in views(2, "normal"):
        expert, normal = choose("expert", view, 1), choose("normal", view, 1)
        kept.add(expert.card == normal.card)
        assert expert.reason == (normal.reason if expert.card == normal.card else Reason.SEARCH)
    assert kept == {True, False}
