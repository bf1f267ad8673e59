"""Small cases that the simulation once found, in its virtual time."""

import asyncio
from random import Random

from tests.simulation.device import Device
from tests.simulation.feature import NAME
from tests.simulation.places import InMemory, VirtualTimeLoop
from tests.simulation.running import without_search
from tests.simulation.world import World
from whist_protocol.answers import Hint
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


def test_a_hint_names_its_turn_though_another_tabs_card_gets_there_first():
    async def hints_overtaken(seed):
        world, overtaken = World(seed, InMemory(Random(seed))), []
        for server in world.servers:
            await server.start()
        ala = await world.sign_in()
        await ala.do("create", name=NAME, pace="instant")
        tab = Device(
            world, ala.owner, next(each for each in world.servers if each is not ala.server)
        )
        await tab.do("resume", table=ala.table, token=ala.token)

        def note(device, hint):
            overtaken.append(hint.card not in device.view.legal)

        world._hooks["hears", Hint].append(note)
        for _ in range(12):
            await world.until(lambda: ala.view.legal and tab.view.legal, "her turn never comes")
            card = ala.view.legal[0]
            ala.say("hint")
            await tab.do("play", card=card)
            await world.calm()
        return overtaken

    with asyncio.Runner(loop_factory=VirtualTimeLoop) as runner, without_search():
        assert any(any(runner.run(hints_overtaken(seed))) for seed in range(10))
