"""A wall clock that is wrong, and weeks with no server, age nothing and delay nothing."""

from tests.harness.entrant import Entrant

_HOUR, _DAY = 3600, 86400


async def test_nothing_has_aged_after_a_year_with_no_server(start, wall):
    here, there = await start()
    ala = await (await here.player()).enter("create", name="Ala", wait=True)
    host = await Entrant.opening(there, "drive")
    for server in (here, there):
        await server.drop_guests()
        await server.stop()

    wall.offset = 400 * _DAY
    here, there = await start()
    back = await there.player(ala.key)
    assert [table["table"] for table in back.me["tables"]] == [ala.table]
    assert "S" not in (await back.ask("peek", "lobby", table=ala.table))["open"]
    assert (await back.ask("follow", "tournament", tournament=host.code))["phase"] == "gathering"


async def test_a_drives_waits_are_what_they_were_when_the_clock_is_set_back(start, wall):
    here, there = await start(between_rounds=2, patience=1)
    host = await Entrant.opening(here, "drive", rounds=2)
    slow = await Entrant.entering(there, host.code)
    await host.tell("begin")
    await slow.play(1)
    await slow.finished(1)
    await host.until(lambda: host.tournament["drive"]["next_round_in"], "the wait")

    wall.offset = -_HOUR
    assert ((await host.tell("follow", tournament=host.code))["drive"]["next_round_in"] or 0) <= 2
    await slow.play(0, lambda _: None)
    await host.sees(round=2)
    wall.offset = -2 * _HOUR
    await host.sees(phase="finished")  # a stand-in has come for her
