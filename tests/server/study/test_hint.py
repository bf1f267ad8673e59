from hypothesis import given, settings
from hypothesis import strategies as st

from tests.harness.deals import a_deal
from tests.harness.tabletop import Tabletop, cards_named, hidden_from
from whist_protocol.cards import SEATS
from whist_protocol.view import View
from whist_server.engine.sight import snapshot_for
from whist_server.study.hint import hint


def view_of(table, seat):
    return View(seat, snapshot_for(seat, table.public, table.hands))


@settings(max_examples=15)
@given(st.integers(0, 2**32))
def test_a_hint_names_one_legal_card_however_the_unseen_cards_lie(seed):
    top = Tabletop(seed)
    while top.public.phase == "playing":
        seat, other = top.public.deal.turn.seat, top.table.copy()
        rest = [s for s in SEATS if s != seat]
        unseen = [card for s in rest for card in other.hands[s]]
        top.rng.shuffle(unseen)
        for s in rest:
            other.hands[s] = [unseen.pop() for _ in other.hands[s]]
        advice = hint(view_of(top.table, seat))
        assert advice.card in top.legal()
        assert not cards_named(advice) & hidden_from(seat, top.table)
        assert hint(view_of(other, seat)) == advice
        top.play_card()


async def test_hints_against_people_need_the_hosts_leave(serve_here):
    server = await serve_here()
    host = await server.host(deals=[a_deal()])
    partner = await server.join(host)
    assert (await host.ask("hint", "hint"))["card"] in host.legal
    assert await partner.refusal("hint") == "not_your_turn"
    assert await (await server.watch(host)).refusal("hint") == "not_seated"
    await server.join(host, seat="E")
    assert await host.refusal("hint") == await partner.refusal("hint") == "not_allowed/hints_off"
    await host.do("configure", hints=True)
    assert await host.refusal("hint") is None
    assert not partner.all("hint")
