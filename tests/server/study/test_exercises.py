from typing import get_args

import pytest
from msgspec.structs import replace

from tests.server.study.deals import finished
from whist_protocol.practice import Topic
from whist_protocol.shapes import Human, Rules, Stint
from whist_server.bots import choose
from whist_server.bots.search.trial import Trial
from whist_server.study import exercises, positions
from whist_server.study.reasons import turns


@pytest.mark.parametrize("topic", get_args(Topic))
def test_a_fresh_position_has_a_best_card_that_a_maxim_explains_and_a_clearly_worse_one(topic):
    (found,) = exercises.fresh(1, 1, topic)
    view = positions.decode(found.position).table().view()
    maxim = choose("normal", view, 0).card
    tried = exercises.judge(found.position, maxim)
    assert (found.topic, tried.verdict.cost, bool(tried.reason)) == (topic, 0, True)

    # On other deals than those by which it was picked.
    tricks = Trial(view, seed=99).try_cards(view.legal, 2000).tricks.mean(axis=1)
    costs = tricks[view.legal.index(maxim)] - tricks
    assert costs.min() > -0.12
    assert costs.max() > 0.25


def test_five_fresh_positions_are_of_five_deals_and_several_topics():
    found = exercises.fresh(2, 5, None)
    assert len({tuple(positions.decode(each.position).deal.cards) for each in found}) == 5
    assert len({each.topic for each in found}) >= 3


@pytest.mark.parametrize(
    "rules", [Rules(), Rules("classic", 7, ("NT",)), Rules("tricks", 8, ("H",))]
)
def test_a_code_gives_back_the_turn_and_names_nobody(rules):
    deal = finished(level="easy", points=(7, 6) if rules.game == "tricks" else (3, 2), rules=rules)
    for index, (view, _) in enumerate(turns(deal)):
        if index in (0, 30, 51):
            position = positions.decode(positions.encode(deal, index))
            again = position.table().view()
            assert (again.deal, again.table.points) == (view.deal, view.table.points)
            assert position.deal.seats["S"].name == "-"


def test_a_stand_ins_or_an_earlier_players_mistakes_are_not_mine():
    deal = next(
        d for s in range(9) if exercises.mistakes_in(d := finished(seed=s, level="easy"), "S")
    )
    assert not exercises.mistakes_in(replace(deal, reasons=["random"] * 52), "S")
    earlier = [Stint(seat="S", player=Human("Ola", "present"), until=52)]
    assert not exercises.mistakes_in(replace(deal, earlier=earlier), "S")
