"""The cards: no move is lost, doubled or changed, no card leaks, and no table sticks."""

import re
from collections import defaultdict
from typing import get_args

import msgspec

from tests.simulation.device import Device
from tests.simulation.feature import Feature, after, command, hears, step
from whist_protocol import Snapshot
from whist_protocol import answers as a
from whist_protocol import events as e
from whist_protocol.cards import PACK, SEATS
from whist_protocol.practice import PlayedOn

_cards_in = re.compile(rb'"([2-9TJQKA][SHDC])"').findall
_OWN = dict.fromkeys(("legal", "hand", "claim"))


class Play(Feature):
    always = True

    def __init__(self, world):
        super().__init__(world)
        self._events, self._holders = {}, defaultdict(dict)
        # By server, since another node may be a move behind.
        self._latest, self._plays = defaultdict(int), {}

    @step(22)
    async def people_play(self):
        moves = self.rng.choice([1, 3, 8, 15])
        for device in self.world.awake():
            device.moves = moves
            device.play_on()
        await self.world.wait(self.rng.choice([0.01, 0.02 * moves]))

    @step(2)
    async def trouble_comes_as_a_deal_ends(self):
        world, ended = self.world, self.world.met["Score"]
        for device in world.awake():
            device.moves = 15
            device.play_on()
        for _ in range(300 if world.place.is_virtual else 30):
            await world.wait(0.001)
            if world.met["Score"] > ended:
                await world.features["Troubles"].strike()
                return

    @command("play", 2)
    def any_card(self, device):
        return {"card": self.rng.choice(PACK)} if device.seat else None

    @command("take_back", 5)
    @command("claim")
    def in_a_deal(self, device):
        return {} if device.seat and device.view.table.phase == "playing" else None

    @command("answer_take_back", 4)
    def answer_take_back(self, device):
        deal = device.seat and device.view.table.deal
        return {"agree": self.rng.random() < 0.5} if deal and deal.take_back else None

    @command("ready")
    @command("back")
    def seated(self, device):
        return {} if device.seat else None

    @hears(Snapshot)
    def no_move_is_lost(self, device, table):
        where = device.server, device.table
        assert table.seq >= self._latest[where], "a move was lost"
        if table.seq > self._latest[where] and table.deal and table.deal.assisted:
            self._plays.pop((*where, table.deal.number), None)  # taken back with nobody there
        self._latest[where] = table.seq
        self._no_move_is_changed(device)

    @hears(*get_args(e.Event))
    def all_hear_the_same(self, device, event):
        where, deal = (device.server, device.table), device.view.table.deal
        public = msgspec.to_builtins(event) | _OWN
        assert self._events.setdefault((device.table, event.seq), public) == public, "two stories"
        if type(event) is e.TakenBack and event.seq > self._latest[where]:
            del self._plays[*where, deal.number][event.kept :]
        self._latest[where] = max(self._latest[where], event.seq)
        if type(event) is e.CardPlayed:
            self._no_move_is_changed(device)
        elif type(event) is e.TrickWon and deal.claimed:
            assert event.seat == deal.claimed, "a claim lost a trick"

    def _no_move_is_changed(self, device):
        if deal := device.view.table.deal:
            seen = self._plays.setdefault((device.server, device.table, deal.number), [])
            seen += deal.played[len(seen) :]
            assert seen[: len(deal.played)] == deal.played, "a move was changed"
            assert len({play.card for play in seen}) == len(seen), "a move was doubled"

    @hears(Snapshot, e.Dealt)
    def a_hand_is_the_seats_own(self, device, message):
        if type(message) is e.Dealt and message.hand is None:
            return  # one who is moved as it is dealt gets it in the snapshot that follows
        if deal := device.view.table.deal:
            own = [play.card for play in deal.played if play.seat == device.seat]
            own += deal.hand or ()
            assert len(own) == (13 if device.seat else 0), "a card leaked"
            for card in own:
                self._is_held_by(device, card, device.seat)

    @hears(e.CardPlayed)
    def a_card_is_its_holders(self, device, event):
        self._is_held_by(device, event.card, event.seat)

    def _is_held_by(self, device, card, seat):
        holders = self._holders[device.table, device.view.deal.number]
        assert holders.setdefault(card, seat) == seat, "a card leaked, or changed hands"

    @hears(None)
    def no_card_leaks(self, device, message):
        """Finished deals are open, and `study.py` sees to it that they are finished."""
        named = _cards_in(device.raw)
        in_practice = isinstance(message, a.Tried | PlayedOn)  # `practice.py` checks those
        finished = isinstance(message, e.CutMade | a.Review | a.Analysis | a.Comparison)
        if named and not finished and not in_practice:
            deal = device.view and device.view.table.deal
            assert deal, "a card leaked"
            known = {deal.turn_up, *(deal.hand or ()), *[play.card for play in deal.played]}
            assert known.issuperset(map(bytes.decode, named)), "a card leaked"

    @after("play")
    def note_late_cards(self, device, sent):
        self.world.met["stale_turn"] += sent.refusal == "stale_turn"

    async def finish(self):
        """Any one player can get a table going again by what the page offers."""
        world = self.world
        tokens = [(each, *pair) for each in world.people for pair in each.tokens.items()]
        for code in [code for code, settings in world.tables.items() if not settings.tournament]:
            for device in list(world.devices):
                device.close()
            for owner, token, _ in [each for each in reversed(tokens) if each[2] == code]:
                device = await world.sign_in(owner) if owner.says_hello else Device(world, owner)
                if device and (await device.ask("resume", table=code, token=token)).went_through:
                    if device.seat:
                        await self._play_into_the_next_deal(device)
                        break
                    device.close()

    async def _play_into_the_next_deal(self, device):
        def number():
            return device.view.table.deal.number if device.view.table.deal else 0

        world, goal = self.world, max(number(), 1) + 1
        await device.ask("configure", pace="instant")
        for _ in range(100):
            if number() >= goal or not device.seat:  # or they have gone out, for one who waited
                world.met["tables finished"] += 1
                return
            if "wait_for_absent" in device.may.configure:
                device.say("configure", wait_for_absent=False)
            for seat in SEATS:
                if seat in device.may.stand_in:
                    device.say("call_stand_in", seat=seat)
            device.moves = 14
            device.play_on()
            await world.wait(31)
        raise AssertionError(f"the table is stuck: {device.view.table}")
