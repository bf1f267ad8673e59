from random import Random

import pytest
from msgspec.structs import replace

from whist_protocol import Rules
from whist_server.engine.dealing import shuffled
from whist_server.engine.playthrough import Playthrough
from whist_server.refusal import Refusal
from whist_server.study.board_code import board_of, decode, encode
from whist_server.study.review import review

NAMES = ("żuk:play", "normal", "x" * 60, "normal")
PRINTED = (
    "wjbkthpko2n35w3ai3oa63ta2etdvllhpcojxersrga6ccaxkpzkfmvz3mrbj33fjzmxs5"
    "cpng3fkqkomls3fph4ulomjhe3dikuiaviayafaqbgsy"
)


def boards(rules, count):
    room, rng = Playthrough(rules=rules), Random(1)
    for number in range(count):
        room.deal(shuffled(rng.choice("NESW"), rng))
        while room.turn:
            room.play(rng.choice(room.view().legal))
        yield board_of(room, 100 + number, NAMES), room.table.deal.trump


@pytest.mark.parametrize(
    "rules", [None, Rules("classic", 9), Rules("tricks", 32, ("H", "NT", "C")), Rules("tricks", 2)]
)
def test_a_code_gives_back_the_cards_the_play_the_score_and_the_names(rules):
    for board, trump in boards(rules, 8):
        found, meant = review(decode(encode(board).upper())), review(board)
        assert (found.trump, found.number) == (trump, board.score.number)
        # A game for tricks ends by the count of its deals, which the page doesn't show here.
        assert replace(found.score, game=meant.score.game) == meant.score
        assert replace(found, score=meant.score) == meant


def test_a_link_that_was_printed_once_still_opens():
    board, _ = next(boards(None, 1))
    assert (decode(PRINTED).cards, decode(PRINTED).seats) == (board.cards, board.seats)


def test_a_code_that_is_cut_short_or_mistyped_is_refused():
    short = [PRINTED[:end] for end in range(len(PRINTED))]
    wrong = [PRINTED[:at] + sign + PRINTED[at + 1 :] for at in (5, 33, 50, 70) for sign in "7é"]
    for code in {*short, *wrong} - {PRINTED}:
        with pytest.raises(Refusal, match="damaged"):
            decode(code)
