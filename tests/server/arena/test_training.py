import numpy as np

from whist_server.arena.training import save, train
from whist_server.bots.search.boards import Boards
from whist_server.bots.search.habits import Style
from whist_server.bots.search.masks import masks_of
from whist_server.bots.search.options import Task, follows


def test_a_short_training_learns_second_hand_low_and_third_hand_high(tmp_path):
    habits = train(book_deals=60, rounds=1, seed=1, batch=40)
    hearts = masks_of(["KH", "8H", "3H"], "H")[:1]
    boards, chosen = Boards.start(np.zeros(1)), []
    for card in (1 << 13 | 0b1000, 1 << 13 | 0b100):
        boards = boards.after(np.array([card], np.int16))
        options = follows(boards, hearts, np.zeros(1, np.int16))
        odds = np.exp(habits.scores(options, Style.BOOK))
        chosen.append(odds[options.cards == 0b10].sum() / odds.sum())
    assert chosen[0] > 0.5 > chosen[1]

    save(habits, tmp_path / "habits.npz")
    stored = np.load(tmp_path / "habits.npz")[Task.LEAD.name] / 16
    assert np.allclose(stored, habits.tables[Task.LEAD], atol=1 / 32)
