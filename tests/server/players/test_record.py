import pytest
from msgspec.structs import replace

from tests.server.study.deals import finished
from whist_protocol.players import PastDeal
from whist_protocol.shapes import Bot
from whist_server.players.decide import add_par
from whist_server.players.state.player import Player
from whist_server.players.state.record import Record
from whist_server.study.par import LEVELS_OVER_PAR

CARDS = finished()


def add(record, tricks, par, *, preset=False, assisted=False, bots=None):
    number = record.deals + 1
    deal = PastDeal(number, 0, "S", {}, "normal", "short", "H", tricks, preset, assisted)
    record.add(deal, {}, "normal", "normal")
    score = replace(CARDS.score, tricks={"NS": tricks}, assisted=assisted)
    cards = replace(CARDS, score=score, preset=preset, seats=CARDS.seats | (bots or {}))
    record.add_par(*add_par(Player(3, record=record), number, cards, par).par)


def test_the_mean_over_par_leaves_out_assisted_and_preset_deals():
    record = Record()
    add(record, 7, 6.4)
    add(record, 13, 2.0, assisted=True)
    add(record, 13, 2.0, preset=True)
    add(record, 5, 6.0)
    shown = record.shown({})
    assert [(point.deals, point.mean) for point in shown.over_par] == [(1, 0.6), (2, -0.2)]
    assert [deal.par for deal in shown.recent] == [6.0, 2.0, 2.0, 6.4]


def test_a_long_record_stays_small_and_its_plot_spans_it_evenly():
    record = Record()
    for _ in range(1001):
        add(record, 7, 6.5)
    shown = record.shown({})
    assert [point.deals for point in shown.over_par] == [*range(16, 1001, 16), 1001]
    assert (shown.over_par[-1].margin, len(shown.recent)) == (pytest.approx(0.06), 50)


def test_the_same_tricks_count_for_less_against_easy_and_older_deals_are_not_rated():
    def told(level):
        record = Record(with_par=500, over_par=500.0)  # as stored format 2 left it
        for _ in range(100):
            add(record, 7, 6.7, bots=dict.fromkeys("EW", Bot("Bot", level)))
        return record.shown(LEVELS_OVER_PAR).plays_like

    assert told("easy") == ["easy"]
    assert "expert" in told("normal")
