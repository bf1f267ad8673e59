"""Every sentence of the coach's is true of its position, clause by clause, in every game."""

import re
from collections import defaultdict

import pytest

from tests.coach import sayings
from tests.coach.claims import CHECKS, USUALLY, clauses, false_clauses, ruled_out, unchecked
from tests.coach.position import Position
from tests.coach.sayings import LANG, Saying, phrases
from tests.server.bots.positions import south
from whist_protocol.cards import clockwise_from, partner_of
from whist_protocol.coaching import Facts
from whist_protocol.shapes import Layout
from whist_server.bots import Reason, choose
from whist_server.bots.levels import runs_of
from whist_server.bots.memory import Memory
from whist_server.bots.sense import Silly
from whist_server.engine.playthrough import Playthrough
from whist_server.study import deal_code
from whist_server.study.meanings import Meaning, meaning
from whist_server.study.slips import Slip, slip

LANGUAGES = sorted(folder.name for folder in LANG.iterdir())
REASONS = {f"reason.{code}" for code in Reason}
MEANINGS = {f"meaning.{code}" for code in Meaning}
SLIPS = {f"slip.{code}" for code in (*Slip, *Silly)}
NEEDS = {"who": "seat", "other": "card", "that": "suit", "of_that": "suit", "n": "count"}
YOU = {"en": r"\byour?\b", "pl": r"\b(ty|twoj\w*|twój|masz|wasz\w*|ciebie|cię)\b"}


@pytest.fixture
def longer(pytestconfig):
    return pytestconfig.getoption("longer")


def all_true(said):
    """Returns the keys that were met. Each sentence must also find its gaps among its facts."""
    met, gaps_tried = set(), set()
    for each in said:
        assert not false_clauses(each), (each.key, each.card, each.at.hand, each.at.played)
        knower = each.asker or each.at
        assert each.facts.card not in knower.out - {knower.turn_up}
        given = frozenset(n for n in NEEDS.values() if getattr(each.facts, n) is not None)
        if (each.key, each.at.trump, given) not in gaps_tried:
            gaps_tried.add((each.key, each.at.trump, given))
            gaps = re.findall(r"\{(\w+)\}", "".join(map(each.phrase, LANGUAGES)))
            assert {NEEDS[gap] for gap in gaps if gap in NEEDS} <= given, each.key
        met.add(each.key)
    return met


def test_every_word_that_the_coach_says_is_covered_by_a_check_and_every_check_is_used():
    used = set()
    for key, phrase in phrases("en").items():
        if key.removesuffix(".NT") in REASONS | MEANINGS | SLIPS:
            for sentence in phrase.values() if isinstance(phrase, dict) else [phrase]:
                assert not unchecked(sentence), key
                used |= {*clauses(sentence)}
    assert used == CHECKS.keys()


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_code_has_a_sentence_and_a_reason_never_says_you_since_it_may_be_a_bots(language):
    words = phrases(language)
    assert words.keys() >= REASONS | MEANINGS | SLIPS
    assert not [key for key in REASONS if re.search(YOU[language], str(words[key]), re.IGNORECASE)]


def test_each_of_normals_reasons_is_met_and_is_true(longer):
    met = all_true(said for seed in range(800 * longer) for said in sayings.reasons(seed))
    others = "random earlier_maxim cover_court_card endgame search experience hurried play_for_game"
    assert REASONS - met == {f"reason.{code}" for code in others.split()}


@pytest.mark.parametrize(("level", "deals"), [("easy", 10), ("hard", 20), ("expert", 6)])
def test_the_other_levels_reasons_are_true(level, deals, longer):
    assert all_true(s for seed in range(deals * longer) for s in sayings.reasons(seed, level))


def test_each_meaning_is_met_and_is_true_whenever_it_is_asked(longer):
    said = (each for seed in range(200 * longer) for each in sayings.meanings(seed))
    assert all_true(said) == MEANINGS


def test_what_is_called_usual_is_so_in_two_real_hands_of_three(longer):
    times, tests = defaultdict(list), {clause.lower(): it for clause, (_, it) in USUALLY.items()}
    for seed in range(300 * longer):
        for said in sayings.meanings(seed, whims=0):
            for clause in tests.keys() & clauses(said.phrase()):
                times[clause].append(bool(tests[clause](said.at, said.card)))
    assert times.keys() == tests.keys()
    shares = {clause: sum(held) / len(held) for clause, held in times.items()}
    assert {clause: share for clause, share in shares.items() if share < 2 / 3} == {}


def test_what_is_called_usual_is_never_ruled_out_by_the_askers_own_cards(longer):
    for seed in range(200 * longer):
        for said in sayings.meanings(seed):
            assert not ruled_out(said), (said.key, said.card, said.asker.hand, said.asker.played)


def slips(seed):
    """Every card beside every other that is not its equal, whichever Expert might prefer."""
    for view in sayings.turns(seed):
        m, at = Memory(view), Position(view)
        cards = [run[0] for run in runs_of(m, view.legal, view.legal[0])]
        for card, better in ((one, other) for one in cards for other in cards if one != other):
            if found := slip(m, card, better):
                yield Saying(f"slip.{found[0]}", at, card, found[1], better=better)


def test_each_slip_is_met_and_is_true(longer):
    assert all_true(said for seed in range(60 * longer) for said in slips(seed)) == SLIPS


@pytest.mark.parametrize(
    ("hand", "play", "card", "reason", "facts"),
    [
        ("654 432 8543 963", "N: 6H 5H", "2H", "partner_winning", Facts("N", "6H", "H")),
        ("654 AKQ 8543 963", "N: JH 5H", "QH", "partner_winning", Facts("N", "JH", "H")),
        ("- AKQJ74 9865432 -", "N: AC 2C", "4H", "discard_weakest", Facts(suit="C")),
        ("- AK KQJT86 AKQJT", "N: AS 2S", "6D", "discard_weakest", Facts(suit="S")),
        ("543 9876 J85 96", "S: AH 2C 3H 4H", "9C", "safe_lead", Facts()),
        ("654 K83 8543 963", "E: 5H", "3H", "cannot_win", Facts("E", "5H", "H")),
        ("654 A8 8543 963", "E: KH 3H 2C 4H | QH", "AH", "cover_with_ace", Facts("E", "QH", "H")),
        (
            "654 A32 8543 96",
            "N: KH 4H 5H 2C | 9H 8H",
            "2H",
            "partner_high_enough",
            Facts("W", "9H"),
        ),
    ],
)
def test_the_checks_catch_a_false_reason(hand, play, card, reason, facts):
    assert false_clauses(Saying(f"reason.{reason}", Position(south(hand, play)), card, facts))


@pytest.mark.parametrize(
    ("code", "play", "told"),
    [
        ("4z65myynf3rwqg3uazxkbguosfzmanbf", "AC QC", "falls_high"),
        (
            "uh5degv6kudrk3gsu5mjbot5op55vibj",
            "6C 2C TC JC 8H 2H 7H JH KS 2S JS 6S 3S 9S AS 7S QC AC 4H 8C QS 5H KH 8S 5C",
            "hopes_for_ruff",
        ),
    ],
)
def test_partners_queen_under_an_ace_is_not_low_and_no_ruff_is_offered_to_a_hand_without_trumps(
    code, play, told
):
    table = Playthrough()
    table.deal(deal_code.decode(code).layout)
    for card in play.split():
        asker = partner_of(table.turn)
        table.play(card)
    assert meaning(table.view(asker), len(play.split()) - 1)[0] == told


def test_a_hand_that_is_full_of_one_suit_is_not_said_to_have_a_trump():
    """West leads to the eleventh trick. South's three cards can only be the hearts."""
    play = (
        "AS 3S 5S 7S 4S TS KS 8C 9H 3H 5H 2H 6H AH 7H 4H 4C 3C KC 9C 2C QC 6C AC TD 4D AD 2D"
        " KH QH 5D 5C KD 6D 2S 3D 7D 9D 7C QD"
    )
    hands = {"W": "9S 8S JC", "N": "QS JS 6S", "E": "TC JD 8D", "S": "JH TH 8H"}
    hands = {seat: cards.split() for seat, cards in hands.items()}
    seats = [seat for leader in "WWSSWENSEE" for seat in clockwise_from(leader)]
    for seat, card in zip(seats, play.split(), strict=True):
        hands[seat].append(card)
    table = Playthrough()
    table.deal(Layout(dealer="S", hands=hands, turn_up="QC"))
    for card in play.split():
        table.play(card)
    assert not Memory(table.view()).may_ruff("S", "S")
    assert not Position(table.view()).ruffs("S", "S")


def test_no_ace_is_put_on_a_court_card_before_a_player_who_may_ruff():
    assert choose("normal", south("654 A8 8543 963", "E: KH 3H 2C 4H | QH"), 0).card == "8H"
