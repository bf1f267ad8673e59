"""Left alone, a server stops writing; with nobody there, it keeps nothing in memory."""

from tests.simulation.feature import Feature, step
from whist_server.kinds import TABLE, TOURNAMENT, TOURNAMENT_TABLE


class Rest(Feature):
    always = True

    @step(0.15)
    async def nothing_goes_on_by_itself(self):
        """Stand-ins may play a drive out meanwhile, which takes a while."""
        world = self.world
        await world.calm()
        if world.place.is_virtual:
            for _ in range(40):
                writes = world.writes
                await world.wait(130)
                if world.writes == writes:
                    return
            raise AssertionError("the server goes on making entries by itself")

    async def everybody_goes(self):
        world = self.world
        for device in list(world.devices):
            device.close()
        await self.nothing_goes_on_by_itself()
        await world.until(
            lambda: not any(server.open_logs for server in world.servers),
            lambda: f"still in memory: {[server.open_logs for server in world.servers]}",
        )

    async def at_rest(self):
        world, store = self.world, self.world.servers[0].store
        if world.place.is_virtual:
            for index in world.indexes:
                left = await store.read_index(index, 10)
                assert not left, f"left in the index {index}: {left}"
            drives = world.features["Tournaments"]
            if all(seen.phase == "finished" for seen in drives.latest.values() if seen.drive):
                for code in await store.codes(TOURNAMENT_TABLE):
                    settings = world.tables.get(code)
                    assert not settings or settings.tournament != "drive", f"{code} stayed stored"

    async def delete_all_but_players(self):
        store = self.world.servers[0].store
        for kind in (TABLE, TOURNAMENT_TABLE, TOURNAMENT):
            for code in await store.codes(kind):
                await store.delete(kind, code)
