from whist_server.arena.board import play_board
from whist_server.arena.match import play_match
from whist_server.arena.players import at_random, of_level
from whist_server.engine.playthrough import Playthrough

NORMAL, RANDOM = (of_level("normal"),) * 2, (at_random,) * 2


def test_the_processes_play_the_same_match_as_one_loop_would():
    expected = []
    for number in range(30):
        if number in (0, 25):
            rooms = (Playthrough(), Playthrough())
        result = play_board((NORMAL, RANDOM), rooms, 7, number)
        expected.append((result.edge, result.rubbers))
    results = [(result.edge, result.rubbers) for result in play_match(NORMAL, RANDOM, 30, 7)]
    assert sorted(results) == sorted(expected)
