from hypothesis import given, settings
from hypothesis import strategies as st

from tests.harness.deals import a_suit_each
from tests.harness.tabletop import Tabletop
from whist_protocol.shapes import Play, Win


def kinds(events):
    return [event.__struct_config__.tag for event in events]


@settings(max_examples=30)
@given(st.integers(0, 2**32))
def test_any_legal_play_ends_a_deal_with_its_events_in_order(seed):
    top = Tabletop(seed)
    heard = [kinds(top.play_card()) for _ in range(52)]
    trick = [["card_played", "turn"]] * 3 + [["card_played", "trick_won", "turn"]]
    assert heard[3] == ["card_played", "turn_up_taken", "trick_won", "turn"]
    assert heard[4:51] == (trick * 12)[:47]
    assert heard[51][:3] == ["card_played", "trick_won", "score"]
    assert top.public.phase == "between_deals"
    assert sum(top.public.deal.tricks.values()) == 13
    assert not any(top.table.hands.values())


def test_two_trebles_make_a_rubber_of_eight_and_the_next_starts_afresh():
    top = Tabletop(deals=[a_suit_each("S"), a_suit_each("N")])
    assert kinds(top.play_deal())[2:] == ["score", "game_won"]
    assert top.public.deal.honours == [Play("S", rank + "D") for rank in "AKQJ"]
    top.next_deal()
    assert (top.public.points, top.public.games) == ({"NS": 0, "EW": 0}, {"NS": [3], "EW": []})
    assert kinds(top.play_deal())[2:] == ["score", "game_won", "rubber_won", "totals"]
    assert top.public.rubber == Win("NS", 8)
    assert top.public.totals == {"N": 8, "S": 8, "E": -8, "W": -8}
    top.next_deal()
    assert (top.public.games, top.public.sheet) == ({"NS": [], "EW": []}, [])


def test_the_losers_game_is_taken_off_the_rubber():
    top = Tabletop(deals=[a_suit_each(dealer) for dealer in "SEW"])
    top.play_rubber()
    assert top.public.rubber == Win("EW", 5)
