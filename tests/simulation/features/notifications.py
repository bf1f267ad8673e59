"""Being called: only where it was asked for, never twice for a round, and with no card named."""

import json
import re

from tests.simulation.feature import Feature, after, before, command, hears
from whist_protocol.notifications import PushKey
from whist_protocol.players import Me

_KEYS = {"p256dh": "B" + "A" * 86, "auth": "A" * 22}
_WORDS = (
    r"It is your turn|The others are ready for the next deal|Round \d+ has begun|.* is waiting .*"
)
_ON_ITS_WAY = 1


class Notifications(Feature):
    """It is also every node's sender, so nothing leaves the process."""

    def __init__(self, world):
        super().__init__(world)
        self._owners, self._ended, self._rounds = {}, {}, set()

    @command("push_key", 0.1, answer=PushKey)
    def push_key(self, device):
        return {} if device.key else None

    @command("subscribe", 1.5, answer=Me, anywhere=False, risky=True)
    def subscribe(self, device):
        endpoint = f"https://fcm.googleapis.com/{next(self.world.numbers)}" if device.key else None
        return endpoint and {"subscription": {"endpoint": endpoint, "keys": _KEYS}}

    @command("unsubscribe", 0.2, answer=Me, risky=True)
    def unsubscribe(self, device):
        mine = device.key and device.me and device.me.subscriptions
        return {"endpoint": self.rng.choice(mine)} if mine else None

    @command("visibility", 1.5)
    def visibility(self, device):
        return {"hidden": self.rng.random() < 0.8} if device.key else None

    @before("subscribe")
    def note_whose_it_is(self, device, sent):
        self._owners[sent.fields["subscription"]["endpoint"]] = device.owner, device.key

    @after("unsubscribe", "new_key", "erase")
    def note_what_has_ended(self, device, sent):
        for endpoint, (owner, key) in self._owners.items() if sent.went_through else ():
            named = sent.kind == "unsubscribe"
            ends = endpoint == sent.fields["endpoint"] if named else key == sent.voids
            if ends and owner is device.owner:
                self._ended.setdefault(endpoint, self.world.time())

    @hears(Me)
    def each_is_its_owners(self, device, me):
        assert all(self._owners[each][0] is device.owner for each in me.subscriptions)

    async def public_key(self):
        return "key"

    async def send(self, to, text, seconds_to_live):
        world, message = self.world, json.loads(text)
        world.met["called"] += 1
        world.note("call", to.endpoint, text)
        try:
            late = world.time() - self._ended.get(to.endpoint, world.time()) > _ON_ITS_WAY
            assert not (late and world.place.is_virtual), "an ended subscription was called"
            assert re.fullmatch(_WORDS, message["body"][:-1]), "a call says more than it should"
            if message["body"].startswith("Round"):
                assert (to.endpoint, text) not in self._rounds, "a round called twice"
                self._rounds.add((to.endpoint, text))
        except AssertionError as fault:
            world.fail(fault, to.endpoint)
        return not to.endpoint.endswith("7")  # now and then the service says that it has gone

    def close(self):
        pass
