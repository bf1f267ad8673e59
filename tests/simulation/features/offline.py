"""A deal played with no signal reaches the record once, however often it is sent, and apart."""

from collections import Counter

from tests.harness.device_deals import device_deal
from tests.simulation.feature import Feature, after, command, hears
from whist_protocol.players import Me, MyRecord


class Offline(Feature):
    def __init__(self, world):
        super().__init__(world)
        self._acknowledged = Counter()

    @command("add_deal", answer=Me, risky=True)
    def add_deal(self, device):
        """A device sends its oldest deal until it hears that it was taken, and may repeat it."""
        number = max(1, self._acknowledged[device.owner] + self.rng.choice((0, 1, 1)))
        return device_deal(number=number) if device.key else None

    @after("add_deal")
    def note_it(self, device, sent):
        if sent.went_through:
            mine = self._acknowledged[device.owner]
            self._acknowledged[device.owner] = max(mine, sent.fields["number"])
            self.world.met["deals from a device"] += 1

    @hears(MyRecord)
    def they_are_counted_once_and_apart(self, device, record):
        apart = sum(each.deals.played for each in record.on_device.values())
        assert apart <= self._acknowledged[device.owner] + 1, "a device's deal counted twice"
        if record.deals == len(record.recent):
            assert apart == sum(past.on_device for past in record.recent)
            others = sum(not (past.on_device or past.preset) for past in record.recent)
            assert others == sum(each.deals.played for each in record.results.values())
