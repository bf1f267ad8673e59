import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.harness.tabletop import Tabletop
from whist_server.tables.state import Entry, Table


def replayed(first, log):
    table = msgspec.json.decode(first, type=Table)
    for entry in log:
        table.apply(msgspec.json.decode(entry, type=Entry))
    return table


@settings(max_examples=10)
@given(st.integers(0, 2**32), st.integers(0, 51))
def test_replaying_the_log_gives_the_same_table(seed, cards):
    top = Tabletop(seed)
    top.join("Bob", "E")
    top.play_rubber()
    top.send("Ann", "cut")
    top.next_deal()
    for _ in range(cards):
        top.play_card()
    top.drop("Bob")
    assert replayed(top.first, top.log) == top.table


def test_a_log_with_an_entry_missing_is_not_built_on():
    top = Tabletop()
    top.play_deal()
    with pytest.raises(ValueError, match="gap"):
        replayed(top.first, top.log[:5] + top.log[6:])
