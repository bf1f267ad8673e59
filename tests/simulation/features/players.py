"""Keys and erasure. What is voided can do nothing anywhere, and what is erased is nowhere."""

from math import inf

from tests.simulation.device import Device
from tests.simulation.feature import NAME, Feature, after, before, command, hears, step
from tests.simulation.features.study import BASE
from whist_protocol import answers as a
from whist_protocol.players import Erased, Me, MyData, MyRecord, SignedOut

_SOON = 90
"""Seconds in which an erasure has reached every log."""


class Players(Feature):
    def __init__(self, world):
        super().__init__(world)
        self._dead_keys, self._untried, self._tokens = {}, [], {}
        self._erasing, self._unsigned, self._owners = set(), set(), {}

    @command("hello", 0.5, answer=Me, anywhere=False)
    def hello_again(self, device):
        return {"key": device.key} if device.key and device.is_free else None

    @command("me", 2, answer=Me)
    @command("record", answer=MyRecord)
    @command("my_data", 0.3, answer=MyData)
    def ask(self, device):
        return {} if device.key else None

    @command("learned", 0.5, answer=Me)
    def learned(self, device):
        return {"lesson": self.rng.choice(["trumps", "leads"])} if device.key else None

    @command("choose_portrait", 0.5, answer=Me)
    def choose_portrait(self, device):
        return {"portrait": "cap"} if device.key else None

    @command("import_rubbers", 0.3, answer=Me)
    def import_rubbers(self, device):
        rubbers = {"hard": {"won": 1, "lost": 0, "points_won": 3, "points_lost": 0}}
        return {"browser": self.rng.choice("12"), "rubbers": rubbers} if device.key else None

    @command("device_link", 0.3, answer=a.Invite)
    def device_link(self, device):
        return {"base": BASE} if device.key else None

    @command("rename", risky=True)
    def rename(self, device):
        return {"name": NAME} if device.key or device.seat else None

    @command("give_up", 0.7, answer=Me, risky=True)
    def give_up(self, device):
        tables = device.me and device.me.tables
        return {"table": self.rng.choice(tables).table} if tables else None

    @command("new_key", 1.5, answer=Me, anywhere=False, risky=True)
    def new_key(self, device):
        return {"secret": self.rng.randbytes(16).hex()} if self._has_much_to_lose(device) else None

    @command("erase", 1, answer=Erased, anywhere=False, risky=True)
    def erase(self, device):
        organises = device.me and any(each.organising for each in device.me.tournaments)
        if organises and self.rng.random() < 0.8:
            return None
        return {} if self._has_much_to_lose(device) else None

    def _has_much_to_lose(self, device):
        others = (d for d in self.world.devices if d.owner is device.owner and d is not device)
        return device.key and (any(d.table for d in others) or self.rng.random() < 0.1)

    # Which keys work

    def may_be_erased(self, person):
        return person in self._erasing

    @hears(Me)
    def a_key_is_given_to_its_owner_alone(self, device, me):
        owner = device.owner
        assert self._owners.setdefault(me.key[:16], owner) is owner, "another's key was given"
        if not owner.keys and me.key not in self._dead_keys:
            owner.keys = [me.key]

    @hears(a.Joined)
    def note_whose_token_it_is(self, device, joined):
        key = device.key
        for sent in device.pending[:1]:
            if key and sent.kind == "new_key":  # the seat is given back before the answer
                key = key[:16] + sent.fields["secret"]
        if joined.token:
            self._tokens.setdefault(joined.token, (key, joined.table))

    def _voided_at(self, token):
        return self._dead_keys.get(self._tokens.get(token, [None])[0], inf)

    @before("new_key", "erase")
    def note_what_it_voids(self, device, sent):
        owner, sent.voids = device.owner, device.key
        if sent.kind == "erase":
            self._erasing.add(owner)
        else:
            owner.keys.append(device.key[:16] + sent.fields["secret"])

    @after("new_key", "erase")
    def it_is_void(self, device, sent):
        if sent.went_through:
            owner, key = device.owner, sent.voids
            self._dead_keys[key] = self.world.time()
            self._untried.append((owner, key))
            owner.keys = [each for each in owner.keys if each != key]
            if sent.kind == "erase":
                owner.is_erased, owner.keys = True, []

    @after("hello")
    def only_a_voided_key_fails(self, device, sent):
        owner, key = device.owner, sent.fields["key"]
        if sent.refusal == "unknown_key" and key in owner.keys:
            if len(owner.keys) == 1:
                assert owner in self._erasing, "a player is lost, who never asked to be erased"
                owner.is_erased, owner.keys = True, []
                self._untried.append((owner, key))
            elif not any(d.pending for d in self.world.devices if d.owner is owner):
                owner.keys.remove(key)

    @before()
    def note_the_key(self, device, sent):
        sent.key = sent.fields.get("key", device.key)

    @after()
    def a_voided_key_does_nothing(self, device, sent):
        needs_key = sent.kind in ("hello", "me", "record", "erase", "new_key", "enter", "my_data")
        own_change = device.key and device.key != sent.key
        if needs_key and not own_change and sent.at > self._dead_keys.get(sent.key, inf):
            assert sent.error, f"a voided key could still {sent.kind}"
        if sent.kind == "resume" and sent.at > self._voided_at(sent.fields["token"]):
            assert sent.error, "a voided token still opens its seat"

    @hears(SignedOut, Erased)
    def note_what_is_said_as_nobody(self, device, _):
        """What a device goes on to do without a player is not that player's to erase."""
        if any("name" in sent.fields for sent in device.pending):
            self._unsigned.add(device.owner)

    async def check(self):
        world = self.world
        await world.until(
            lambda: not any(device.key in self._dead_keys for device in world.awake()),
            "a device with a voided key was not signed out",
            within=1,
        )
        await world.until(
            lambda: all(self._voided_at(device.token) == inf for device in world.awake()),
            "a voided token still has its seat",
            within=1,
        )
        while self._untried:
            owner, key = self._untried.pop()
            thief = Device(world, owner)
            for token, (its_key, code) in list(self._tokens.items()):
                if its_key == key:
                    sent = await thief.ask("resume", table=code, token=token)
                    assert sent.error, "a voided token still opens its seat"
            assert (await thief.ask("hello", key=key)).refusal == "unknown_key"
            thief.close()
            world.met["voided keys tried"] += 1

    @step(0.5)
    async def the_name_follows_the_person(self):
        world = self.world
        await world.calm()
        if not (device := world.any_device(lambda d: d.key and (d.table or d.tournament))):
            return
        sent = await device.ask("rename", name=NAME)
        seats = world.features["Seats"]

        def in_play(each):
            return each.tournament and each.tournament.phase == "playing" and each.view.legal

        def names():
            for each in (d for d in world.awake() if d.owner is device.owner and d.key):
                own = each.person and (each.table, each.person) not in seats.lent
                if own and (not each.view.table.settings.tournament or in_play(each)):
                    yield each.view.table.seats[each.seat].name
                # An entry that was merged goes by the name of the other.
                if (seen := each.tournament) and seen.code not in world.features["Drives"].merged:
                    own_rows = [row.name for row in seen.standings if row.id == seen.you]
                    if seen.challenge and seen.challenge.day:
                        assert not any(own_rows), "a daily has kept a name"
                    else:
                        yield from own_rows

        if sent.went_through:
            name = sent.fields["name"]
            await world.until(lambda: set(names()) <= {name}, "an old name stays", within=5)

    async def at_rest(self):
        world = self.world
        if not world.place.is_virtual:
            return
        await world.wait(_SOON)
        erased = [each for each in world.people if each.is_erased and each not in self._unsigned]
        for log, stored in (await world.place.stored_bytes(world.servers[0].store)).items():
            for person in erased:
                if (at := stored.find(person.mark.encode())) >= 0:
                    around = stored[max(0, at - 150) : at + 100]
                    raise AssertionError(f"{person} was erased, and is still in {log}: {around}")
        world.met["erasures searched for"] += len(erased)
