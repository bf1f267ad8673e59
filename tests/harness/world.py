"""Random people come, go and misbehave at real tables on a real store, on one node or more."""

import asyncio
from collections import Counter
from itertools import cycle
from random import Random

import msgspec

from tests.harness.restless import EVERY_GAME
from tests.harness.tabletop import cards_named, hidden_from
from whist_protocol import Snapshot, View
from whist_protocol import answers as a
from whist_protocol import events as e
from whist_protocol.cards import PACK, SEATS
from whist_protocol.players import Me
from whist_server.config import Config
from whist_server.engine.sight import snapshot_for
from whist_server.live.codec import read_deal
from whist_server.live.runtime import Runtime
from whist_server.session.limits import Address
from whist_server.session.session import Session
from whist_server.store import open_store
from whist_server.store.interface import Kind, StoreOptions
from whist_server.workers.pool import Pools

read_frame = msgspec.json.Decoder(list[a.Answer | e.Event]).decode


class StoppedClock(asyncio.SelectorEventLoop):
    now = 0.0

    def time(self):
        return self.now

    def run_in_executor(self, _, work, *args):
        """A thread would take a number of passes that no seed decides."""
        future = self.create_future()
        self.call_soon(lambda: future.cancelled() or future.set_result(work(*args)))
        return future


class Person:
    """A connection that checks all it is sent against what everybody else has seen."""

    def __init__(self, world):
        self.world, self.code, self.view = world, None, None
        self.node, self.lost = world.rng.choice(world.nodes), False
        self.session = Session(self.node.runtime, self, Address(world.config))
        world.everybody.append(self)

    def pause_reading(self):
        pass

    resume_reading = pause_reading

    def say(self, kind, **fields):
        self.session.receive(msgspec.json.encode({"type": kind, **fields}))

    def send(self, frame):
        if self.lost:
            return
        try:
            for message in read_frame(frame):
                self._check(message)
        except Exception as fault:  # the server would only log it
            self.world.faults.append(fault)

    def _check(self, message):
        world, node = self.world, self.node
        world.heard[message.code if type(message) is a.Error else type(message).__name__] += 1
        match message:
            case a.Joined():
                self.code, self.seat = message.table, message.seat
                world.codes[self.code] = None
                table = node.runtime.rooms.awake[self.code].state
                assert message.protocol >= table.protocol, "a client can't read its table"
                if message.token:
                    world.tokens[message.token] = message.table
            case Snapshot():
                self.view = View(self.seat, message)
                assert message.seq >= node.latest.get(self.code, 0), "a move was lost"
                news = message.seq > node.latest.get(self.code, 0)
                if news and message.deal and message.deal.assisted:  # stored, but told to nobody
                    node.plays.pop((self.code, message.deal.number), None)
            case Me():
                world.keys[message.key] = None
            case a.Left():
                self.view = None
            case a.Error():
                assert message.reason not in ("table_damaged", "busy"), message
            case _ if hasattr(message, "seq"):
                assert message.seq == self.view.table.seq + 1, "a gap in seq"
                self.view.apply(message)
                if type(message) is e.TakenBack:  # all hear of it before any hears of a later card
                    del node.plays[self.code, self.view.deal.number][message.kept :]
                elif type(message) is e.TrickWon and self.view.deal.claimed:
                    assert message.seat == self.view.deal.claimed, "a claim lost a trick"
                public = msgspec.to_builtins(message) | dict.fromkeys(("legal", "hand", "claim"))
                assert world.events.setdefault((self.code, message.seq), public) == public
        if self.view:
            table = node.runtime.rooms.awake[self.code].state
            assert not cards_named(message) & hidden_from(self.seat, table), "a card leaked"
            node.latest[self.code] = max(node.latest.get(self.code, 0), self.view.table.seq)
            if deal := self.view.table.deal:
                seen = node.plays.setdefault((self.code, deal.number), [])
                seen += deal.played[len(seen) :]
                assert seen[: len(deal.played)] == deal.played, "a move was changed"
                assert len({play.card for play in seen}) == len(seen), "a move was doubled"

    def play_on(self):
        deal = self.view and self.view.table.deal
        if deal and deal.take_back and self.world.rng.random() < 0.7:
            self.say("answer_take_back", agree=self.world.rng.random() < 0.8)
        elif self.view and self.view.may_claim and self.world.rng.random() < 0.7:
            self.say("claim")
        elif self.view and self.view.legal:
            turn = self.world.rng.choice([None, self.view.deal.turn.seq])
            command = {"card": self.world.rng.choice(self.view.legal), "turn": turn}
            for _ in range(self.world.rng.choice([1, 1, 2])):
                self.say("play", **command)
        elif self.view and self.view.seat and self.view.table.phase != "playing":
            self.say("start" if self.view.table.phase == "waiting" else "ready")


class Node:
    """What its people have seen is kept apart, since another node may be a move behind."""

    def __init__(self):
        self.runtime, self.latest, self.plays = None, {}, {}


class World:
    def __init__(self, seed, store, heard, nodes=1):
        self.rng, self.store, self.heard = Random(seed), store, heard
        self.nodes, self.people, self.faults = [Node() for _ in range(nodes)], [], []
        self.everybody = []
        self.tokens, self.codes, self.events, self.keys = {}, {}, {}, {}
        abandon_after = self.rng.choice([0, 86400])
        self.games = cycle(EVERY_GAME[seed % len(EVERY_GAME) :] + EVERY_GAME)
        self.config = Config(rate_limits=False, patience=0, abandon_after=abandon_after)

    async def start(self, node):
        store = await open_store(str(self.store), StoreOptions())
        node.runtime = Runtime(store, self.config, Pools(), Random(self.rng.random()))
        node.runtime.players._add_pars = lambda _: asyncio.sleep(0)  # no workers under our clock

    async def crash(self, node):
        """Moves that were decided but not yet committed are lost with it."""
        for person in self.everybody:
            person.lost |= person.node is node
        self.people = [person for person in self.people if not person.lost]
        node.runtime.close()
        await node.runtime.store.close()

    def jam(self, on):
        """Makes the store refuse writes, or take them again."""

    async def pass_time(self, passes, seconds):
        raise NotImplementedError

    async def run_loop(self, passes, seconds=0):
        await self.pass_time(passes, seconds)
        if self.faults:
            raise self.faults[0]

    def arrive(self):
        rng, codes = self.rng, list(self.codes)
        self.people.append(person := Person(self))
        protocol = rng.choice([1, 2, 2, 2, 2])
        if rng.random() < 0.7:
            person.say("hello", key=rng.choice(list(self.keys)) if len(self.keys) > 3 else None)
        if not codes or (len(codes) < 3 and rng.random() < 0.1):
            pace = rng.choice(["instant", "instant", "fast"])
            order = {"pace": pace, "wait": rng.random() < 0.5, "rules": next(self.games)}
            person.say("create", name="A", level="easy", protocol=2, **order)
        elif rng.random() < 0.5:
            token, code = rng.choice(list(self.tokens.items())[-8:])
            person.say("resume", table=code, token=token, protocol=protocol)
        else:
            kind = rng.choice(["join", "join", "join", "knock", "watch", "peek"])
            seat = rng.choice([None, *SEATS])
            person.say(kind, table=rng.choice(codes), name="B", seat=seat, protocol=protocol)

    def meddle(self, person):
        rng = self.rng
        kinds = "leave remove chat cut change_seat call_stand_in back hint play configure configure"
        kinds += " take_back take_back claim let_in let_in rename me give_up"
        setting = rng.choice(["locked", "wait_for_absent", "honours", "hints"])
        fields = {"seat": rng.choice(SEATS), "card": rng.choice(PACK), setting: rng.random() < 0.3}
        person.say(
            rng.choice(kinds.split()), text="hello", name="C", table=person.code or "", **fields
        )

    async def step(self):
        rng, chance = self.rng, self.rng.random()
        if not self.people or (chance < 0.08 and len(self.people) < 10):
            self.arrive()
        elif chance < 0.12:
            self.people.pop(rng.randrange(len(self.people))).session.close()
        elif chance < 0.24:
            self.meddle(rng.choice(self.people))
        elif chance < 0.25:
            self.jam(True)
        elif chance < 0.33:
            self.jam(False)
        elif chance < 0.335:
            self.heard["restarts"] += 1
            await self.crash(node := rng.choice(self.nodes))
            await self.start(node)
        else:
            for person in self.people:
                person.play_on()
        await self.run_loop(rng.randrange(6), rng.choice([0, 0, 0.4, 1, 20]))

    def check_views(self):
        for person in self.people:
            if person.view:
                table = person.node.runtime.rooms.awake[person.code].state
                assert person.view.table == snapshot_for(person.seat, table.public, table.hands)

    async def finish_a_deal(self, code):
        """Any one player can get a table going again by what the page offers."""
        for person in self.people:
            person.session.close()
        self.people = [person := Person(self)]
        for token in [token for token, table in self.tokens.items() if table == code]:
            person.say("resume", table=code, token=token, protocol=2)
        person.say("join", table=code, name="Last", protocol=2)
        await self.run_loop(20 * len(self.tokens), 1)
        if not person.view:  # every seat's token was lost with a dropped connection
            return
        goal = (person.view.table.deal.number if person.view.table.deal else 0) + 2
        for _ in range(500):
            if person.view.table.deal and person.view.deal.number >= goal:
                self.heard["tables finished"] += 1
                return
            person.say("configure", wait_for_absent=False)
            person.say("call_stand_in", seat=self.rng.choice(SEATS))
            person.play_on()
            await self.run_loop(8, 31)
        raise AssertionError(f"the table is stuck: {person.view.table}")

    async def check_records(self):
        """Every deal that ended with a player seated is in their record, once."""
        runtime, due = self.nodes[0].runtime, Counter()
        for code in self.codes:
            number = 1
            while deal := await read_deal(runtime.store, Kind.TABLE, code, number):
                assert len(set(deal.player_ids.values())) == len(deal.player_ids), "two seats"
                due.update((player, *deal.cards) for player in deal.player_ids.values())
                number += 1
        kept = Counter()
        for player in (key[:16] for key in self.keys):
            for number in range((await runtime.players.reconcile(player))[0].record.deals):
                deal = await read_deal(runtime.store, Kind.PLAYER, player, number + 1)
                kept[player, *deal.cards] += 1
        assert kept == due
        self.heard["deals recorded"] += kept.total()

    async def live(self, steps):
        for node in self.nodes:
            await self.start(node)
        try:
            for _ in range(steps):
                await self.step()
                self.check_views()
            self.jam(False)
            for code in list(self.codes):
                await self.finish_a_deal(code)
            self.people.pop().session.close()
            for _ in range(200):
                await self.run_loop(10, 1)
                if not any(node.runtime.rooms.awake for node in self.nodes):
                    break
            else:
                raise AssertionError("a table stayed in memory")
            await self.check_records()
        finally:
            for node in self.nodes:
                await self.crash(node)
