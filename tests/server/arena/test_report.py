from whist_server.arena.board import Result
from whist_server.arena.report import Timing, in_words, summarise


def board(edge, rubbers=()):
    return Result((), edge, list(rubbers), ([0.001] * 49 + [0.051], [0.0005] * 50))


def test_the_figures():
    report = summarise("a", "b", 3, [board(1, [True, False]), board(0), board(0.5, [True])])
    assert (report.edge, report.margin) == (0.5, 0.5658)
    assert (report.a_move, report.b_move) == (Timing(2, 51), Timing(0.5, 0.5))
    assert "+0.50 ± 0.57" in in_words(report)
    assert "67% (2 of 3)" in in_words(report)


def test_one_board_has_no_interval_and_no_rubber():
    words = in_words(summarise("a", "b", 3, [board(1)]))
    assert "±" not in words
    assert "none finished" in words
