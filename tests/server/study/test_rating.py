from random import Random

import pytest
from msgspec.structs import replace

from tests.server.study.deals import finished
from whist_protocol.shapes import Bot, Stint
from whist_server.study.par import LEVELS_OVER_PAR, par
from whist_server.study.rating import OPPONENTS_GIVE, company_gave, plays_like

EASY, NORMAL, HARD, EXPERT = LEVELS_OVER_PAR.values()


@pytest.mark.parametrize(
    ("mean", "deals", "told"),
    [
        (NORMAL, 19, ([], None)),
        (NORMAL, 30, (["normal", "hard", "expert"], None)),
        (EASY, 300, (["easy"], None)),
        (NORMAL, 5000, (["normal"], None)),
        ((EASY + NORMAL) / 2, 1000, (["easy", "normal"], None)),
        (EASY - 1, 50, (["easy"], "below")),
        (EXPERT + 1, 50, (["expert"], "above")),
    ],
)
def test_what_a_player_is_told(mean, deals, told):
    assert plays_like(mean * deals, deals) == told


def test_after_the_50_deals_that_the_page_promises_it_is_never_too_early():
    means = [hundredths / 100 for hundredths in range(-150, 150)]
    assert all(plays_like(mean * 50, 50)[0] for mean in means)
    assert not all(plays_like(mean * 30, 30)[0] for mean in means)


def test_the_company_is_counted_card_by_card():
    deal = finished(level="normal")
    assert company_gave(deal, "S") == 0
    easy = Bot("Bot", "easy")
    assert company_gave(replace(deal, seats=deal.seats | {"N": easy}), "S") == pytest.approx(
        EASY - NORMAL
    )
    for_one_trick = replace(deal, earlier=[Stint(seat="E", player=easy, until=4)])
    assert company_gave(for_one_trick, "S") == pytest.approx(OPPONENTS_GIVE["easy"] / 26)


def test_easy_among_easy_bots_is_told_that_it_is_easy():
    """Its tricks alone would make it Normal. The benchmark has every level."""
    deals = [finished(seed=Random(seed).random(), level="easy") for seed in range(120)]
    over = sum(deal.score.tricks["NS"] - par(deal).tricks["NS"] for deal in deals)
    given = sum(company_gave(deal, "S") for deal in deals)
    assert "easy" not in plays_like(over, len(deals))[0]
    assert plays_like(over - given, len(deals)) == (["easy"], None)
