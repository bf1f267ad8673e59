from random import Random

import pytest

from tests.server.bots.positions import south, views
from whist_server.bots import Reason, choose, in_a_hurry, searches
from whist_server.bots.levels import runs_of
from whist_server.bots.memory import Memory
from whist_server.bots.search import network
from whist_server.bots.search.history import BITS, seen_in
from whist_server.bots.search.kernel.inputs import distinct_card
from whist_server.bots.search.loops import fastest
from whist_server.engine.dealing import shuffled
from whist_server.engine.playthrough import Playthrough

with_and_without_trumps = pytest.mark.parametrize("trump", [None, "NT"])


def values(view, cards):
    return network.values(fastest(), view, seen_in(fastest(), view), cards)


@with_and_without_trumps
def test_the_network_sees_the_same_runs_of_equal_cards_as_the_maxims(trump):
    for seed in range(6):
        for view in views(seed, trump=trump):
            runs, now = (
                runs_of(Memory(view), view.legal, view.legal[0]),
                seen_in(fastest(), view)[-1],
            )
            for run in runs:
                assert {distinct_card(now, BITS[card]) for card in run} == {min(map(BITS.get, run))}
            assert all(len(set(values(view, run))) == 1 for run in runs)


def test_winning_cheaply_is_worth_more_than_wasting_the_ace_or_losing_the_trick():
    ace, ten, two = values(south("654 AT2 8543 963", "W: 5H 3H 9H"), ["AH", "TH", "2H"])
    assert ten > max(ace, two) + 0.2


@with_and_without_trumps
def test_with_no_time_to_search_expert_still_beats_normal(trump):
    rng, edge, boards = Random(1), 0, 80
    for _ in range(boards):
        layout = shuffled("W", rng)
        for side in ("NS", "EW"):
            table = Playthrough()
            table.deal(layout, trump)
            while table.turn:
                view = table.view()
                hurried = view.seat in side and searches("expert", view)
                choice = in_a_hurry("expert", view) if hurried else choose("normal", view, 0)
                assert (choice.reason == Reason.HURRIED) == hurried
                table.play(choice.card)
            edge += (table.table.deal.tricks[side] - 6.5) / 2 / boards
    assert edge > 0.1
