"""A drive and a challenge, with random comings and goings, crashes and a jammed store.

`pytest tests/server/test_tournament_simulation.py --longer 100` runs more seeds.
"""

import asyncio
import sqlite3
from collections import Counter
from random import Random
from types import SimpleNamespace

import msgspec
import pytest
from structlog.testing import capture_logs

from tests.harness.field import quick_field_fixture  # noqa: F401
from tests.harness.world import StoppedClock, read_frame
from whist_protocol import Snapshot, View
from whist_protocol import answers as a
from whist_protocol import events as e
from whist_protocol.cards import SEATS, side_of
from whist_protocol.players import Me
from whist_protocol.tournaments import Tournament
from whist_server.config import Config
from whist_server.live.directing import challenge_work, drive_work
from whist_server.live.players import Players
from whist_server.live.runtime import Runtime
from whist_server.session import drives
from whist_server.session.limits import Address
from whist_server.session.session import Session
from whist_server.store import open_store
from whist_server.store.interface import Kind, StoreOptions
from whist_server.workers.pool import Pools

STEPS, PEOPLE = 900, 10


class Person:
    """One player, on one connection after another. The first is also the organiser."""

    def __init__(self, world, name):
        self.world, self.name, self.key = world, name, None
        self.session = self.view = self.tournament = None

    def connect(self):
        self.disconnect()
        world, line = self.world, SimpleNamespace(pause_reading=int, resume_reading=int)
        session = self.session = Session(world.runtime, line, Address(world.config))
        line.send = lambda frame: self.session is session and self.hear(frame)
        self.say("hello", key=self.key)

    def disconnect(self):
        session, self.session, self.view, self.tournament = self.session, None, None, None
        if session:
            session.close()

    def say(self, kind, **fields):
        self.session.receive(msgspec.json.encode({"type": kind, **fields}))

    def hear(self, frame):
        try:
            for message in read_frame(frame):
                self._check(message)
        except Exception as fault:  # the server would only log it
            self.world.faults.append(fault)

    def _check(self, message):
        world = self.world
        world.heard[message.code if type(message) is a.Error else type(message).__name__] += 1
        match message:
            case Me():
                self.key, self.me = message.key, message
                if world.code:
                    self.say("enter", tournament=world.code, name=self.name, pace="instant")
            case Tournament():
                self.tournament, world.code = message, message.code
                world.check(message)
            case a.Joined():
                self.table, self.seat = message.table, message.seat
                if world.format == "drive":
                    (table,) = (t for t in self.tournament.tables if t.table == message.table)
                    assert table.seats[message.seat] == self.tournament.you, "in the wrong seat"
            case Snapshot():
                self.view = View(self.seat, message)
            case a.Left():
                assert message.reason == "removed", message
                self.view = None
            case a.Error():
                assert message.reason not in ("table_damaged", "busy"), message
            case _ if hasattr(message, "seq"):
                assert message.seq == self.view.table.seq + 1, "a gap in seq"
                self.view.apply(message)
                if type(message) is e.Score:
                    seen = world.scores.setdefault(self.table, {})
                    tricks = seen.setdefault(self.view.deal.number, message.tricks["NS"])
                    assert tricks == message.tricks["NS"], "a deal was played twice"
                    world.tables_of[self.name] = self.table

    def play_on(self):
        if self.view and self.view.legal:
            self.say("play", card=self.world.rng.choice(self.view.legal))
        elif self.view and self.view.table.phase == "between_deals":
            self.say("ready")

    def organise(self):
        rng, seen = self.world.rng, self.tournament
        if seen.phase == "gathering":
            if len(seen.standings) > 2:
                self.say("add_hall_players", names=list("VWXYZ"))
                self.say("begin")
            return
        who = rng.choice(seen.standings).id
        kinds = ["pause", "add_table", "go_home", "rename_entrant", "add_hall_player", "chat"]
        self.say(rng.choice(kinds), paused=rng.random() < 0.3, entrant=who, name="N", text="Hi")
        self.type_results()

    def type_results(self):
        seen = self.tournament
        for table in seen.tables:
            if not table.table and not table.tricks:
                self.say("hall_result", round=seen.round, number=table.number, tricks=[7, 5])


class World:
    def __init__(self, seed, path, heard):
        self.rng, self.path, self.heard = Random(seed), path, heard
        self.format = "challenge" if seed % 3 == 2 else "drive"
        self.config = Config(rate_limits=False, patience=0 if seed % 4 == 3 else 600)
        self.people = [Person(self, f"P{number}") for number in range(PEOPLE)]
        self.code, self.faults = None, []
        self.scores, self.tables_of, self.rounds, self.results = {}, {}, {}, {}
        self.finishers = 0

    async def start(self):
        store = await open_store(str(self.path), StoreOptions())
        self.runtime = Runtime(store, self.config, Pools(), Random(self.rng.random()))
        self.jam = sqlite3.connect(self.path, isolation_level=None)

    async def crash(self):
        """Whatever was under way stops where it is."""
        for person in self.people:
            person.session = person.view = person.tournament = None
        self.runtime.close()
        await asyncio.sleep(0)  # so that each has begun
        for task in asyncio.all_tasks():
            if "whist_server/session" in task.get_coro().cr_code.co_filename.replace("\\", "/"):
                task.cancel()
        await self.runtime.store.close()
        self.jam.close()

    async def run_loop(self, passes, seconds=0):
        asyncio.get_running_loop().now += seconds
        for _ in range(passes):
            await asyncio.sleep(0)
        if self.faults:
            raise self.faults[0]

    def check(self, seen):
        if seen.challenge:
            assert seen.players >= self.finishers, "a result was lost"
            self.finishers = seen.players
        seated = [table.seats[seat] for table in seen.tables for seat in SEATS]
        assert len(seated) == len(set(seated)), "somebody was seated twice"
        plan = [(table.table, table.seats) for table in seen.tables]
        assert self.rounds.setdefault(seen.round, plan) == plan, "a round was seated again"
        for table in seen.tables:
            known = self.results.get((seen.round, table.number), [])
            assert table.tricks[: len(known)] == known, "a result was lost"
            self.results[seen.round, table.number] = table.tricks

    async def step(self):
        rng, chance, boss = self.rng, self.rng.random(), self.people[0]
        person = rng.choice(self.people)
        if not person.tournament and chance < 0.5:
            person.connect()
        elif chance < 0.01:
            person.disconnect()
        elif chance < 0.03 and boss.tournament and self.format == "drive":
            boss.organise()
        elif chance < 0.035 and not self.jam.in_transaction:
            self.jam.execute("BEGIN IMMEDIATE")
        elif chance < 0.15:
            self.jam.rollback()
        elif chance < 0.17:
            self.heard["restarts"] += 1
            await self.crash()
            await self.start()
        else:
            for each in self.people:
                each.play_on()
        await self.run_loop(rng.randrange(40), rng.choice([0, 0.02, 0.4, 1, 20]))

    async def open(self):
        boss = self.people[0]
        boss.connect()
        boss.say("open_tournament", format=self.format, rounds=5, deals=2, pace="instant")
        while not self.code:
            await self.run_loop(10, 0.01)

    async def finish(self):
        """Only the organiser is needed to see a drive out. Each sees their own challenge out."""
        self.jam.rollback()
        boss, staying = self.people[0], self.people[: 1 if self.format == "drive" else PEOPLE]
        for person in self.people:
            person.connect() if person in staying else person.disconnect()
        for _ in range(3000):
            await self.run_loop(20, 2)
            if all(each.tournament and each.tournament.phase == "finished" for each in staying):
                await self.run_loop(20, 2)
                return
            if boss.tournament and self.format == "drive":
                boss.say("begin" if boss.tournament.phase == "gathering" else "pause", paused=False)
                boss.type_results()
            elif not boss.tournament:
                boss.say("follow", tournament=self.code)
            for person in staying:
                person.play_on()
        raise AssertionError(f"it is stuck: {boss.tournament}")

    async def check_the_end(self):
        rows = self.people[0].drives.standings
        state = await self.runtime.tournaments.read(self.code)
        totals, deals = Counter(), Counter()
        if self.format == "challenge":
            assert [sum(count) for count in state.counts] == [PEOPLE + 4] * 2
            for row in (row for row in rows if row.name in self.tables_of):
                seen = self.scores[self.tables_of[row.name]]
                assert seen.items() <= dict(enumerate(row.deals, 1)).items()
        else:
            for round_ in state.rounds:
                totals.update(dict.fromkeys(round_.sitting_out, 13))
                for table in round_.tables:
                    seen = self.scores.get(table.table, {})
                    assert seen.items() <= dict(enumerate(table.tricks, 1)).items()
                    for seat in SEATS:
                        ours = sum(table.tricks)
                        totals[table.seats[seat]] += ours if side_of(seat) == "NS" else 26 - ours
                        deals[table.seats[seat]] += 2
            assert {row.id: row.tricks for row in rows} == {row.id: totals[row.id] for row in rows}

        for person in self.people:  # a result is in its player's record once
            person.connect()
            await self.run_loop(200, 1)
            you = person.tournament and person.tournament.you
            if self.format == "challenge":
                assert person.me.deals == 2
            elif you and state.entrants[you].status == "in":
                assert person.me.deals == deals[you]
            person.disconnect()
        for _ in range(10):
            await self.run_loop(500, 4)
        assert not self.runtime.tournaments.directors.awake, "a director stayed in memory"
        assert not self.runtime.rooms.awake, "a table stayed in memory"
        assert self.runtime.store.count(Kind.TOURNAMENT_TABLE) == 0, "a table stayed in the store"


async def simulate(seed, path, heard):
    world = World(seed, path, heard)
    await world.start()
    try:
        await world.open()
        for _ in range(STEPS):
            await world.step()
        heard["rounds among the faults"] += max(world.rounds) > 1
        heard["finishers among the faults"] += world.finishers
        await world.finish()
        await world.check_the_end()
    finally:
        await world.crash()


@pytest.mark.usefixtures("quick_field")
def test_no_result_is_lost_or_doubled_nobody_is_seated_twice_and_no_table_waits(
    tmp_path, pytestconfig, monkeypatch
):
    def now():
        return 1e9 + asyncio.get_running_loop().time()

    for module in (drive_work, challenge_work, drives):
        monkeypatch.setattr(module, "time", SimpleNamespace(time=now, monotonic=now))
    monkeypatch.setattr(Players, "_add_pars", lambda *_: asyncio.sleep(0))  # it needs a worker
    heard = Counter()
    for seed in range(4 * pytestconfig.getoption("longer")):
        with asyncio.Runner(loop_factory=StoppedClock) as runner, capture_logs() as logged:
            try:
                runner.run(simulate(seed, tmp_path / f"{seed}.db", heard))
                assert not [
                    line
                    for line in logged
                    if line["event"].endswith("_failed") and line["event"] != "store_failed"
                ]
            except Exception as fault:
                fault.add_note(f"seed {seed}")
                raise
    print(dict(heard))
    for sign in (
        "restarts",
        "unavailable",
        "rounds among the faults",
        "finishers among the faults",
    ):
        assert heard[sign], f"the simulation never met {sign}"
