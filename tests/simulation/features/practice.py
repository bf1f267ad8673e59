"""Practice shows a seat only what it knows, and a player only mistakes that were their own."""

from tests.harness.tabletop import cards_named
from tests.simulation.feature import Feature, after, command, hears
from whist_protocol import answers as a
from whist_protocol.practice import PlayedOn, Positions, WeakSpots
from whist_server.study import positions


class Practice(Feature):
    def __init__(self, world):
        super().__init__(world)
        self._positions, self._legal = [], {}

    def _answered_later(self, kind, answer):
        assert answer.id, "an answer came without its id"
        self.world.met["granted", kind] += 1

    @command("practise", 0.15)
    def practise(self, device):
        return {"topic": self.rng.choice([None, "last_hand"])}

    @command("weak_spots", 0.3)
    def weak_spots(self, device):
        return {} if device.key else None

    @command("play_on", answer=PlayedOn)
    def play_on(self, device):
        if not self._positions:
            return None
        position = self.rng.choice(self._positions)
        return {"position": position, "cards": self._legal.get(position, [])[:1]}

    @command("try_card")
    def try_card(self, device):
        if not self._legal:
            return None
        position, legal = self.rng.choice(list(self._legal.items()))
        return {"position": position, "card": self.rng.choice(legal), "remember": True}

    @hears(a.Analysis)
    def a_mistake_can_be_tried_again(self, device, analysis):
        self._positions += [each.position for each in analysis.verdicts if each.mistake]

    @hears(Positions)
    def none_is_doubled_or_from_a_deal_in_play(self, device, answer):
        self._answered_later("practise", answer)
        codes = [each.position for each in answer.positions]
        assert len(set(codes)) == len(codes) <= 5, "a position came twice"
        self._positions += codes
        for code in codes:
            position = positions.decode(code)
            self._legal[code] = position.table().legal
            if device.view and device.seat and device.view.table.phase == "playing":
                hand = set(position.deal.layout.hands[device.seat])
                unplayed = not device.view.played and not device.view.deal.preset
                assert not (unplayed and hand == set(device.view.hand)), "a card leaked: practice"

    @after("play_on")
    def only_what_the_seat_knows_is_shown(self, device, sent):
        if sent.answer:
            deal, code = sent.answer.table.deal, sent.fields["position"]
            dealt = positions.decode(code).deal.layout.hands[sent.answer.seat]
            known = {*dealt, deal.turn_up, *(play.card for play in deal.played)}
            assert cards_named(sent.answer) <= known, "a card leaked in practice"

    @hears(a.Tried)
    def a_verdict_comes(self, device, tried):
        self._answered_later("try_card", tried)

    @hears(WeakSpots)
    def the_dearest_comes_first(self, device, answer):
        self._answered_later("weak_spots", answer)
        costs = [spot.cost for spot in answer.spots]
        assert costs == sorted(costs, reverse=True)[:2]
