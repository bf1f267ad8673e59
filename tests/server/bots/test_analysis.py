import pytest

from tests.server.bots.positions import cards
from whist_protocol.shapes import Layout, Play
from whist_server.bots import choose
from whist_server.bots.analysis import analyse
from whist_server.bots.rehearsal import Rehearsal

LOVE_ALL = {"NS": 0, "EW": 0}
HANDS = {
    "N": "Q73 AJ652 J4 Q85",
    "E": "J95 Q87 A962 K73",
    "S": "A64 K43 KT7 JT92",
    "W": "KT82 T9 Q853 A64",
}


def deal(first_cards, hands=HANDS):
    """These cards, and then Normal's."""
    layout, table = Layout("W", "2S", {seat: cards(hands[seat]) for seat in hands}), Rehearsal()
    table.deal(layout)
    for card in first_cards.split():
        table.play(card)
    while table.turn:
        table.play(choose("normal", table.view(), 0).card)
    return layout, table.table.deal


@pytest.fixture(scope="module")
def blunder():
    """South throws the king of hearts under partner's ace."""
    layout, played = deal("AH 7H KH 9H")
    return played, *analyse(layout, played.played, "S", LOVE_ALL, True, 1)


def test_a_king_thrown_away_is_a_mistake_and_the_maxim_is_named(blunder):
    _, expected, (verdict, *_) = blunder
    assert (verdict.index, verdict.card, verdict.best) == (2, "KH", "3H")
    assert (verdict.mistake, verdict.reason) == (True, "partner_winning")
    assert verdict.cost > 0.25
    assert expected[1] < expected[0]


def test_the_expected_tricks_end_at_those_taken(blunder):
    played, expected, _ = blunder
    assert len(expected) == 14
    assert expected[12] == expected[13] == played.tricks["NS"]


def test_only_the_seats_own_choices_are_judged_and_sound_ones_pass(blunder):
    played, _, verdicts = blunder
    assert 4 < len(verdicts) < 13
    for verdict in verdicts[1:]:
        assert played.played[verdict.index] == Play("S", verdict.card)
        assert not verdict.mistake
        assert verdict.best != verdict.card or verdict.cost == 0


def test_a_verdict_has_no_hindsight(blunder):
    swapped = HANDS | {"E": "J95 Q87 Q853 A64", "W": "KT82 T9 A962 K73"}
    layout, played = deal("AH 7H KH 9H", swapped)
    assert analyse(layout, played.played, "S", LOVE_ALL, True, 1)[1][0] == blunder[2][0]
