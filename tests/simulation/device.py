"""The people of the simulation, and their connections."""

import asyncio
from dataclasses import dataclass

import msgspec

from tests.simulation.feature import NAME, WORDS
from whist_protocol import Snapshot, View
from whist_protocol import answers as a
from whist_protocol.events import Event
from whist_protocol.players import Erased, Me, SignedOut
from whist_protocol.tournaments import Tournament
from whist_server.session.limits import Address

_split = msgspec.json.Decoder(list[msgspec.Raw]).decode
_read = msgspec.json.Decoder(a.Answer | Event).decode
_ZONES = ["UTC", "America/Los_Angeles", "Europe/Warsaw", "Pacific/Kiritimati", "No/Where"]


class Somebody:
    """A person. Their `mark` is in every name that they give and every line that they say."""

    def __init__(self, world, *, says_hello=True):
        self.mark, self.says_hello = f"Qz{len(world.people)}zQ", says_hello
        self.zone = world.rng.choice(_ZONES)
        self.keys = []
        """The one that works; or several, while it is not known whether a change was stored."""
        self.tokens = {}
        """With the table of each."""
        self.is_erased = False
        world.people.append(self)

    def __repr__(self):
        return self.mark


@dataclass(eq=False)
class Sent:
    """A command, and what came of it."""

    kind: str
    fields: dict
    at: float
    table: str | None
    """Where the device was as it sent it."""
    done: bool = False
    answer: object = None
    error: a.Error | None = None

    @property
    def went_through(self):
        return self.done and not self.error

    @property
    def refusal(self):
        """The error's reason, or else its code."""
        return self.error and (self.error.reason or self.error.code)


class Device:
    """One connection. It folds what it is sent, and shows each message to the features."""

    def __init__(self, world, owner, server=None):
        self.world, self.owner = world, owner
        self.server = server or world.rng.choice(world.servers)
        self.number = next(world.numbers)
        self.key = self.me = self.tournament = None
        self.table = self.seat = self.token = self.view = self.may = None
        self.knock = None
        """The `knock` that it waits on or came in by."""
        self.moves = 0
        """How many more it makes by itself."""
        self.is_open = self.is_alive = True
        self.pending, self.raw = [], b""
        self._sent, self._moving = {}, False
        node = self.server.node
        self.session = node.connect(self, Address(world.config, node.clock))
        world.devices.append(self)

    def __repr__(self):
        return f"{self.owner}/{self.number}@{self.server.number}"

    @property
    def person(self):
        """Its seat's id at the table."""
        found = self.view and self.seat and self.view.table.people.get(self.seat)
        return found.id if found else None

    @property
    def is_free(self):
        return not (self.table or self.tournament or self.pending)

    def say(self, kind, **fields):
        """A `ping` follows, as the manual advises, to learn whether it went through."""
        world, number = self.world, next(self.world.numbers)
        own = {NAME: f"{self.owner.mark} {number}", WORDS: f"{self.owner.mark} says {number}"}
        fields = {k: own.get(v, v) if isinstance(v, str) else v for k, v in fields.items()}
        sent = self._sent[number] = Sent(kind, fields, world.time(), self.table)
        if self.is_open and self.is_alive:
            frame = msgspec.json.encode({"type": kind, "id": number, **fields})
            self.pending.append(sent)
            world.writes_at_last_command = world.writes
            world.note(self, ">", frame)
            world.tell("before", kind, self, sent)
            self.session.receive(frame)
            self.session.receive(b'{"type":"ping","id":%d}' % -number)
        return sent

    async def ask(self, kind, **fields):
        sent = self.say(kind, **fields)
        await self.world.until(lambda: sent.done or not self.is_open, f"{kind} is not answered")
        return sent

    async def do(self, kind, **fields):
        """For a command that must go through. Returns its answer."""
        sent = await self.ask(kind, **fields)
        assert sent.went_through, f"{self}: {kind} {fields} got {sent.error}"
        return sent.answer

    def close(self):
        if self.is_open:
            self.lose()
            self.session.close()

    def lose(self):
        """It hears nothing more, and the server is not told."""
        self.world.note(self, "closes")
        self.is_open = False
        self.world.devices.remove(self)

    # What a session needs of a connection

    def send(self, frame):
        if self.is_open and self.is_alive:
            self.world.note(self, "<", frame)
            try:
                for raw in _split(frame):
                    self.raw = bytes(raw)
                    self._take(_read(raw))
            except Exception as fault:  # the server would only log it
                self.world.fail(fault, f"as {self} heard {self.raw[:1500]}")
            self.play_on()

    def probe(self):
        if not self.is_alive:
            asyncio.get_running_loop().call_later(self.world.place.seconds(3), self.close)

    def pause_reading(self):
        pass

    resume_reading = pause_reading

    def _take(self, message):
        kind = type(message)
        if kind is a.Pong and message.id < 0:
            sent = self._sent[-message.id]
            assert self.pending.pop(0) is sent, "commands took effect out of order"
            sent.done = True
            self.world.tell("after", sent.kind, self, sent)
            return
        if kind is Snapshot:
            self.view = View(self.seat, message)
        elif hasattr(message, "seq"):
            assert message.seq == self.view.table.seq + 1, "a gap in seq"
            self.view.apply(message)
        else:
            self._take_answer(message)
        self.world.tell("hears", kind, self, message)

    def _take_answer(self, message):
        if sent := self._sent.get(message.id):
            setattr(sent, "error" if isinstance(message, a.Error) else "answer", message)
        match message:
            case a.Joined():
                self.table, self.seat, self.token = message.table, message.seat, message.token
                self.view = self.may = None
            case a.Left():
                self.table = self.seat = self.token = self.view = self.may = None
            case a.May():
                self.may = message
            case Me():
                self.key, self.me = message.key, message
            case Erased() | SignedOut():
                self.key = self.me = self.tournament = None
            case Tournament():
                self.tournament = message

    # Playing by itself

    def play_on(self):
        if self.moves and self.view and self.seat and not self._moving:
            self._moving = True
            asyncio.get_running_loop().call_later(self.world.place.thinking, self._move)

    def _move(self):
        self._moving, view, rng = False, self.view, self.world.rng
        if not (self.moves and view and self.seat) or self.pending:
            return
        table, deal = view.table, view.table.deal
        if deal and deal.take_back and self.seat in deal.take_back.awaited:
            self.say("answer_take_back", agree=rng.random() < 0.8, request=deal.take_back.seq)
        elif view.may_claim and rng.random() < 0.7:
            self.say("claim")
        elif view.legal:
            move = {"card": rng.choice(view.legal), "turn": rng.choice([None, deal.turn.seq])}
            for _ in range(2 if rng.random() < 0.1 else 1):
                self.say("play", **move)
        elif table.phase == "between_deals" and self.seat not in table.ready:
            self.say("ready")
        elif self.may and self.may.start:
            self.say("start")
        else:
            return
        self.moves -= 1
