import numpy as np

from whist_server.bots.search.masks import code_of, count, highest, lowest, masks_of


def test_the_bit_tricks_hold_for_every_holding():
    holdings = np.arange(1, 1 << 13, dtype=np.int16)
    bits = [[1 << rank for rank in range(13) if cards >> rank & 1] for cards in holdings.tolist()]
    assert lowest(holdings).tolist() == [cards[0] for cards in bits]
    assert highest(holdings).tolist() == [cards[-1] for cards in bits]
    assert count(holdings).tolist() == [len(cards) for cards in bits]


def test_trumps_are_the_first_suit():
    assert code_of("2D", "D") == 1
    assert masks_of(["AD", "3D", "2S"], "D").ravel().tolist() == [0b1000000000010, 0, 1, 0]
