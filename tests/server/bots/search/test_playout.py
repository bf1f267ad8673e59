from random import Random

import numpy as np

from whist_protocol.cards import SEATS, left_of
from whist_server.bots.rehearsal import Rehearsal
from whist_server.bots.search.boards import Boards
from whist_server.bots.search.habits import Style, learned
from whist_server.bots.search.masks import code_of, masks_of
from whist_server.bots.search.playout import Worlds, next_cards, play_out, whims
from whist_server.engine.dealing import shuffled


def set_out(layouts, styles):
    hands = [[masks_of(each.hands[seat], each.turn_up[1]) for seat in SEATS] for each in layouts]
    leaders = np.array([SEATS.index(left_of(each.dealer)) for each in layouts])
    noise = whims(len(layouts), np.random.default_rng(1))
    sides = np.array(styles, np.int16)[:, None].repeat(len(layouts), axis=1)
    return Boards.start(leaders), Worlds(np.concatenate(hands, axis=-1), sides, noise)


def random_layouts(deals):
    rng = Random(1)
    return [shuffled(rng.choice(SEATS), rng) for _ in range(deals)]


def test_the_engine_accepts_every_card_of_a_playout_and_counts_the_same_tricks():
    layouts = random_layouts(100)
    boards, worlds = set_out(layouts, [Style.PRACTISED, Style.BOOK])
    tricks, tables = play_out(boards, worlds, learned()), [Rehearsal() for _ in layouts]
    for table, layout in zip(tables, layouts, strict=True):
        table.deal(layout)
    for _ in range(48):
        codes = next_cards(boards, worlds, learned())
        for table, seat, code in zip(tables, boards.seat, codes, strict=True):
            view = table.view()
            assert view.seat == SEATS[seat]
            (card,) = [card for card in view.legal if code_of(card, view.trump) == code]
            table.play(card)
        boards = boards.after(codes)
    for table in tables:
        while table.turn:
            table.play(table.view().legal[0])
    assert tricks.tolist() == [table.table.deal.tricks["NS"] for table in tables]


def test_the_shipped_practised_style_beats_the_book():
    layouts = random_layouts(1500)
    ours = play_out(*set_out(layouts, [Style.PRACTISED, Style.BOOK]), learned())
    theirs = play_out(*set_out(layouts, [Style.BOOK, Style.PRACTISED]), learned())
    assert (ours - theirs).mean() / 2 > 0.15
