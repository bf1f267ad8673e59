"""A hint, while the same seat plays in a second tab."""

import pytest

from tests.harness.deals import a_deal
from whist_protocol.commands import PlayCard


@pytest.mark.parametrize("card_first", [True, False])
async def test_no_hint_comes_after_the_card_of_a_second_tab(serve_here, monkeypatch, card_first):
    server = await serve_here()
    players = await server.four(deals=[a_deal(dealer="E")])
    host = players["S"]
    await host.do("configure", hints=True)
    room, card = server.node.tables.ordinary[host.table], PlayCard(host.legal[0])
    await server.resume(host)
    second_tab = room.audience.viewers[-1]

    def beside_the_card(decide):
        monkeypatch.undo()
        if card_first:
            room.play(second_tab, card, lambda _: None)
        answer = room.ask(decide)
        if not card_first:
            room.play(second_tab, card, lambda _: None)
        return answer

    monkeypatch.setattr(room, "ask", beside_the_card)
    answer = await host.ask("hint", "hint")
    await host.until(lambda: host.played)
    if card_first:
        assert answer["code"] == "not_your_turn"
    else:
        assert host.log.index(answer) < host.log.index(host.all("card_played")[0])
    assert room.state.helped is not card_first
