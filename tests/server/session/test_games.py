"""Other games, take-backs and claims over the wire, to new clients and to released ones."""

import json

import pytest
from jsonschema import Draft202012Validator

from tests.harness.deals import a_deal, a_suit_each
from tests.harness.tools import ROOT
from tests.protocol.test_schema import unlike
from whist_server.tables.decide import take_back

TOO_OLD = "not_allowed/client_too_old"
NO_TRUMPS = {"game": "tricks", "length": 2, "trumps": ["NT", "H"]}


@pytest.fixture
async def server(serve_here):
    return await serve_here()


@pytest.mark.parametrize(("asked", "spoken"), [(None, 1), (1, 1), (2, 2), (99, 2)])
async def test_a_connection_speaks_the_highest_protocol_that_both_know(server, asked, spoken):
    assert (await server.host(protocol=asked)).joined["protocol"] == spoken


@pytest.mark.parametrize("rules", [{"game": "classic"}, {"game": "tricks"}, {"trumps": ["H"]}])
async def test_protocol_1_is_refused_at_any_other_game_and_changes_nothing(server, rules):
    old, host = await server.guest(), await server.host(rules=rules, protocol=2, deals=[a_deal()])
    assert await old.refusal("create", name="Old", rules=rules) == TOO_OLD
    for way in ("join", "resume", "watch"):
        assert await old.refusal(way, table=host.table, name="Old", token=host.token) == TOO_OLD
    await host.ask("ping", "pong")
    assert host.all("seat") == []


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
    refusal = await (await server.guest()).refusal("create", name="A", rules=rules, protocol=2)
    assert refusal.startswith("bad_message")


async def test_a_released_client_plays_on_beside_a_new_one_and_can_read_all_it_gets(server):
    new = await server.host(protocol=2, partner="easy", deals=[a_deal(), a_suit_each("S")])
    watcher = await server.watch(new)
    await new.play_until(4)
    await new.do("take_back")
    old = await server.join(new, seat="W")
    await old.play(last_deal=2)
    await new.play_until(8)
    assert await new.refusal("take_back") == "not_allowed/cannot_ask"
    await old.do("take_back")
    await new.do("answer_take_back", agree=True)
    await new.play(2, lambda me: None if me.number == 2 and me.turn.get("claim") else me.legal[0])
    await new.until(lambda: new.number == 2 and new.legal and new.turn.get("claim"))
    await new.do("claim")
    await old.finished(2)
    await old.ask("review", "review", deal=1)
    await old.ask("export", "pbn", deals=[1, 2])
    await old.ask("peek", "lobby", table=old.table)

    released = json.loads((ROOT / "tests/protocol/released/1.0.0.json").read_text())
    known = released["$defs"]["ServerMessage"]["discriminator"]["mapping"]
    heard = old.log + watcher.log
    assert {"taken_back", "claimed"} <= {message["type"] for message in heard} - set(known)
    for message in unlike(message for message in heard if message["type"] in known):
        Draft202012Validator(released | {"$ref": known[message["type"]]}).validate(message)
    assert {joined["protocol"] for joined in old.all("joined")} == {1}


async def test_after_a_take_back_everybody_starts_afresh_with_a_higher_seq(server):
    host = await server.host(protocol=2, deals=[a_deal()])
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
    host = await server.host(protocol=2, deals=[a_deal()], pace="fast")
    friend = await server.join(host, protocol=2)
    await host.send("play", card=host.legal[0])
    await host.do("take_back")
    await friend.until(lambda: friend.legal)
    kinds = [message["type"] for message in friend.log]
    assert kinds[kinds.index("take_back_asked") + 1] == "take_back_dropped"
    assert friend.all("take_back_dropped")[0]["reason"] == "lapsed"


async def test_a_claim_is_played_out_from_the_top_as_ordinary_events(server):
    host = await server.host(protocol=2, rules=NO_TRUMPS, deals=[a_suit_each("E")])
    friend = await server.join(host, seat="W", protocol=2)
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
    host = await server.host(protocol=2, rules=NO_TRUMPS, deals=[a_deal()], level=level)
    assert (await host.ask("hint", "hint"))["card"] in host.legal
    await host.play(last_deal=1)
    await host.finished(1)
    review = await host.ask("review", "review", deal=1)
    assert (review["turn_up"], review["trump"]) == (None, "NT")
    if level == "normal":
        analysis = await host.ask("analyse", "analysis", deal=1, seat="S")
        assert analysis["expected"][-1] == review["score"]["tricks"]["NS"]

    code = review["deal_codes"]["W"]
    assert await (await server.guest()).refusal("create", name="Old", deal_code=code) == TOO_OLD
    again = (await server.host(protocol=2, deal_code=code)).snapshot
    assert (again["deal"]["trump"], again["deal"]["hand"]) == ("NT", review["hands"]["W"])
    assert (again["settings"]["game"], again["settings"]["length"]) == ("tricks", 2)
