"""One seeded run: servers on a store, people on devices, and every feature watching."""

import asyncio
from collections import Counter, defaultdict
from importlib import import_module
from itertools import count
from pathlib import Path
from random import Random

from tests.harness.waiting import PATIENCE
from tests.simulation.device import Device, Somebody
from tests.simulation.feature import Draw, Feature
from tests.simulation.server import Server
from whist_server.config import Config
from whist_server.kinds import TABLE

_STORY_SHOWN = 40
_WAITS = ("grace", "between_rounds", "clear_after", "retry", "call_after")


def feature_classes():
    for path in sorted(Path(__file__).with_name("features").glob("*.py")):
        module = import_module(f"tests.simulation.features.{path.stem}")
        for found in vars(module).values():
            if getattr(found, "__module__", None) == module.__name__ and Feature in getattr(
                found, "__bases__", ()
            ):
                yield found


class World:
    def __init__(self, seed, place):
        self.seed, self.rng, self.place = seed, Random(seed), place
        self.config = self._config()
        self.servers = [Server(self, number) for number in range(place.nodes)]
        self.people, self.devices, self.numbers = [], [], count(1)
        self.tables = {}
        """The Settings last heard of each."""
        self.met = Counter()
        """What has happened, so that a test can tell that the run went where it should."""
        self.story, self.indexes, self.writes, self.writes_at_last_command = [], set(), 0, 0
        self.wall_offset = 1_800_000_000 + seed * 20_000 - self.time()
        self.last_jump = self.time()
        self.store_fails, self._fault = False, None
        self.features = {kind.__name__: kind(self) for kind in feature_classes()}
        self.draws, self._hooks, self._last_fields = [], defaultdict(list), {}
        self._weights = []
        for feature in self.features.values():
            self._add(feature, 1 if feature.always else self.rng.choice([0.15, 1, 1, 3]))
        self.answers = {draw.kind: draw.answer for draw in self.draws if draw.answer}

    def _config(self):
        seconds, choice = self.place.seconds, self.rng.choice
        return Config(
            rate_limits=False,
            patience=seconds(choice([0, 60, 60])),
            abandon_after=choice([0, 86400, 86400]),
            **{name: seconds(getattr(Config(), name)) for name in _WAITS},
        )

    def _add(self, feature, favour):
        for name in vars(type(feature)):
            method = getattr(feature, name)
            for role, about, options in getattr(method, "roles", ()):
                if role == "draw":
                    self.draws.append(Draw(method, **options))
                    self._weights.append(options["weight"] * favour)
                for each in about:
                    self._hooks[role, each].append(method)

    # Time

    def time(self):
        return asyncio.get_running_loop().time()

    def wall(self):
        return self.time() + self.wall_offset

    async def wait(self, seconds):
        await asyncio.sleep(self.place.seconds(seconds))
        if self._fault:
            raise self._fault

    async def until(self, holds, otherwise, within=PATIENCE):
        """`within` is in the world's seconds, and is held to only where time is virtual."""
        started = self.time()
        while not (result := holds()):
            waited = self.time() - started
            if waited > (within if self.place.is_virtual else PATIENCE):
                raise AssertionError(otherwise() if callable(otherwise) else otherwise)
            await self.wait(min(0.001 + waited / 2, 5))
        return result

    async def calm(self):
        """Mends the store, stops all play, and waits for what is under way."""
        self.make_store_fail(False)
        for device in self.devices:
            device.moves = 0
        await self.until(lambda: not any(d.pending for d in self.awake()), "a command hangs")
        before = None
        while before != (before := (len(self.story), self.writes)):
            await self.wait(0.02)
            for server in self.servers:  # a round trip, however busy the machine
                await server.store.existing(TABLE, ["X"])

    def make_store_fail(self, on):
        if on != self.store_fails:
            self.note("the store", "fails" if on else "works")
            self.store_fails = on
            self.place.fail(on)

    # People

    def awake(self):
        return [device for device in self.devices if device.is_alive]

    def any_device(self, suits):
        found = [device for device in self.awake() if suits(device)]
        return self.rng.choice(found) if found else None

    async def sign_in(self, person=None):
        """A new device of theirs, or of a newcomer's; None if no key of theirs works."""
        device = Device(self, person or Somebody(self))
        for key in list(person.keys) if person else [None]:
            if (await device.ask("hello", key=key, zone=device.owner.zone)).went_through:
                return device
        device.close()
        return None

    # What the features hear

    def note(self, *what):
        self.story.append((self.time(), *what))

    def tell(self, role, about, device, thing):
        if role == "hears":
            self.met[about.__name__] += 1
        for hook in (*self._hooks[role, about], *self._hooks[role, None]):
            hook(device, thing)

    def fail(self, fault, where):
        """For a fault that is found where raising it would only get it logged."""
        if not self._fault:
            fault.add_note(where)
            self._fault, self._fault_at = fault, len(self.story)

    # The run

    async def step(self):
        rng = self.rng
        for _ in range(20):
            (draw,) = rng.choices(self.draws, self._weights)
            if not draw.kind:
                await draw.run()
                break
            if self._send(draw):
                if draw.risky and rng.random() < 0.2:
                    await self.features["Troubles"].strike()
                break
        await self.wait(rng.choice([0, 0.001, 0.004, 0.02, 0.02, 0.1]))
        if rng.random() < 0.04:
            await self._each("check")

    def _send(self, draw):
        devices = [
            d for d in self.awake() if d.key or not d.owner.says_hello or draw.kind == "hello"
        ]
        self.rng.shuffle(devices)
        if devices and draw.anywhere and draw in self._last_fields and self.rng.random() < 0.05:
            return devices[0].say(draw.kind, **self._last_fields[draw])
        for device in devices:
            if (fields := draw.run(device)) is not None:
                self._last_fields[draw] = fields
                return device.say(draw.kind, **fields)
        return None

    async def _each(self, stage):
        for feature in self.features.values():
            if stage in vars(type(feature)):
                await self.calm()
                await getattr(feature, stage)()

    async def live(self, steps):
        try:
            for server in self.servers:
                await server.start()
            for _ in range(steps):
                await self.step()
            for stage in ("check", "finish", "check"):
                await self._each(stage)
            await self.features["Rest"].everybody_goes()
            await self._each("at_rest")
            await self.features["Rest"].delete_all_but_players()
            await self._each("years_later")
            await self.calm()
        except Exception as fault:
            end = self._fault_at if fault is self._fault else len(self.story)
            last = "\n".join(line[:300] for line in self.told()[:end][-_STORY_SHOWN:])
            fault.add_note(f"seed {self.seed}, {type(self.place).__name__}, after:\n{last}")
            fault.world = self
            raise
        finally:
            self.make_store_fail(False)
            for server in self.servers:
                await server.kill()

    def told(self):
        """The story, a line for each frame and each trouble."""
        return [
            f"{at:.4f} " + " ".join(x.decode() if type(x) is bytes else str(x) for x in what)
            for at, *what in self.story
        ]
