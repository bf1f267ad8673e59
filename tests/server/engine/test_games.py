import pytest

from tests.harness.deals import a_deal, a_suit_each
from tests.harness.tabletop import Tabletop
from tests.server.engine.test_play import kinds
from tests.server.engine.test_scoring import pair
from whist_protocol.cards import left_of
from whist_protocol.shapes import Win
from whist_server.engine.games import Classic, Tricks
from whist_server.refusal import Refusal
from whist_server.study.finished_deal import finished_deal


@pytest.mark.parametrize("us", ["NS", "EW"])
@pytest.mark.parametrize(
    ("game", "honours", "before", "tricks", "held", "after", "void"),
    [
        (Classic(7), False, "0-0", "9-4", "2-2", "3-0", None),
        (Classic(7), False, "4-6", "8-5", "4-0", "6-6", "not_played"),
        (Classic(7), True, "4-0", "6-7", "3-1", "6-1", None),  # four is no bar
        (Classic(7), True, "6-0", "6-7", "4-0", "6-1", "one_short"),
        (Classic(7), True, "3-0", "8-5", "0-4", "5-4", None),  # five is not game
        (Classic(7), True, "5-3", "8-5", "0-4", "7-3", "out_by_tricks"),
        (Classic(3), True, "0-2", "7-6", "3-1", "3-2", None),
        (Tricks(8), False, "0-0", "9-4", "2-2", "9-4", None),
        (Tricks(8), True, "20-19", "0-13", "4-0", "20-32", "not_played"),
    ],
)
def test_a_deal_is_scored(us, game, honours, before, tricks, held, after, void):
    score = game.score(pair(before, us), pair(tricks, us), pair(held, us), honours=honours)
    assert (score.points, score.honours_void) == (pair(after, us), void)


def play_deals(top, count):
    for _ in range(count):
        top.next_deal()
        events = top.play_deal()
    return kinds(events)[2:]


def test_classic_ends_at_its_length_with_no_rubber_and_starts_afresh():
    deals = [a_suit_each(dealer) for dealer in "SEN"]
    top = Tabletop(rules={"game": "classic", "length": 9}, deals=deals)
    assert play_deals(top, 2) == ["score"]
    assert top.send("Ann", "cut") == "not_allowed/mid_rubber"
    assert play_deals(top, 1) == ["score", "game_won", "totals"]
    assert (top.public.points, top.public.sheet[-1].game) == (pair("14-7", "NS"), Win("NS", 1))
    assert top.public.totals == {"N": 1, "S": 1, "E": -1, "W": -1}
    top.next_deal()
    assert (top.public.points, top.public.sheet) == (pair("0-0", "NS"), [])
    assert (top.public.games, top.public.deal.dealer) == ({"NS": [1], "EW": []}, left_of("N"))


@pytest.mark.parametrize(("dealers", "side"), [("SN", "NS"), ("EW", "EW"), ("SE", None)])
def test_tricks_ends_after_its_deals_and_equal_points_tie(dealers, side):
    top = Tabletop(rules={"game": "tricks", "length": 2}, deals=[*map(a_suit_each, dealers * 2)])
    for games in (1, 2):
        assert play_deals(top, 1) == ["score"]
        assert "game_won" in play_deals(top, 1)
        assert top.public.sheet[-1].game == Win(side, 1)
        assert sum(top.public.points.values()) == 26
        assert sum(map(len, top.public.games.values())) == (games if side else 0)


def test_new_partners_start_with_no_games():
    top = Tabletop(rules={"game": "tricks", "length": 1}, deals=[a_suit_each("S")])
    top.play_deal()
    top.send("Ann", "change_seat", seat="W")
    top.next_deal()
    assert (top.public.games, top.public.totals["W"]) == ({"NS": [], "EW": []}, 1)


def test_a_rotation_goes_round_across_games_and_shows_no_card():
    rules = {"game": "tricks", "length": 2, "trumps": ["H", "NT", "C"]}
    top, heard, trumps = Tabletop(rules=rules, wait=True), [], []
    top.on_entry = lambda entry: heard.extend(kinds(entry.events))
    top.send("Ann", "start")
    for _ in range(5):
        play_deals(top, 1)
        assert top.public.deal.turn_up is None
        assert finished_deal(top.public, top.table.reasons, 0).trump == top.public.deal.trump
        trumps.append(top.public.deal.trump)
    assert trumps == ["H", "NT", "C", "H", "NT"]
    assert heard[:3] == ["deal", "trumps", "turn"]
    assert not {"turn_up", "turn_up_taken"} & set(heard)


def test_at_no_trumps_nothing_ruffs_and_there_are_no_honours():
    top = Tabletop(rules={"trumps": ["NT"]}, deals=[a_suit_each("S")])
    score = top.play_deal()[2]
    assert (score.tricks, score.points) == (pair("13-0", "EW"), pair("7-0", "EW"))
    assert (score.honours, score.honours_held) == ([], pair("0-0", "NS"))


@pytest.mark.parametrize("turn_up", [{}, {"turn_up": a_deal()["hands"]["N"][0]}])
def test_only_a_rotation_does_without_the_dealers_turn_up(turn_up):
    deal = {"dealer": "E", "hands": a_deal()["hands"], **turn_up}
    assert Tabletop(rules={"trumps": ["D"]}, deals=[deal]).public.deal.turn_up is None
    with pytest.raises(Refusal, match="turn-up"):
        Tabletop(deals=[deal])


@pytest.mark.parametrize(
    ("game", "asked", "length", "honours"),
    [
        ("short", None, None, True),
        ("short", False, None, False),
        ("classic", None, 7, False),
        ("classic", True, 7, True),
        ("tricks", True, 8, False),
    ],
)
def test_what_is_left_out_is_filled_in(game, asked, length, honours):
    top = Tabletop(rules={"game": game}, honours=asked, wait=True)
    assert (top.public.settings.length, top.public.settings.honours) == (length, honours)
    top.send("Ann", "configure", honours=True)
    assert top.public.settings.honours == (game != "tricks")


@pytest.mark.parametrize(
    ("game", "length"),
    [("short", 5), ("classic", 2), ("classic", 22), ("tricks", 0), ("tricks", 33)],
)
def test_a_length_must_fit_the_game(game, length):
    with pytest.raises(Refusal, match="length") as refusal:
        Tabletop(rules={"game": game, "length": length})
    assert refusal.value.code == "bad_message"
