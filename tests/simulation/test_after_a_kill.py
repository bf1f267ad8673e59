"""Small cases that the simulation once found, in its virtual time."""

import asyncio
from random import Random

from tests.simulation.feature import NAME
from tests.simulation.places import InMemory, VirtualTimeLoop
from tests.simulation.running import without_search
from tests.simulation.world import World
from whist_server.kinds import TOURNAMENT_TABLE


def test_a_finished_drives_tables_are_cleared_though_its_server_was_killed():
    async def tables_left():
        world = World(0, InMemory(Random(0)))
        for server in world.servers:
            await server.start()
        ala = await world.sign_in()
        drive = await ala.do("open_tournament", format="drive", rounds=1, pace="instant")
        await ala.do("enter", tournament=drive.code, name=NAME)
        ala.moves = 100
        await ala.do("begin")
        await world.until(lambda: ala.tournament.phase == "finished", "it is stuck")
        await world.wait(5)
        await ala.server.kill()
        await world.wait(120)
        (survivor,) = (server for server in world.servers if server.node)
        return await survivor.store.codes(TOURNAMENT_TABLE)

    with asyncio.Runner(loop_factory=VirtualTimeLoop) as runner, without_search():
        assert runner.run(tables_left()) == []
