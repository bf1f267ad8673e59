"""What reaches a player's record, and under which name."""

import json
from datetime import datetime
from zoneinfo import ZoneInfo

from tests.harness.entrant import Entrant
from tests.harness.waiting import eventually
from whist_server.kinds import TOURNAMENT
from whist_server.workers.pool import InProcess


async def test_a_result_and_its_correction_reach_a_player_who_has_closed_the_page(start):
    here, there = await start()
    host = await Entrant.opening(here, "drive", rounds=1)
    ala = await Entrant.entering(there, host.code)
    await host.tell("add_hall_players", names=["Ann", "Bob", "Cy", "Dot"])
    await host.tell("begin")
    await ala.play(1)
    await ala.finished(1)
    you = ala.tournament["you"]
    ala.drop()

    for tricks in (7, 0):
        seen = await host.tell("hall_result", round=1, number=1, tricks=[tricks])
    seen = await host.sees(phase="finished")
    (row,) = (row for row in seen["standings"] if row["id"] == you)
    store = here.node.store

    async def is_settled():
        return not await store.read_index("due", 1, store.now() + 5)

    await eventually(is_settled, "the results to be written")
    await store.delete(TOURNAMENT, host.code)
    (line,) = (await there.player(ala.key)).me["tournaments"]
    assert (line["phase"], line["tricks"], line["place"]) == (
        "finished",
        row["tricks"],
        row["place"],
    )


async def test_dailies_go_by_the_players_own_days_and_win_no_games(start, wall):
    here, there = await start()
    zone, key = "America/Los_Angeles", None
    for server, day, hour in ((here, 4, 15), (there, 5, 17)):  # Monday and Wednesday in UTC
        wall.set(datetime(2027, 1, day, hour, tzinfo=ZoneInfo(zone)))
        ala = await Entrant.arrive(server, like=key)
        await ala.tell("hello", key=ala.key, zone=zone)
        seen = await (await ala.take_part("daily")).play_through()
        assert seen["challenge"]["day"] == f"2027-01-0{day}"
        key = ala

    assert (await ala.tell("me"))["daily"]["streak"] == 2
    record = await ala.tell("record")
    assert [deal["tournament"] for deal in record["recent"]] == ["daily"] * 8
    assert not [deal for deal in record["recent"] if deal.get("game_result")]
    assert not [each for each in record["results"].values() if each["games"]["played"]]


async def test_a_name_that_is_changed_during_a_challenge_is_the_one_that_friends_read(start):
    here, there = await start()
    host = await Entrant.opening(here, "challenge", deals=1)
    friend = await Entrant.entering(there, host.code, "Zenobia")
    await (await Entrant.arrive(here, like=friend)).tell("rename", name="Zosia")
    await friend.play_through()
    await host.until(lambda: host.tournament["challenge"]["finished"] == ["Zosia"], "her result")

    await friend.tell("rename", name="Zofia")
    await host.until(lambda: host.tournament["challenge"]["finished"] == ["Zofia"], "her new name")
    assert "Zenobia" not in json.dumps(host.log)


async def test_every_deal_gets_its_par_however_far_the_workers_are_behind(start, monkeypatch):
    here, _ = await start()
    deals = 70
    ala = await (await here.player()).enter("create", name="Ala", pace="instant", level="easy")

    async def late(pool, work, run=InProcess.run):
        await eventually(lambda: len(ala.all("score")) == deals, "the last deal")
        return await run(pool, work)

    monkeypatch.setattr(InProcess, "run", late)
    await ala.play(deals)
    await ala.finished(deals)

    async def all_have_one():
        over_par = (await ala.ask("record", "record"))["over_par"]
        return over_par and over_par[-1]["deals"] == deals

    await eventually(all_have_one, "every par")


async def test_a_deal_that_stand_ins_finish_is_recorded_though_the_next_is_dealt_at_once(start):
    here, there = await start(grace=0)
    host = await Entrant.opening(here, "drive", rounds=1, deals=2)
    ala = await Entrant.entering(there, host.code)
    ala.drop()
    await host.tell("begin")
    await host.sees(phase="finished")

    back = await there.player(ala.key)
    reviews = [await back.ask("review", "review", deal=deal, record=True) for deal in (1, 2)]
    assert [(each["trump"], len(each["played"])) for each in reviews] == [("H", 52), ("D", 52)]
