from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from whist_protocol.cards import SEATS
from whist_protocol.shapes import Layout, Rules
from whist_server.engine.dealing import shuffled
from whist_server.refusal import Refusal
from whist_server.study.deal_code import SharedDeal, decode, encode

RELEASED = "5e6qsd2twztyfyy6jujvokgqwwct2j4b"


@given(
    st.integers(0, 2**32),
    st.sampled_from(SEATS),
    st.sampled_from(SEATS),
    st.sampled_from(["easy", "normal", "hard", "expert"]),
    st.booleans(),
)
def test_a_code_carries_the_whole_deal(seed, dealer, seat, level, honours):
    layout = shuffled(dealer, Random(seed))
    code = encode(layout, seat, level, honours=honours)
    assert len(code) == 32
    assert decode(f" {code.upper()} ") == SharedDeal(layout, seat, level, honours)


def test_a_link_that_was_once_sent_goes_on_working():
    deal = decode(RELEASED)
    assert (deal.seat, deal.level, deal.honours) == ("W", "hard", True)
    assert (deal.rules, deal.partner) == (Rules(), "normal")
    assert (deal.layout.dealer, deal.layout.turn_up) == ("S", "2D")
    assert deal.layout.hands["E"] == [rank + "H" for rank in "23456789TJQKA"]


def test_any_changed_or_missing_character_is_noticed():
    changed = [RELEASED[:i] + "ab"[RELEASED[i] == "a"] + RELEASED[i + 1 :] for i in range(32)]
    for code in [*changed, *(RELEASED[:i] for i in range(32)), RELEASED * 2, "żółć", "AS KS"]:
        with pytest.raises(Refusal, match="damaged"):
            decode(code)


@pytest.mark.parametrize("partner", ["easy", "normal", "hard", "expert"])
@pytest.mark.parametrize(
    ("rules", "trumps"),
    [
        (Rules("short", None, ("S", "S")), ("S", "C", "H", "D")),
        (Rules("classic", 3), None),
        (Rules("classic", 21, ("H",)), ("H", "D", "S", "C")),
        (Rules("tricks", 32, ("NT", "C")), ("NT", "H", "D", "S", "C")),
    ],
)
def test_a_code_carries_the_game_this_deals_trumps_and_the_partner(rules, trumps, partner):
    layout = shuffled("E", Random(1))
    deal = decode(encode(layout, "W", "hard", honours=False, rules=rules, partner=partner))
    assert (deal.rules, deal.partner) == (Rules(rules.game, rules.length, trumps), partner)
    assert deal.layout == Layout("E", None if trumps else layout.turn_up, layout.hands)
