import pytest
from msgspec.structs import replace

from tests.coach.claims import false_clauses
from tests.coach.position import Position
from tests.coach.sayings import Saying
from tests.server.study.deals import finished
from whist_protocol.coaching import Facts
from whist_protocol.shapes import Rules
from whist_server.study.reasons import turns
from whist_server.study.review import review


def true_reasons(deal):
    shown = review(deal)
    for (view, card), reason, facts in zip(turns(deal), shown.reasons, shown.facts, strict=True):
        said = Saying(f"reason.{reason}", Position(view), card, facts or Facts())
        assert reason is None or not false_clauses(said), reason
    return shown.reasons


@pytest.mark.parametrize("level", ["easy", "normal", "hard", "expert"])
@pytest.mark.parametrize("rules", [Rules(), Rules("classic", 7, ("NT",))])
def test_a_review_gives_each_bots_reason_with_true_facts(level, rules):
    deal = finished(seed=5, level=level, rules=rules)
    assert true_reasons(deal) == deal.reasons


def test_a_stored_reason_that_is_false_or_no_longer_ours_is_not_repeated():
    deal = finished(seed=1, level="easy")
    stored = [reason and "partner_winning" for reason in deal.reasons]
    given = true_reasons(replace(deal, reasons=stored))
    assert [reason is None for reason in given] == [reason is None for reason in stored]
    assert {"earlier_maxim", "only_card", "cannot_win"} <= set(given)
