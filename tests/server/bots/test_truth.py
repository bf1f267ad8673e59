"""No reason is false, and no level above Easy looks silly, in any game."""

from collections import Counter
from random import Random

import pytest

from tests.server.bots.positions import south
from tests.server.bots.truths import CHECKS, is_true, looks_silly
from whist_protocol.cards import SEATS
from whist_protocol.coaching import Facts
from whist_protocol.shapes import Pair, Rules
from whist_server.bots import Reason, choose
from whist_server.bots.facts import facts_of
from whist_server.bots.memory import Memory
from whist_server.bots.sense import sensible
from whist_server.engine.dealing import shuffled
from whist_server.engine.playthrough import Playthrough

GAMES = [Rules(), Rules(), Rules("classic", 7, ("D",)), Rules("tricks", 1, ("NT",))]


def turns(seed):
    """A deal by Normal with a few cards at random, which lead to positions that it would avoid."""
    rng = Random(seed)
    table = Playthrough(Pair(NS=rng.randrange(5), EW=rng.randrange(5)), rules=GAMES[seed % 4])
    table.deal(shuffled(rng.choice(SEATS), rng))
    while table.turn:
        yield (view := table.view())
        table.play(rng.choice(view.legal) if rng.random() < 0.1 else choose("normal", view, 0).card)


@pytest.fixture
def longer(pytestconfig):
    return pytestconfig.getoption("longer")


def reasons_given(level, deals):
    given = Counter()
    for seed in range(deals):
        for view in turns(seed):
            choice = choose(level, view, seed)
            facts = facts_of(Memory(view), choice)
            assert is_true(view, choice.card, choice.reason, facts), (
                seed,
                len(view.played),
                choice,
            )
            assert level == "easy" or not looks_silly(view, choice.card), (seed, len(view.played))
            given[choice.reason] += 1
    return given


def test_every_reason_has_a_check():
    assert CHECKS.keys() == set(Reason)


def test_each_of_normals_reasons_is_met_and_is_always_true(longer):
    others = {"random", "earlier_maxim", "cover_court_card", "endgame", "search", "experience"}
    met = reasons_given("normal", 800 * longer).keys()
    assert set(Reason) - met == {*others, "hurried", "play_for_game"}


@pytest.mark.parametrize(("level", "deals"), [("easy", 20), ("hard", 20), ("expert", 8)])
def test_the_other_levels_reasons_are_true(level, deals, longer):
    assert reasons_given(level, deals * longer).total() == 52 * deals * longer


@pytest.mark.parametrize(
    ("hand", "play", "card", "reason", "facts"),
    [
        ("654 432 8543 963", "N: 6H 5H", "2H", "partner_winning", Facts("N", "6H", "H")),
        ("654 AKQ 8543 963", "N: JH 5H", "QH", "partner_winning", Facts("N", "JH", "H")),
        ("- AKQJ74 9865432 -", "N: AC 2C", "4H", "discard_weakest", Facts(suit="C")),
        ("543 9876 J85 96", "S: AH 2C 3H 4H", "9C", "safe_lead", Facts()),
        ("AKQJT98765432 - - -", "S:", "AS", "lead_trumps", Facts(count=13)),
        ("654 K83 8543 963", "E: 5H", "3H", "cannot_win", Facts("E", "5H", "H")),
    ],
)
def test_the_checks_catch_a_false_reason(hand, play, card, reason, facts):
    assert not is_true(south(hand, play), card, reason, facts)


@pytest.mark.parametrize(
    ("hand", "play", "card"),
    [
        ("J93 - KJ8543 9643", "N: AH 6H", "3S"),
        ("J93 - KJ8543 9643", "N: 5H QS", "3S"),
        ("654 K83 8543 963", "E: AH", "KH"),
        ("654 A83 8543 963", "W: 2H KH 4H", "AH"),
        ("- - AKQJT98 976543", "E: AH", "8D"),
        ("- - KQJ JT98765432", "E: AH", "JD"),
    ],
)
def test_a_silly_play_is_seen_by_the_count_and_by_the_bots_filter(hand, play, card):
    view = south(hand, play)
    assert looks_silly(view, card)
    assert card not in sensible(Memory(view), view.legal)
