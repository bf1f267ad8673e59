import copy
import pickle
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.server.bots.positions import south, views
from whist_protocol.cards import PACK, SEATS, rank_of
from whist_protocol.shapes import Layout, Play
from whist_server.bots import Choice, Reason, choose, searches
from whist_server.engine.dealing import shuffled
from whist_server.engine.playthrough import Playthrough
from whist_server.engine.trick import winner

LEVELS = ["easy", "normal", "hard", "expert"]
seeds = st.integers(0, 2**32)


def dealt_another_way(layout, table, rng):
    """The same play so far, with the cards that the seat on turn can't see swapped about."""
    played, seat = table.view().played, table.turn
    voids = {
        (p.seat, played[i - i % 4].card[1])
        for i, p in enumerate(played)
        if p.card[1] != played[i - i % 4].card[1]
    }
    seen = {play.card for play in played} | {layout.turn_up}
    owners = {card: each for each in SEATS for card in layout.hands[each]}
    unseen = [card for card, owner in owners.items() if owner != seat and card not in seen]
    for _ in range(200):
        a, b = rng.sample(unseen, 2)
        if not voids & {(owners[a], b[1]), (owners[b], a[1])}:
            owners[a], owners[b] = owners[b], owners[a]
    hands = {each: [card for card in owners if owners[card] == each] for each in SEATS}
    other = Playthrough()
    other.deal(Layout(layout.dealer, layout.turn_up, hands))
    for play in played:
        assert play.card in other.view().legal
        other.play(play.card)
    return other


@pytest.mark.parametrize("level", LEVELS)
@settings(max_examples=20)
@given(seed=seeds, tricks=st.integers(0, 10), place=st.integers(0, 3))
def test_the_card_does_not_depend_on_the_unseen_cards(level, seed, tricks, place):
    rng, table = Random(seed), Playthrough()
    table.deal(layout := shuffled("W", rng))
    for _ in range(4 * (10 - tricks) + place):
        table.play(rng.choice(table.view().legal))
    other = dealt_another_way(layout, table, rng)
    assert choose(level, other.view(), seed) == choose(level, table.view(), seed)


@pytest.mark.parametrize(
    ("level", "deals"), [("easy", 20), ("normal", 20), ("hard", 3), ("expert", 2)]
)
@pytest.mark.parametrize("trump", [None, "NT"])
def test_every_card_is_legal_and_the_view_is_left_alone(level, deals, trump):
    for seed in range(deals):
        for view in views(seed, trump=trump):
            before = pickle.dumps(view)
            choice = choose(level, view, seed)
            assert choice.card in view.legal
            assert (choice.reason == Reason.ONLY_CARD) == (len(view.legal) == 1)
            assert pickle.dumps(view) == before
            assert pickle.loads(pickle.dumps(choice)) == choice


def test_normal_ignores_the_seed_and_the_order_of_the_hand():
    for seed in range(10):
        for view in views(seed):
            shuffled_view = copy.deepcopy(view)
            Random(seed).shuffle(shuffled_view.deal.hand)
            Random(seed).shuffle(shuffled_view.deal.turn.legal)
            assert choose("normal", shuffled_view, 1) == choose("normal", view, 2)


def test_normal_as_last_hand_never_takes_partners_trick_without_need():
    for seed in range(40):
        for view in views(seed):
            if len(view.trick) == 3 and winner(view.trick, view.trump) == view.trick[1].seat:
                takers = {
                    card
                    for card in view.legal
                    if winner([*view.trick, Play(view.seat, card)], view.trump) == view.seat
                }
                assert choose("normal", view, 0).card not in takers or takers == set(view.legal)


def test_every_second_card_of_easy_is_random_and_the_rest_are_normals():
    for view in views(3):
        choices = {choose("easy", view, seed) for seed in range(200)}
        if len(view.played) // 4 % 2:
            assert {choice.card for choice in choices} == set(view.legal)
        else:
            assert choices == {choose("normal", view, 0)}


@pytest.mark.parametrize(("hand", "led"), [("654 K83 8543 963", "QH"), ("K83 654 8543 963", "JS")])
def test_hard_covers_a_court_card_as_second_hand_where_normal_plays_low(hand, led):
    view = south(hand, f"E: {led}")
    assert choose("normal", view, 0).card == "3" + led[1]
    assert choose("hard", view, 0) == Choice("K" + led[1], Reason.COVER_COURT_CARD)


def test_hard_covers_at_the_end_of_a_deal_too():
    covered = 0
    for seed in range(60):
        for view in views(seed):
            if len(view.trick) == 1 and len(view.hand) <= 6 and view.trick[0].card[0] in "JQK":
                court = view.trick[0].card
                covers = [c for c in view.legal if c[1] == court[1] and rank_of(c) > rank_of(court)]
                if 0 < len(covers) < len(view.legal):
                    assert choose("hard", view, seed).card in covers
                    covered += 1
    assert covered


def test_hard_searches_the_last_six_tricks_and_expert_all():
    sizes = {level: {len(v.hand) for v in views(1) if searches(level, v)} for level in LEVELS}
    assert sizes["easy"] == sizes["normal"] == set()
    assert (max(sizes["hard"]), max(sizes["expert"])) == (6, 13)


def test_a_move_that_does_not_search_needs_no_numpy():
    program = """if True:
        import sys
        from tests.server.bots.positions import views
        from whist_server.bots import choose, searches
        for view in views(1):
            for level in ("easy", "normal", "hard", "expert"):
                searches(level, view) or choose(level, view, 0)
        sys.exit("numpy" in sys.modules)
    """
    subprocess.run([sys.executable, "-c", program], check=True, cwd=Path(__file__).parents[3])


def test_a_deal_of_four_whole_suits_is_no_trouble():
    hands = {seat: list(PACK[13 * index :][:13]) for index, seat in enumerate(SEATS)}
    hands["N"][0], hands["E"][5] = hands["E"][5], hands["N"][0]  # so that there is a choice
    table = Playthrough()
    table.deal(Layout("W", "2C", hands))
    while table.turn:
        table.play(choose("expert", table.view(), 1).card)
    assert table.table.deal.tricks == {"NS": 0, "EW": 13}
