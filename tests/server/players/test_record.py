from types import SimpleNamespace

import pytest

from whist_protocol.players import PastDeal
from whist_server.players.decide import add_par
from whist_server.players.state.player import Player
from whist_server.players.state.record import Record


def add(record, tricks, par, *, preset=False, assisted=False):
    number = record.deals + 1
    deal = PastDeal(number, 0, "S", {}, "normal", "short", "H", tricks, preset, assisted)
    record.add(deal, {}, "normal", "normal")
    cards = SimpleNamespace(
        score=SimpleNamespace(tricks={"NS": tricks}), preset=preset, assisted=assisted
    )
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
