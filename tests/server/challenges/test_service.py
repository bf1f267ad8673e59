import asyncio
import json
import re
from itertools import product
from typing import get_args

import msgspec
import pytest

from tests.harness.entrant import Entrant
from tests.harness.waiting import eventually
from whist_protocol.commands import Command
from whist_server import kinds
from whist_server.challenges import daily, log
from whist_server.challenges.service import ChallengeDirector
from whist_server.config import Rate

pytestmark = pytest.mark.usefixtures("quick_field")


def last_card(guest):
    return guest.legal[-1]


def cards_heard(guest, since=0):
    return set(re.findall(r'"([2-9TJQKA][SHDC])\\?"', json.dumps(guest.log[since:])))


@pytest.fixture
def calendar(monkeypatch):
    """`calendar.append(n)` makes it day n."""
    days = [20_000]
    monkeypatch.setattr(daily, "today", lambda *_: days[-1])
    return days


async def test_friends_play_the_same_cards_and_are_scored_against_the_field(serve_here):
    server = await serve_here()
    ala = await Entrant.opening(server, "challenge", name="Ala")
    assert (ala.tournament["phase"], ala.tournament["you"]) == ("gathering", None)
    await (await ala.take_part(ala.code)).play_through()
    ola = await Entrant.entering(server, ala.code, "Ola")
    assert (ola.tournament["phase"], ola.tournament["standings"]) == ("playing", [])
    await ola.play_through(policy=last_card)

    assert [deal["hand"] for deal in ala.all("deal")] == [deal["hand"] for deal in ola.all("deal")]
    assert [event["trump"] for event in ola.all("trumps")] == ["D", "S", "C"]
    rows = (await ala.sees(players=2))["standings"]
    assert {row["name"] for row in rows} == {"Ala", "Ola", "Easy", "Normal", "Hard", "Expert"}
    assert (ala.row["deals"], ola.row["deals"]) == (ala.tricks, ola.tricks)
    for row in rows:
        pairs = [
            p
            for other in rows
            if other is not row
            for p in zip(row["deals"], other["deals"], strict=True)
        ]
        earned = sum((ours > theirs) + (ours == theirs) / 2 for ours, theirs in pairs)
        assert row["percent"] == pytest.approx(100 * earned / 20, abs=0.01)
    pictures = [deal["field"] for deal in ala.tournament["challenge"]["results"]]
    assert pictures == [
        [sum(r["deals"][d] == n for r in rows) for n in range(14)] for d in range(4)
    ]


@pytest.mark.parametrize("level", ["normal", "expert"])
async def test_the_same_play_gets_the_same_answer_as_the_fields_bot_got(serve_here, level):
    server = await serve_here()
    first = await Entrant.opening(server, "challenge")
    await (await first.take_part(first.code)).play_through()
    compared = [await first.tell("compare", deal=deal, level=level) for deal in (1, 2, 3, 4)]
    theirs = [[play["card"] for play in each["theirs"]["played"]] for each in compared]
    for each, cards in zip(compared, theirs, strict=True):
        mine, parted = each["mine"]["played"], each["parted"]
        assert [play["card"] for play in mine[:parted]] == cards[:parted]
        if parted is not None:
            assert (mine[parted]["seat"], mine[parted]["card"] == cards[parted]) == ("S", False)
    assert any(each["parted"] is not None for each in compared)

    copycat = await Entrant.entering(server, first.code, "Copycat")
    await copycat.play_through(policy=lambda guest: theirs[guest.number - 1][len(guest.played)])
    for deal in (1, 2, 3, 4):
        assert (await copycat.tell("compare", deal=deal, level=level))["parted"] is None


async def test_it_is_picked_up_on_another_device_and_played_only_once(serve_here):
    server = await serve_here()
    phone = await Entrant.entering(server, "daily")
    await phone.play(last_deal=2)
    await phone.finished(2)
    await phone.tell("leave")
    tablet = await Entrant.arrive(server, like=phone)
    assert [day["played"] for day in tablet.all("me")[0]["daily"]["days"]] == [2]
    await (await tablet.take_part("Daily")).play_through()
    assert tablet.row["deals"] == phone.tricks + tablet.tricks

    await tablet.tell("leave")
    await eventually(lambda: server.node.store.count(kinds.TOURNAMENT_TABLE) == 0)
    again = await Entrant.entering(server, "daily", like=phone)
    assert (again.tournament["phase"], again.tournament["players"]) == ("finished", 1)
    assert again.joined is None
    assert (await again.tell("review", deal=4))["score"]["tricks"]["NS"] == tablet.tricks[-1]
    await again.tell("leave")
    me = await again.tell("me")
    assert (me["deals"], me["daily"]["days"][0]["percent"]) == (4, again.row["percent"])


async def test_a_hundred_at_the_stroke_of_midnight_get_one_daily(serve_here):
    server = await serve_here()
    crowd = [await Entrant.arrive(server) for _ in range(100)]
    await asyncio.gather(*(one.take_part("daily") for one in crowd))
    assert len({(one.code, *one.snapshot["deal"]["hand"]) for one in crowd}) == 1
    assert len({one.table for one in crowd}) == 100
    assert server.node.store.count(kinds.TOURNAMENT) == 1


async def test_each_store_draws_its_own_daily(serve_here):
    one, other = [await Entrant.entering(await serve_here(), "daily") for _ in range(2)]
    assert one.code != other.code
    assert one.snapshot["deal"]["hand"] != other.snapshot["deal"]["hand"]


async def test_many_who_finish_together_are_each_counted_once(serve_here):
    server = await serve_here()
    boss = await Entrant.opening(server, "challenge", deals=1)
    crowd = [await Entrant.entering(server, boss.code, f"P{n}") for n in range(80)]
    tabs = [await Entrant.entering(server, boss.code, like=one) for one in crowd[:5]]
    await asyncio.gather(*(one.play_through() for one in crowd))
    for one in (crowd[0], *tabs):
        seen = await one.sees(players=80)
        assert sum(seen["challenge"]["results"][0]["field"]) == 84
        assert len(seen["standings"]) <= 4 + 10 + 1


async def test_one_begun_before_midnight_is_finished_after_it_and_keeps_the_streak(
    serve_here, calendar
):
    server = await serve_here()
    ala = await Entrant.entering(server, "daily")
    yesterdays = ala.code
    await ala.tell("leave")
    calendar.append(20_001)
    await (await ala.take_part(yesterdays)).play_through()
    await ala.tell("leave")
    assert (await ala.tell("me"))["daily"]["streak"] == 1
    await (await ala.take_part("daily")).sees(phase="finished")
    assert ala.code != yesterdays
    await ala.tell("leave")
    mine = (await ala.tell("me"))["daily"]
    assert (mine["today"], mine["next_at"], mine["streak"]) == ("2024-10-05", 20_002 * 86400, 2)

    late = await Entrant.entering(server, yesterdays)
    await late.play_through()
    await late.tell("leave")
    assert (await late.tell("me"))["daily"]["streak"] == 0

    calendar.append(20_003)
    await server.node.store.delete(kinds.TOURNAMENT, yesterdays)
    later = (await ala.tell("me"))["daily"]
    assert (later["streak"], later["best_streak"], later["days"]) == (0, 2, mine["days"])


async def test_the_sender_sees_at_home_who_has_finished_and_a_rematch_is_shared(serve_here):
    server = await serve_here()
    ala = await Entrant.opening(server, "challenge", deals=1, name="Ala")
    first = ala.code
    await ala.tell("leave")
    ola = await Entrant.entering(server, first, "Ola")
    await ola.play_through()
    second = (await ola.tell("rematch", name="Ola"))["code"]
    assert (await ola.take_part(second)).tournament["conditions"]["deals"] == 1

    (line,) = (await ala.tell("me"))["tournaments"]
    assert (line["finished"], line["unseen"], line["rematch"]) == (["Ola"], 1, second)
    await ala.tell("follow", tournament=first)
    assert (await ala.tell("rematch"))["code"] == second != first
    assert [line["unseen"] for line in (await ala.tell("me"))["tournaments"]] == [0]
    stranger = await Entrant.arrive(server)
    await stranger.tell("follow", tournament=first)
    assert await stranger.refusal("rematch") == "not_allowed/no_rematch"


async def test_a_stranded_result_is_found_behind_any_number_who_began_later(
    serve_here, monkeypatch
):
    server = await serve_here()
    ala = await Entrant.opening(server, "challenge", deals=1)
    code = (await ala.take_part(ala.code)).code
    for _ in range(70):
        await (await Entrant.entering(server, code)).tell("leave")
    with monkeypatch.context() as patch:  # the node dies between the last card and the next step
        patch.setattr(ChallengeDirector, "deal_ended", lambda *_: asyncio.sleep(600))
        await ala.play()
        await ala.finished(1)
        await server.stop()
    await server.start()
    stranger = await Entrant.arrive(server)
    await stranger.tell("follow", tournament=code)
    assert (await stranger.sees(players=1))["challenge"]["finished"] == ["Ala"]


@pytest.mark.parametrize("following", [False, True])
async def test_cards_seen_at_a_table_that_has_expired_are_not_dealt_again(serve_here, following):
    server = await serve_here()
    ala = await Entrant.opening(server, "challenge")
    await (await ala.take_part(ala.code)).tell("leave")
    if following:  # so the director remembers that she has a table
        await ala.tell("follow", tournament=ala.code)
    await server.node.store.delete(kinds.TOURNAMENT_TABLE, ala.table)
    for _ in range(2):
        refusal = await ala.refusal("enter", tournament=ala.code, name="Ala")
        assert refusal == "not_allowed/attempt_lapsed"
    assert (await Entrant.entering(server, ala.code, "Ola")).snapshot


@pytest.mark.parametrize("seated", [True, False], ids=["from the table", "from home"])
async def test_a_new_key_takes_the_table_from_the_old_device(serve_here, seated):
    server = await serve_here()
    lost = await Entrant.entering(server, "daily")
    mine = await Entrant.arrive(server, like=lost)
    if seated:
        await mine.take_part("daily")
    mine.key = (await mine.tell("new_key"))["key"]
    await lost.until(lambda: lost.all("left"))
    assert await lost.refusal("review", deal=1) == "not_seated"
    assert await lost.refusal("follow", tournament="daily") == "bad_token/unknown_key"
    thief = await Entrant.arrive(server)
    assert await thief.refusal("resume", table=lost.table, token=lost.token) == "bad_token"
    tab = await Entrant.entering(server, "daily", like=mine)
    if not seated:
        await mine.take_part("daily")
    await mine.play_through()
    await tab.finished(4)
    assert mine.all("left") == tab.all("left") == []


QUESTIONS = [
    *(("review", {"deal": deal}) for deal in (2, 3, 4)),
    ("review", {"deal": 2, "record": True}),
    ("compare", {"deal": 2}),
    ("export", {"deals": [2]}),
    ("export", {"deals": [1, 2]}),
    ("analyse", {"deal": 2, "seat": "S"}),
    ("par", {"deal": 2}),
    ("par", {"deal": 2, "record": True}),
    ("export", {"deals": [2], "record": True}),
    ("analyse", {"deal": 2, "seat": "S", "record": True}),
    *(("compare", {"deal": 3, "level": level}) for level in ("easy", "normal", "hard")),
    ("hint", {}),
    ("take_back", {}),
    ("score_cards", {}),
]


async def test_nobody_is_given_a_card_early(serve_here):
    server = await serve_here()
    done = await Entrant.opening(server, "challenge")
    await (await done.take_part(done.code)).play_through()
    assert (await done.tell("review", deal=1))["deal_codes"] == {}
    assert (await done.tell("compare", deal=1))["theirs"]["deal_codes"] == {}

    half = await Entrant.entering(server, done.code, "Half")
    await half.play(last_deal=2, policy=lambda guest: guest.number == 1 and guest.legal[0])
    await half.until(lambda: half.number == 2 and half.legal)
    none = await Entrant.arrive(server)
    await none.tell("follow", tournament=done.code, whole=True)
    for guest in (half, none):
        since = len(guest.log)
        for kind, fields in QUESTIONS:
            assert await guest.refusal(kind, **fields), kind
        for kind in ("me", "record"):
            await guest.tell(kind)
        assert "/t/" not in (await guest.tell("invite", base=server.http))["url"]
        assert (cards_heard(guest, since), guest.tournament["standings"]) == (set(), [])
    assert len(json.loads((await half.tell("my_data"))["text"])["cards"]) == 1
    assert await none.refusal("compare", deal=1) == "not_allowed/deal_not_kept"

    for table in (done.table, half.table, done.code):
        for kind in ("watch", "peek", "join", "knock", "resume"):
            assert await none.refusal(kind, table=table, name="X", seat="S", token="x"), kind
    assert cards_heard(none) == set()


# These deal cards by right, or end the player.
NOT_TRIED = {"create", "find_table", "enter", "play", "new_key", "erase"}
NOT_TRIED |= {"add_deal", "play_on", "try_card"}  # the cards are in what they are given
ANY_WORDS = {"name": "X", "names": ["X"], "text": "X", "lesson": "x", "token": "x", "entrant": "x"}
ANY_REST = {"round": 1, "number": 1, "tricks": [7], "seat": "E", "agree": True, "format": "drive"}
ANY_WORDS |= {"portrait": "cap", "browser": "x", "into": "y"}
ANY_WORDS |= {"title": "X", "club": "X", "member": "m1", "device": "m2"}
ANY_REST |= {"subscription": {"endpoint": "x", "keys": {"p256dh": "x", "auth": "x"}}}
ANY_REST |= {"endpoint": "x", "hidden": False}
ANY_REST |= {"rubbers": {}, "after": 1, "totals": [7], "act": 1}


@pytest.mark.parametrize("state", ["has not played", "is at the table", "has left the table"])
async def test_no_command_of_the_protocol_shows_a_card_of_an_unfinished_deal(serve_here, state):
    server = await serve_here()
    done = await Entrant.entering(server, "daily")
    await done.play_through()
    me, known, tables = await Entrant.arrive(server), set(), [done.table, done.code]
    if state != "has not played":
        await (await me.take_part("daily")).play_until(20)
        known, tables = cards_heard(me), [*tables, me.table]
    values = {name: [value] for name, value in (ANY_WORDS | ANY_REST).items()} | {
        "deal": [1, 4],
        "deals": [[1]],
        "record": [False, True],
        "table": tables,
        "tournament": ["daily"],
        "base": [server.http],
    }
    for command in get_args(Command):
        if (kind := command.__struct_config__.tag) in NOT_TRIED:
            continue
        names = [
            f.name
            for f in msgspec.structs.fields(command)
            if f.required or f.name in ("record", "names")
        ]
        guest = await Entrant.arrive(server, like=me)
        way_in = "enter" if state == "is at the table" else "follow"
        await guest.tell(way_in, tournament="daily", name="Ala", pace="instant")
        for chosen in product(*(values[name] for name in names)):
            refusal = await guest.refusal(kind, **dict(zip(names, chosen, strict=True)))
            assert not str(refusal).startswith("bad_message"), kind
            assert refusal or not {"deal", "deals"} & set(names), kind
        assert cards_heard(guest) <= known, kind
        guest.drop()


async def test_opening_and_entering_are_limited_by_address_but_never_the_way_back(serve_here):
    few = {"tournaments": Rate(1, 0), "entries": Rate(1, 0), "guesses": Rate(1, 0)}
    server = await serve_here(rate_limits=True, **few)
    ala = await Entrant.opening(server, "challenge")
    too_many = "rate_limited/too_many_tournaments"
    assert await ala.refusal("open_tournament", format="drive") == too_many
    await ala.take_part(ala.code)
    ola = await Entrant.arrive(server)
    assert await ola.refusal("enter", tournament=ala.code, name="Ola") == too_many
    assert await ola.refusal("follow", tournament="ACDEFHJKMNPQ") == "unknown_table"
    assert await ola.refusal("follow", tournament=ala.code) == "rate_limited/too_many_guesses"
    assert (await Entrant.entering(server, ala.code, like=ala)).table == ala.table


async def test_a_full_store_drops_only_tournaments_that_nobody_entered(serve_here):
    server = await serve_here(max_tournaments=2)
    unused, ala = [await Entrant.opening(server, "challenge") for _ in range(2)]
    await (await ala.take_part(ala.code)).tell("leave")
    await unused.tell("leave")
    await eventually(lambda: not server.node.tournaments.logs.awake)
    ola = await Entrant.opening(server, "drive")
    (line,) = (await unused.tell("me"))["tournaments"]
    assert line["expired"]
    assert await ola.refusal("open_tournament", format="drive") == "unavailable/server_full"
    await ola.take_part("daily")
    await ala.take_part(ala.code)


async def test_an_old_daily_expires_and_its_result_stays_in_the_record(
    serve_here, calendar, monkeypatch
):
    monkeypatch.setattr(log, "_DAILY_KEPT", 0.01)
    server = await serve_here()
    ala = await Entrant.entering(server, "daily")
    await ala.play_through()
    await ala.tell("leave")
    await eventually(lambda: not server.node.tournaments.logs.awake)
    calendar.append(20_001)

    async def gone_after_a_restart():
        await server.stop()
        await server.start()
        await server.node.store.healthy()
        return await server.node.tournaments.logs.read(ala.code) is None

    await eventually(gone_after_a_restart)
    mine = (await Entrant.arrive(server, like=ala)).all("me")[0]["daily"]
    assert (mine["streak"], mine["days"][0]["percent"]) == (1, ala.row["percent"])


async def test_the_operator_closes_it_whole(serve_here):
    server = await serve_here()
    ala = await Entrant.entering(server, "daily")
    assert await server.node.tournaments.close(ala.code)
    await ala.until(lambda: ala.all("left"))
    assert server.node.store.count(kinds.TOURNAMENT_TABLE) == 0
    assert not await server.node.tournaments.close(ala.code)
