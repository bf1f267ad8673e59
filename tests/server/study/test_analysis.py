from itertools import islice

import pytest
from msgspec.structs import replace

from tests.coach.claims import false_clauses
from tests.coach.position import Position
from tests.coach.sayings import Saying, turns
from tests.coach.silly import looks_silly
from tests.server.bots.positions import cards, south
from tests.server.study.deals import finished
from whist_protocol.cards import rank_of as rank
from whist_protocol.shapes import Layout, Rules
from whist_server.bots import choose
from whist_server.bots.memory import Memory
from whist_server.bots.sense import Silly
from whist_server.study.analysis import MISTAKE, analysis, verdict
from whist_server.study.par import par
from whist_server.study.slips import slip

HANDS = {
    "N": "Q73 AJ652 J4 Q85",
    "E": "J95 Q87 A962 K73",
    "S": "A64 K43 KT7 JT92",
    "W": "KT82 T9 Q853 A64",
}


def king_under_the_ace(hands=HANDS):
    return finished(Layout("W", "2S", {s: cards(hands[s]) for s in hands}), "AH 7H KH 9H")


def test_a_king_thrown_away_is_a_mistake_in_words_with_the_maxim_named():
    deal = king_under_the_ace()
    found = analysis(deal, "S")
    first, *others = found.verdicts
    assert (first.index, first.card, first.best, first.mistake) == (2, "KH", "3H", True)
    assert (first.reason, first.facts.card) == ("partner_untopped", "AH")
    assert (first.slip, first.slip_facts.card) == ("threw_high_card", "AH")
    assert [deal.players[each.index] for each in others] == ["S"] * len(others) != []
    assert found.expected[0] == par(deal).tricks["NS"] > found.expected[1]
    assert found.expected[12:] == [deal.score.tricks["NS"]] * 2


def test_a_verdict_has_no_hindsight():
    swapped = HANDS | {"E": "J95 Q87 Q853 A64", "W": "KT82 T9 A962 K73"}
    one, other = (analysis(king_under_the_ace(hands), "S") for hands in (HANDS, swapped))
    assert replace(one.verdicts[0], position=None) == replace(other.verdicts[0], position=None)


@pytest.mark.parametrize("rules", [Rules(), Rules("tricks", 2, ("NT",))])
def test_a_hint_is_never_a_mistake_though_expert_may_differ(rules):
    deals = [finished(seed=seed, points=(seed, 0), rules=rules) for seed in range(4)]
    verdicts = [each for deal in deals for each in analysis(deal, "S").verdicts]
    assert {(each.by_the_book, each.mistake) for each in verdicts} == {(True, False)}
    assert any(each.cost > 0 for each in verdicts)


def test_one_scale_judges_every_card_unless_the_score_is_named_and_best_is_experts():
    seen = set()
    for seed in range(6):
        for view in islice(turns(seed), 0, None, 3):
            if not (found := verdict(view, max(view.legal, key=rank))):
                continue
            assert found.best == choose("expert", view, len(view.played)).card
            said = Saying(f"reason.{found.reason}", Position(view), found.best, found.facts)
            assert not found.reason or not false_clauses(said)
            if found.chance is None:
                assert found.mistake == (found.cost >= MISTAKE and not found.by_the_book)
            seen.add(found.mistake)
    assert seen == {True, False}


def test_the_score_is_named_only_near_game():
    def chances(points):
        deals = (finished(seed=seed, level="easy", points=points) for seed in range(10))
        return {each.chance for deal in deals for each in analysis(deal, "S").verdicts}

    assert chances((0, 0)) == {None} < chances((4, 4))


def test_an_experts_own_card_is_its_real_choice_unless_it_was_hurried():
    deal = king_under_the_ace()
    deal = replace(deal, seats=deal.seats | {"S": replace(deal.seats["N"], level="expert")})
    assert all(each.best == each.card for each in analysis(deal, "S").verdicts)
    assert analysis(replace(deal, reasons=["hurried"] * 52), "S").verdicts[0].mistake


@pytest.mark.parametrize(
    ("hand", "play", "card", "named"),
    [
        ("J93 - KJ8543 9643", "N: AH 6H", "3S", "ruffed_partner"),
        ("654 K83 8543 963", "E: AH", "KH", "threw_high_card"),
        ("654 A83 8543 963", "W: 2H KH 4H", "AH", "overtook_partner"),
        ("654 A83 8543 963", "W: 2H 4H KH", "3H", "let_it_go"),
    ],
)
def test_a_plain_blunder_is_named(hand, play, card, named):
    found = verdict(south(hand, play), card)
    assert (found.mistake, found.slip) == (True, named)


def test_a_card_that_looks_silly_is_named_as_such_beside_normals():
    for seed in range(40):
        for view in turns(seed):
            m, better = Memory(view), choose("normal", view, 0).card
            for card in view.legal:
                if looks_silly(view, card) and better[1] != m.trump:
                    assert slip(m, card, better)[0] in set(Silly), (seed, card)
