"""What drives and challenges share: the ways in, and the result in each player's record."""

from collections import defaultdict

from tests.simulation.feature import NAME, Feature, after, command, hears
from whist_protocol.tournaments import Tournament


def places_of(scores):
    """Equal scores share a place: 1, 2, 2, 4."""
    return [1 + sum(other > score for other in scores) for score in scores]


class Tournaments(Feature):
    always = True

    def __init__(self, world):
        super().__init__(world)
        self.latest, self.organisers, self.entrants = {}, {}, defaultdict(dict)
        """By code: the last `tournament` heard, its organiser, and each entrant's id."""
        self.results = {}
        """By player and code, the Standing that a finished tournament has shown."""

    def codes(self, format_):
        return [code for code, seen in self.latest.items() if seen.format == format_]

    @command("follow", 2, answer=Tournament)
    def follow(self, device):
        if not (device.key and device.is_free and self.latest):
            return None
        own = [code for code, person in self.organisers.items() if person is device.owner]
        return {"tournament": self.rng.choice((own or list(self.latest))[-2:])}

    @command("enter", 0.5, answer=Tournament)
    def enter_any(self, device):
        if device.key and self.latest:
            return {"tournament": self.rng.choice(list(self.latest)), "name": NAME}
        return None

    @hears(Tournament)
    def note_it(self, device, seen):
        self.latest[seen.code] = seen
        if seen.organising and seen.code in self.world.features["Clubs"].drives:
            self.organisers[seen.code] = device.owner  # any of the club's may take it over
        elif seen.organising:
            organiser = self.organisers.setdefault(seen.code, device.owner)
            assert organiser is device.owner, "somebody else is the organiser too"
        if seen.you:
            self.entrants[seen.code][device.owner] = seen.you
        assert not device.owner.is_erased or device.key, "an erased player still follows"

    @after("leave")
    def leaving_ends_following(self, device, sent):
        if sent.went_through:
            device.tournament = None

    @after("follow", "enter")
    def a_tournament_outlasts_the_evening(self, device, sent):
        assert sent.refusal != "unknown_table", "a tournament has vanished"

    async def years_later(self):
        for (person, code), row in self.results.items():
            if person.keys and (device := await self.world.sign_in(person)):
                lines = [line for line in device.me.tournaments if line.code == code]
                told = [(line.phase, line.tricks, line.percent, line.place) for line in lines]
                due = [("finished", row.tricks, row.percent, row.place)]
                assert told == due, f"{person}'s record has the result of {code} as {told}: {due}"
                self.world.met["results recorded"] += 1
                device.close()
