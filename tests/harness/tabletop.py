"""A table with no server around it. A person's id, and their token's hash, is their name."""

import re
from random import Random

import msgspec

from whist_protocol import commands as c
from whist_protocol.cards import SEATS
from whist_server.engine.trick import legal_cards
from whist_server.refusal import Refusal
from whist_server.tables.decide import absence, playing, seating
from whist_server.tables.decide.commands import decide
from whist_server.tables.decide.draft import Context
from whist_server.tables.decide.move import move
from whist_server.tables.decide.people import Newcomer

DAY = 86400


def cards_named(message):
    data = message if isinstance(message, bytes) else msgspec.json.encode(message)
    return set(re.findall(r'"([2-9TJQKA][SHDC])"', data.decode()))


def hidden_from(seat, table):
    hidden = {card for other in SEATS if other != seat for card in table.hands[other]}
    return hidden - {table.public.deal.turn_up} if table.public.deal else hidden


def newcomer(name):
    return Newcomer(name, lambda _: name)


class Tabletop:
    def __init__(self, seed=0, **options):
        self.rng, self.now, self.here = Random(seed), 0, {"Ann"}
        order = msgspec.convert({"name": "Ann", **options}, c.Create)
        self.table, self.log = seating.new_table(order), []
        self.first = msgspec.json.encode(self.table)
        self.on_entry = lambda entry: None
        self.step(seating.open_table, order, newcomer("Ann"))

    @property
    def public(self):
        return self.table.public

    def statuses(self):
        return {seat: self.table.status(seat) for seat in self.table.occupants}

    def apply(self, move):
        """Returns the events, or the refusal as `code` or `code/reason`."""
        before = msgspec.json.encode(self.table)
        try:
            entry = move()
        except Refusal as refusal:
            return "/".join(filter(None, [refusal.code, refusal.reason]))
        finally:
            assert msgspec.json.encode(self.table) == before, "deciding changed the table"
        if entry:
            self.log.append(msgspec.json.encode(entry))
            self.table.apply(entry)
            self.on_entry(entry)
        return entry.events if entry else []

    def context(self, patience_over=False):
        return Context(self.rng, now=lambda: self.now, out_of_patience=lambda _: patience_over)

    def step(self, step, *args):
        return self.apply(
            lambda: move(self.table, self.context(), lambda draft: step(draft, *args))
        )

    def send(self, name, kind, patience_over=False, **fields):
        command = msgspec.convert({"type": kind, **fields}, c.Command)
        return self.apply(lambda: decide(name, command, self.context(patience_over), self.table))

    def join(self, name, seat=None):
        self.here.add(name)
        return self.step(seating.join, name, seat, newcomer(name))

    def lobby(self):
        return seating.lobby(self.table, "", newcomer("Somebody new"), None, self.context())

    def drop(self, *names):
        self.here -= set(names)
        return self.step(absence.take_attendance, self.here, self.now)

    def reconnect(self, name):
        self.here.add(name)
        return self.drop()

    def end_grace(self, name):
        return self.step(absence.end_grace, name)

    def legal(self):
        return legal_cards(self.table.hands[self.public.deal.turn.seat], self.public.deal.played)

    def play_card(self):
        seat, card = self.public.deal.turn.seat, self.rng.choice(self.legal())
        return self.apply(lambda: playing.card_move(self.table, self.context(), seat, card, None))

    def play_deal(self):
        """Returns the last card's events."""
        while self.public.phase == "playing":
            events = self.play_card()
        return events

    def next_deal(self):
        for occupant in list(self.table.occupants.values()):
            self.send(occupant.person, "ready")

    def play_rubber(self):
        self.play_deal()
        while not self.public.rubber:
            self.next_deal()
            self.play_deal()
