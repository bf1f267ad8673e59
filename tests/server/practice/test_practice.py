"""Practice over the wire: a mistake is tried again, and comes back until it is got right."""

from tests.harness.entrant import Entrant
from tests.harness.tabletop import cards_named
from tests.server.bots.positions import cards
from whist_server.study.positions import decode

HANDS = {
    "N": "Q73 AJ652 J4 Q85",
    "E": "J95 Q87 A962 K73",
    "S": "K84 K43 K875 J92",
    "W": "AT62 T9 QT3 AT64",
}
DEAL = {"dealer": "W", "turn_up": "2S", "hands": {s: cards(hand) for s, hand in HANDS.items()}}


async def a_deal_with_a_blunder(server):
    """Partner leads the ace of hearts, and South throws the king under it."""
    ala = await server.player()
    await ala.enter("create", name="Ala", pace="instant", deals=[DEAL])
    await ala.until(lambda: ala.legal)
    await ala.do("play", card="KH")
    await ala.play(last_deal=1)
    await ala.finished(1)
    verdicts = (await ala.ask("analyse", "analysis", deal=1, seat="S"))["verdicts"]
    assert [bool(each.get("position")) for each in verdicts] == [v["mistake"] for v in verdicts]
    return ala, verdicts[0]


async def own(ala, **fields):
    positions = (await ala.ask("practise", "positions", **fields))["positions"]
    assert len(positions) == 5
    mine = [each["position"] for each in positions if each["mine"]]
    assert mine == [each["position"] for each in positions[: len(mine)]]
    return mine


async def test_a_mistake_is_tried_again_with_the_other_hands_hidden_and_played_out(serve_here):
    ala, verdict = await a_deal_with_a_blunder(await serve_here())
    position = verdict["position"]
    start = await ala.ask("play_on", "played_on", position=position)
    played = [play["card"] for play in start["table"]["deal"]["played"]]
    assert (start["seat"], len(played)) == ("S", 2)
    assert cards_named(start) == {*DEAL["hands"]["S"], *played, "2S"}

    again = await ala.ask("try_card", "tried", position=position, card="KH")
    assert again["verdict"] == verdict | {"position": None}
    right = await ala.ask("try_card", "tried", position=position, card="3H")
    assert (right["verdict"]["mistake"], right["reason"]) == (False, "partner_untopped")
    equal = await ala.ask("try_card", "tried", position=position, card="4H")
    assert not equal["verdict"]["mistake"]

    mine, now = [], start
    while turn := now["table"]["deal"].get("turn"):
        mine.append(turn["legal"][0])
        now = await ala.ask("play_on", "played_on", position=position, cards=mine)
    assert len(mine) == len(now["winners"]) == sum(now["table"]["deal"]["tricks"].values()) == 13

    for wrong in ({"card": "KS"}, {"card": "3H", "position": position[:-9]}):
        assert (await ala.refusal("play_on", position="52-" + position)).startswith("bad_message")
        asked = {"position": position} | wrong
        assert (await ala.refusal("try_card", **asked)).startswith("bad_message")
    assert await ala.refusal("play_on", position=position, cards=[*mine[:12], "AS"])


async def test_my_mistake_comes_back_until_it_is_right_and_the_record_never_changes(serve_here):
    server = await serve_here()
    ala, verdict = await a_deal_with_a_blunder(server)
    position = verdict["position"]
    weak = await ala.ask("weak_spots", "weak_spots")
    assert weak["deals"] == 1
    assert "third_hand" in [spot["topic"] for spot in weak["spots"]]
    before = await ala.ask("record", "record")

    async def answer(card, **how):
        await ala.ask("try_card", "tried", position=position, card=card, **how)
        return position in await own(ala, topic="third_hand")

    assert await answer("KH", remember=True)
    assert await answer("3H"), "trying it again, straight after the review, doesn't settle it"
    assert not await answer("3H", remember=True)
    after = await ala.ask("record", "record")
    counted = ("deals", "results", "luck", "over_par", "plays_like")
    assert [after[part] for part in counted] == [before[part] for part in counted]

    await answer("KH", remember=True)
    assert position in (await ala.ask("my_data", "my_data"))["text"]
    stranger = await server.guest()
    assert await own(stranger) == []
    assert await stranger.refusal("weak_spots") == "not_allowed/no_hello"


async def test_of_a_daily_only_the_deals_that_i_have_finished_come_to_practice(serve_here):
    me = await Entrant.entering(await serve_here(), "daily")
    await me.play(last_deal=3, policy=lambda guest: guest.legal[-1])
    await me.finished(3)
    finished = [(await me.ask("review", "review", deal=n))["hands"] for n in (1, 2, 3)]
    mine = await own(me)
    assert mine
    assert all(decode(code).deal.layout.hands in finished for code in mine)
