from functools import partial
from itertools import chain, pairwise

import pytest

from tests.server.bots.positions import south, views
from whist_protocol.shapes import Pair
from whist_server.bots import Reason, choose
from whist_server.bots.search import choice
from whist_server.bots.search.trial import Results, Trial


@pytest.mark.parametrize("level", ["hard", "expert"])
def test_at_four_all_a_trick_is_given_up_for_a_better_chance_of_the_odd_one(level):
    play = """E: 7H 9H AH 2H | 4H 3H JH TH | QH 5S 6D KH | JS 3S 6S KS | 2C 5C KC AC
               | AS 7S 2S 5H | 8H 2D 8S 6H | JC QC 3C 9C | QS 9S 4S 4D | TS 4C 3D TD"""
    assert choose(level, south("- - A5 7", play, "2H"), 1).card == "AD"
    at_four_all = choose(level, south("- - A5 7", play, "2H", points=(4, 4)), 1)
    assert at_four_all.card == "5D"
    assert at_four_all.reason == Reason.PLAY_FOR_GAME


@pytest.fixture
def trials(monkeypatch):
    """The cards and result of each trial, as they are made."""
    made, try_cards = [], Trial.try_cards

    def spy(self, cards, deals):
        made.append((cards, try_cards(self, cards, deals)))
        return made[-1][1]

    monkeypatch.setattr(Trial, "try_cards", spy)
    return made


def is_beaten(card, trials, measure):
    def total(own, rival):
        met = [(cards, trial) for cards, trial in trials if rival in cards]
        return sum(measure(trial)[cards.index(own)].sum() for cards, trial in met)

    return any(total(rival, rival) > total(card, rival) for rival in trials[0][0])


def test_experts_reason_is_true_of_its_own_trials(trials):
    reasons = set()
    for seed in range(6):
        for view in views(seed, "normal"):
            trials.clear()
            view.table.points = Pair(NS=4 * (seed % 2), EW=0)
            expert, normal = choose("expert", view, 1), choose("normal", view, 1)
            reasons.add(expert.reason)
            if expert.card == normal.card:
                assert expert == normal
            elif expert.reason == Reason.SEARCH:
                assert not is_beaten(expert.card, trials, lambda trial: trial.tricks)
            elif expert.reason == Reason.PLAY_FOR_GAME:
                assert is_beaten(expert.card, trials, lambda trial: trial.tricks)
                assert not is_beaten(expert.card, trials, partial(Results.chances, view=view))
            else:
                assert expert.reason == Reason.EXPERIENCE
    assert Reason.SEARCH in reasons


def test_a_card_that_the_network_alone_chose_claims_no_trial(trials, monkeypatch):
    monkeypatch.setattr(choice, "_MOST_CARDS", 1)  # or it would seldom overrule a maxim alone
    choices = [(choose("expert", view, 1), choose("normal", view, 1)) for view in views(1)]
    assert {expert.reason for expert, normal in choices if expert != normal} == {Reason.EXPERIENCE}
    assert not trials


def test_an_obvious_card_costs_no_trial_and_a_close_one_does(trials):
    assert choose("expert", south("654 AT2 8543 963", "W: 5H 3H 9H"), 1).card == "TH"
    assert not trials
    choose("expert", south("654 J83 8543 963"), 1)
    assert trials


def test_a_later_round_tries_more_deals_and_only_cards_still_in_doubt(trials):
    dropped, counts = 0, set()
    for view in chain(*(views(seed, "normal") for seed in range(3))):
        trials.clear()
        card = choose("expert", view, 1).card
        counts.add(len(trials))
        for (before, short), (after, long) in pairwise(trials):
            assert {card} < set(after) <= set(before)
            assert long.tricks.shape[1] > short.tricks.shape[1]
            dropped += len(before) - len(after)
    assert dropped
    assert counts == set(range(len(choice._EXPERT_DEALS) + 1))
