"""What a client makes of the events is what the server would tell it, and `may` is true."""

import json
from typing import get_args

from tests.simulation.device import Device
from tests.simulation.feature import Feature, hears, step
from whist_protocol import Snapshot
from whist_protocol import answers as a
from whist_protocol.cards import SEATS
from whist_protocol.events import Event

_SWITCHES = ("honours", "hints", "locked", "wait_for_absent", "watchers", "listed")


class Views(Feature):
    always = True

    def __init__(self, world):
        super().__init__(world)
        self._offers, self._heard = {}, {}
        self.traces = []
        """For other clients' folds: a snapshot, the events since, and the server's next one."""

    @hears(Snapshot, *get_args(Event))
    def note_it(self, device, message):
        if type(message) is Snapshot:
            self._heard[device] = []
        self._heard[device].append(device.raw)

    async def check(self):
        world = self.world
        for device in self.rng.sample(world.awake(), len(world.awake())):
            if device.view and device.is_open and device.is_alive:
                await self._compare_with_a_new_tab(device)

    async def _compare_with_a_new_tab(self, device):
        tab = Device(self.world, device.owner, device.server)
        if device.token:
            await tab.ask("resume", table=device.table, token=device.token)
        else:
            await tab.ask("watch", table=device.table)
        if tab.view and tab.table == device.table and tab.view.table.seq == device.view.table.seq:
            self.world.met["views compared"] += 1
            assert device.view == tab.view, "the events don't add up to the snapshot"
            if len(self._heard[tab]) == 1 < len(self._heard[device]):
                first, *events = map(json.loads, self._heard[device])
                self.traces.append((first, events, json.loads(self._heard[tab][0])))
                self._heard[device] = self._heard[tab]
        tab.close()

    @step(3)
    async def may_agrees_with_what_is_granted(self):
        world = self.world
        await world.calm()
        for _ in range(4):
            if not (device := world.any_device(lambda d: d.seat and d.may)):
                return
            kind, fields, offered = self.rng.choice(list(self._trials(device)))
            later = self._offers[device] = []
            sent = await device.ask(kind, **fields)
            await world.calm()
            del self._offers[device]
            if sent.done and offered != sent.went_through and device.seat:
                # Time alone, or a bot's card, may have changed it meanwhile.
                changed = any((kind, fields, not offered) in trials for trials in later)
                assert changed, f"may said {offered} to {kind} {fields}, which got {sent.error}"
            world.met["may tried"] += 1

    @hears(a.May)
    def note_a_change(self, device, _):
        if device in self._offers and device.seat:
            self._offers[device].append(list(self._trials(device)))

    def _trials(self, device):
        may, table = device.may, device.view.table
        yield "start", {}, may.start
        yield "cut", {}, may.cut
        if device.view.legal:
            yield "hint", {}, may.hint
        for seat in SEATS:
            if seat in table.people:
                yield "call_stand_in", {"seat": seat}, seat in may.stand_in
                yield "remove", {"seat": seat}, seat in may.remove
            if seat in table.knocks:
                yield "let_in", {"seat": seat, "agree": True}, seat in may.let_in
            mover = SEATS[(SEATS.index(seat) + 1 + device.number % 3) % 4]
            offered = seat in may.change_seat.get(mover, ())
            yield "change_seat", {"seat": seat, "mover": mover}, offered
        for name in _SWITCHES:
            if name != "honours" or table.settings.game != "tricks":
                yield "configure", {name: not getattr(table.settings, name)}, name in may.configure
        yield "configure", {"pace": "instant"}, "pace" in may.configure
        yield "configure", {"level": "easy"}, "level" in may.configure
