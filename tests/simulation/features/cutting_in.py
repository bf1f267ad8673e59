"""Cutting in: a table holds seven at most, and those who wait see no hand."""

from tests.simulation.feature import NAME, Feature, command, hears
from whist_protocol import Snapshot


class CuttingIn(Feature):
    @command("cut_in", 5, risky=True)
    def cut_in(self, device):
        codes = device.is_free and self.world.features["Seats"].full_tables()
        return {"table": self.rng.choice(codes), "name": NAME} if codes else None

    @hears(Snapshot)
    def those_who_wait_have_no_seat(self, device, table):
        assert len(table.waiting) <= 3, "a table holds more than seven"
        if device.token and not device.seat:
            assert not (table.deal and table.deal.hand), "a card leaked"
            self.world.met["waited to cut in"] += 1
