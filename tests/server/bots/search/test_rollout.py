from random import Random

import numpy as np
import pytest

from whist_protocol.cards import SEATS
from whist_server.bots.search import weights
from whist_server.bots.search.history import as_cards, as_set, history_of
from whist_server.bots.search.kernel import basics, inference, rollout
from whist_server.bots.search.kernel.basics import next_random
from whist_server.bots.search.kernel.position import play_card
from whist_server.bots.search.kernel.rollout import BOOK, PRACTISED, choose_card
from whist_server.bots.search.loops import UNCOMPILED
from whist_server.bots.search.open_hands import expected_tricks
from whist_server.bots.search.trial import roll_out
from whist_server.engine.dealing import shuffled
from whist_server.engine.playthrough import Playthrough

with_and_without_trumps = pytest.mark.parametrize("trump", ["H", "NT"])
NO_CARD = np.zeros(1, np.int64)


def layouts(deals):
    rng = Random(1)
    return [shuffled(rng.choice(SEATS), rng) for _ in range(deals)]


def opening(layout, trump):
    return history_of(UNCOMPILED, layout.hands, layout.dealer, trump, [])[0]


@with_and_without_trumps
def test_the_engine_accepts_each_uncompiled_card_and_counts_the_compiled_rollouts_tricks(trump):
    styles, policy = np.array([[PRACTISED, BOOK]]), weights.policy(trump != "NT")
    for seed, layout in enumerate(layouts(100), 1):
        position, game = opening(layout, trump), Playthrough()
        game.deal(layout, trump)
        tricks = roll_out(position, NO_CARD, np.array([position.hands]), styles, np.array([seed]))
        while game.turn:
            assert game.turn == SEATS[position.turn]
            seed = next_random(seed)
            bit = choose_card(position, policy, styles[0, position.turn % 2], seed)
            (card,) = as_cards(bit)
            assert card in game.legal
            game.play(card)
            play_card(position, bit)
        assert tricks == position.tricks == game.table.deal.tricks["NS"]


@with_and_without_trumps
def test_the_shipped_practised_style_beats_the_book(trump):
    deals = layouts(1500)
    hands = np.array([[as_set(each.hands[seat]) for seat in SEATS] for each in deals])
    start, seeds = opening(deals[0], trump), np.arange(1, 1501) * 99_991
    ours, theirs = (
        roll_out(start, NO_CARD, hands, np.tile(styles, (1500, 1)), seeds)
        for styles in ([PRACTISED, BOOK], [BOOK, PRACTISED])
    )
    assert (ours - theirs).mean() / 2 > 0.15


@with_and_without_trumps
def test_open_hands_are_worth_what_they_took_once_no_choice_is_left(trump):
    for layout in layouts(5):
        game = Playthrough()
        game.deal(layout, trump)
        while game.turn:
            game.play(game.legal[-1])
        deal = game.table.deal
        for cards in (48, 50, 52):
            found = expected_tricks(layout.hands, layout.dealer, trump, deal.played[:cards], 9, 1)
            assert found == deal.tricks["NS"]


@pytest.mark.parametrize(("module", "rows"), [(rollout, rollout.ROWS), (inference, inference.ROWS)])
def test_every_table_of_features_fits_its_room(module, rows, monkeypatch):
    """Compiled code checks no bounds."""
    sizes = set()

    def row_of(features):
        assert min(value for value, _ in features) >= 0
        sizes.add(np.prod([values for _, values in features]))
        return basics.row_of(features)

    monkeypatch.setattr(module, "row_of", row_of)
    for layout in layouts(3):
        game = Playthrough()
        game.deal(layout, "H")
        rollout.play_out(opening(layout, "H"), weights.policy(True), [BOOK, BOOK], 1)
        while game.turn:
            game.play(game.legal[0])
        history = history_of(UNCOMPILED, {}, layout.dealer, "H", game.table.deal.played)
        for part in range(inference.SHAPE + 1):
            inference.evidence(history, 0, 0, part, np.zeros(inference.MOST_EVIDENCE, np.int64))
    assert len(sizes) > 5
    assert max(sizes) <= rows
