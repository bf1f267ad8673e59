"""Other games, take-backs and claims over the wire."""

import pytest

from tests.harness.deals import a_deal, a_suit_each
from whist_server.tables.decide import take_back

NO_TRUMPS = {"game": "tricks", "length": 2, "trumps": ["NT", "H"]}


@pytest.fixture
async def server(serve_here):
    return await serve_here()


@pytest.mark.parametrize("asked", [None, 1, 99])
async def test_there_is_one_protocol_and_anybody_may_sit_at_any_game(server, asked):
    host = await server.host(protocol=asked, rules={"game": "classic"})
    assert host.joined["protocol"] == 2


@pytest.mark.parametrize(
    "rules",
    [
        {"game": "bridge"},
        {"game": "classic", "points": 7},
        {"length": 5},
        {"game": "tricks", "length": 33},
        {"trumps": []},
        {"trumps": ["H"] * 17},
        {"trumps": ["N"]},
    ],
)
async def test_rules_that_make_no_game_are_a_bad_message(server, rules):
    refusal = await (await server.guest()).refusal("create", name="A", rules=rules)
    assert refusal.startswith("bad_message")


async def test_after_a_take_back_everybody_starts_afresh_with_a_higher_seq(server):
    host = await server.host(deals=[a_deal()])
    watcher, hand = await server.watch(host), host.legal
    await host.play_until(4)
    seq = host.seq
    while host.played:
        await host.do("take_back")
    await watcher.until(lambda: watcher.seq == host.seq)
    for guest, cards in ((host, hand), (watcher, None)):
        assert [m["type"] for m in guest.log if "seq" in m or "table" in m][-2:] == [
            "joined",
            "snapshot",
        ]
        assert guest.snapshot["seq"] > seq
        assert (guest.snapshot["deal"]["hand"], guest.legal) == (cards, cards or [])
    await host.play(last_deal=1)
    await host.finished(1)
    assert (await host.ask("review", "review", deal=1))["score"]["assisted"]


async def test_a_request_holds_the_bots_until_it_lapses(server, monkeypatch):
    monkeypatch.setattr(take_back, "LAPSES_AFTER", 1.0)  # longer than a bot's pause
    host = await server.host(deals=[a_deal()], pace="fast")
    friend = await server.join(host)
    await host.send("play", card=host.legal[0])
    await host.do("take_back")
    await friend.until(lambda: friend.legal)
    kinds = [message["type"] for message in friend.log]
    assert kinds[kinds.index("take_back_asked") + 1] == "take_back_dropped"
    assert friend.all("take_back_dropped")[0]["reason"] == "lapsed"


async def test_a_claim_is_played_out_from_the_top_as_ordinary_events(server):
    host = await server.host(rules=NO_TRUMPS, deals=[a_suit_each("E")])
    friend = await server.join(host, seat="W")
    assert (host.turn["claim"], friend.turn["claim"]) == (True, False)
    await host.do("claim")
    await friend.finished(1)
    assert friend.played[::4] == [rank + "D" for rank in "AKQJT98765432"]
    assert [turn.get("legal") for turn in friend.all("turn")] == [None] * 52
    assert friend.all("score")[0]["points"] == {"NS": 13, "EW": 0}


async def test_a_hint_marks_the_deal_but_tells_nobody_until_the_score(server):
    host = await server.host(deals=[a_deal()])
    seq = host.seq
    await host.ask("hint", "hint")
    assert (await server.watch(host)).snapshot["seq"] == host.seq == seq
    await host.play(last_deal=2)
    await host.finished(2)
    assert [score.get("assisted", False) for score in host.all("score")] == [True, False]


async def test_the_partner_plays_at_the_level_asked_for_while_it_has_a_person_opposite(server):
    def levels(guest):
        return [guest.snapshot["seats"][seat].get("level") for seat in "NEW"]

    host = await server.host(level="hard", partner="easy", wait=True)
    assert levels(host) == ["easy", "hard", "hard"]
    await host.do("configure", partner="expert")
    assert levels(await server.join(host, seat="W")) == ["expert", "expert", None]


@pytest.mark.parametrize("level", ["easy", "normal", "hard", "expert"])
async def test_a_deal_at_no_trumps_can_be_hinted_reviewed_and_dealt_again(server, level):
    host = await server.host(rules=NO_TRUMPS, deals=[a_deal()], level=level)
    assert (await host.ask("hint", "hint"))["card"] in host.legal
    await host.play(last_deal=1)
    await host.finished(1)
    review = await host.ask("review", "review", deal=1)
    assert (review["turn_up"], review["trump"]) == (None, "NT")
    if level == "normal":
        analysis = await host.ask("analyse", "analysis", deal=1, seat="S")
        assert analysis["expected"][-1] == review["score"]["tricks"]["NS"]

    code = review["deal_codes"]["W"]
    again = (await server.host(deal_code=code)).snapshot
    assert (again["deal"]["trump"], again["deal"]["hand"]) == ("NT", review["hands"]["W"])
    assert (again["settings"]["game"], again["settings"]["length"]) == ("tricks", 2)
