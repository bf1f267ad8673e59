from random import Random

import numpy as np
import pytest

from whist_protocol.cards import SEATS, left_of
from whist_server.bots.search.boards import Boards
from whist_server.bots.search.habits import Style, learned
from whist_server.bots.search.holdings import Pack
from whist_server.bots.search.open_hands import expected_tricks
from whist_server.bots.search.playout import (
    Worlds,
    moods,
    next_cards,
    play_out,
    play_out_in_c,
    play_out_in_numpy,
)
from whist_server.engine.dealing import shuffled
from whist_server.engine.playthrough import Playthrough

with_and_without_trumps = pytest.mark.parametrize("trump", ["H", "NT"])


def set_out(layouts, trump, styles):
    pack = Pack(trump)
    ranks = np.array([[pack.ranks(each.hands[seat]) for seat in SEATS] for each in layouts])
    leaders = np.array([SEATS.index(left_of(each.dealer)) for each in layouts])
    worlds = Worlds(
        pack.hands(ranks.transpose(1, 2, 0)),
        np.array(styles * 2)[:, None].repeat(len(layouts), axis=1),
        moods(len(layouts), np.random.default_rng(1), steady=False),
    )
    return Boards.start(pack.has_trumps, leaders), worlds, learned(pack.has_trumps)


def random_layouts(deals):
    rng = Random(1)
    return [shuffled(rng.choice(SEATS), rng) for _ in range(deals)]


@with_and_without_trumps
def test_the_engine_accepts_every_card_of_a_playout_and_counts_the_same_tricks(trump):
    layouts = random_layouts(100)
    boards, worlds, habits = set_out(layouts, trump, [Style.PRACTISED, Style.BOOK])
    tricks = play_out(boards, worlds, habits)
    tables, packs = [Playthrough() for _ in layouts], [Pack(trump) for _ in layouts]
    for table, layout in zip(tables, layouts, strict=True):
        table.deal(layout, trump)
    for _ in range(48):
        codes = next_cards(boards, worlds, habits)
        for table, pack, seat, code in zip(tables, packs, boards.seat, codes, strict=True):
            view = table.view()
            assert view.seat == SEATS[seat]
            (card,) = [card for card in view.legal if pack.code(card) == code]
            table.play(card)
            pack.play(card)
        boards, worlds = boards.after(codes), worlds.after(codes)
    for table in tables:
        while table.turn:
            table.play(table.view().legal[0])
    assert tricks.tolist() == [table.table.deal.tricks["NS"] for table in tables]


@with_and_without_trumps
def test_the_shipped_practised_style_beats_the_book(trump):
    layouts = random_layouts(1500)
    ours = play_out(*set_out(layouts, trump, [Style.PRACTISED, Style.BOOK]))
    theirs = play_out(*set_out(layouts, trump, [Style.BOOK, Style.PRACTISED]))
    assert (ours - theirs).mean() / 2 > 0.15


@with_and_without_trumps
def test_open_hands_are_worth_what_they_took_once_no_choice_is_left(trump):
    for layout in random_layouts(5):
        table = Playthrough()
        table.deal(layout, trump)
        while table.turn:
            table.play(table.view().legal[-1])
        deal = table.table.deal
        for cards in (48, 50, 52):
            found = expected_tricks(layout.hands, layout.dealer, trump, deal.played[:cards], 9, 1)
            assert found == deal.tricks["NS"]


@with_and_without_trumps
@pytest.mark.parametrize("styles", [[Style.PRACTISED, Style.BOOK], [Style.BOOK, Style.PRACTISED]])
def test_c_and_numpy_agree_on_every_deal_from_every_card(trump, styles):
    boards, worlds, habits = set_out(random_layouts(500), trump, styles)
    rng = np.random.default_rng(2)
    while True:
        worlds.moods = moods(500, rng, steady=boards.played % 3 == 0)
        position = boards, worlds, habits
        assert play_out_in_c(*position).tolist() == play_out_in_numpy(*position).tolist()
        if boards.played >= 48:
            break
        codes = next_cards(*position)
        boards, worlds = boards.after(codes), worlds.after(codes)
