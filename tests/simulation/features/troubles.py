"""What befalls a server and its people: kills, a failing store, dead phones, a wrong clock."""

import asyncio

from tests.simulation.device import Device, Somebody
from tests.simulation.feature import Feature, step

_HOUR, _DAY = 3600, 86400
_MOST_DEVICES, _MOST_PEOPLE = 14, 10


class Troubles(Feature):
    always = True

    @step(22)
    async def somebody_connects(self):
        world, rng = self.world, self.rng
        for device in world.awake():
            if device.owner.says_hello and not (device.key or device.pending):
                device.close()
        known = [each for each in world.people if (each.keys or each.tokens) and not each.is_erased]
        for _ in range(1 + 3 * (len(world.devices) < 5)):
            if len(world.devices) >= _MOST_DEVICES:
                (world.any_device(lambda d: d.is_free) or rng.choice(world.devices)).close()
            if rng.random() * _MOST_PEOPLE < len(known):
                owner = rng.choice(known)
            else:
                owner = Somebody(world, says_hello=rng.random() < 0.8)
            device = Device(world, owner)
            if owner.says_hello:
                zone = rng.choice([None, owner.zone]) if owner.keys else owner.zone
                device.say("hello", key=rng.choice(owner.keys or [None]), zone=zone)

    @step(3)
    async def a_device_drops(self):
        if device := self.world.any_device(lambda _: True):
            device.close()

    @step(1)
    async def a_phone_dies(self):
        """The server learns of it only when a ping goes unanswered."""
        if device := self.world.any_device(lambda d: d.seat and not d.pending):
            self.world.note(device, "dies")
            device.is_alive = False
            asyncio.get_running_loop().call_later(self.world.place.seconds(25), device.close)

    @step(5)
    async def time_passes(self):
        await self.world.wait(self.rng.choice([0.5, 1, 4, 21, 35, 65]))

    @step(1)
    async def strike(self):
        """A kill or a failing store, within a moment."""
        world, rng = self.world, self.rng
        await world.wait(rng.random() * 0.008)
        if rng.random() < 0.5:
            server = rng.choice(world.servers)
            await server.kill()
            await server.start()
        else:
            world.make_store_fail(True)
            loop, seconds = asyncio.get_running_loop(), rng.choice([0.002, 0.01, 0.1, 2])
            loop.call_later(world.place.seconds(seconds), world.make_store_fail, False)

    @step(0.2)
    async def no_server_runs_for_weeks(self):
        world = self.world
        for server in world.servers:
            await server.kill()
        if world.place.is_virtual:
            await world.wait(35 * _DAY)
        world.met["weeks with no server"] += 1
        for server in world.servers:
            await server.start()

    @step(1)
    async def the_wall_clock_jumps(self):
        world = self.world
        jump = self.rng.choice([-_HOUR, -_HOUR, 9 * _HOUR, _DAY, _DAY, 366 * _DAY])
        self._set_the_clock(jump)
        if jump > _DAY:
            for _ in range(3):
                await world.step()
            await world.wait(2)
            self._set_the_clock(-jump)

    def _set_the_clock(self, jump):
        world = self.world
        world.note("the clock jumps by", jump)
        world.met["jumps of the clock"] += 1
        world.wall_offset, world.last_jump = world.wall_offset + jump, world.time()
