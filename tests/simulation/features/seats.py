"""Coming and going. One person has one seat, and nobody gets another's without a word."""

from collections import defaultdict
from itertools import cycle

from tests.harness.deals import a_suit_each
from tests.simulation.feature import NAME, WORDS, Feature, after, before, command, hears
from whist_protocol import Human, Snapshot
from whist_protocol import answers as a
from whist_protocol import events as e
from whist_protocol.cards import SEATS

_MOST_TABLES = 4
_GAMES = [
    {"game": "short"},
    {"game": "short", "trumps": ["NT", "H"]},
    {"game": "classic", "length": 3},
    {"game": "tricks", "length": 2, "trumps": ["D", "NT"]},
]


class Seats(Feature):
    def __init__(self, world):
        super().__init__(world)
        self._games = cycle(self.rng.sample(_GAMES, len(_GAMES)))
        self.holders = {}
        """By table and person's id, the Somebody who sat down as them."""
        self.lent = set()
        """The tables and ids that a knock may have opened to somebody else."""
        self._latest, self._knockers = {}, defaultdict(set)
        self._ever_sat, self._agreed = defaultdict(set), defaultdict(list)
        self._saw, self._private = defaultdict(dict), set()

    def full_tables(self):
        return [code for code in self._codes() if len(self._latest[code].people) >= 3]

    def _codes(self):
        tables = self.world.tables.items()
        return [code for code, settings in tables if not settings.tournament][-_MOST_TABLES:]

    def _a_table(self, device):
        if device.is_free and (codes := self._codes()):
            return self.rng.choice(codes if self.rng.random() < 0.95 else list(self.world.tables))
        return None

    @command("create", 4)
    def create(self, device):
        rng = self.rng
        if not device.is_free or (len(self._codes()) >= _MOST_TABLES and rng.random() < 0.85):
            return None
        return {
            "name": NAME,
            "level": rng.choice(["easy", "normal"]),
            "pace": rng.choice(["instant", "instant", "instant", "fast"]),
            "wait": rng.random() < 0.5,
            "rules": next(self._games),
            "listed": rng.random() < 0.2,
            "deals": self._a_quick_rubber() if rng.random() < 0.3 else None,
        }

    def _a_quick_rubber(self):
        """The dealer holds every trump. No two are alike, so a record tells them apart."""
        deals = [a_suit_each(), a_suit_each()]
        for hands in (deal["hands"] for deal in deals):
            rest = [card for seat in "NEW" for card in hands[seat]]
            self.rng.shuffle(rest)
            hands.update(N=rest[:13], E=rest[13:26], W=rest[26:])
        return deals

    @command("join", 7, risky=True)
    def join(self, device):
        seat, program = self.rng.choice([None, None, *SEATS]), not device.owner.says_hello
        code = self._a_table(device)
        return code and {"table": code, "name": NAME, "seat": seat, "program": program}

    @command("find_table")
    def find_table(self, device):
        return {"name": NAME, "pace": "instant"} if device.is_free else None

    @command("resume", 10, anywhere=False)
    def resume(self, device):
        if device.is_free and device.owner.tokens:
            token, code = self.rng.choice(list(device.owner.tokens.items())[-3:])
            return {"table": code, "token": token}
        return None

    @command("watch", 1.5)
    @command("peek", 1.5, answer=a.Lobby)
    def look(self, device):
        return (code := self._a_table(device)) and {"table": code}

    @command("knock", 5, anywhere=False)
    def knock(self, device):
        if code := self._a_table(device):
            taken = [seat for seat in SEATS if seat in self._latest[code].people]
            return {"table": code, "seat": self.rng.choice(taken * 3 + list(SEATS))}
        return None

    @command("let_in", 8)
    def let_in(self, device):
        if device.seat and device.view.table.knocks:
            seat = self.rng.choice(device.view.table.knocks)
            return {"seat": seat, "agree": self.rng.random() < 0.7}
        if device.may and device.may.shut_out and self.rng.random() < 0.2:
            return {"seat": device.seat, "agree": False}
        return None

    @command("leave", 2)
    def leave(self, device):
        return {} if device.table or device.tournament or device.knock else None

    @command("chat", 4)
    def chat(self, device):
        return {"text": WORDS} if device.token or device.tournament else None

    @command("start")
    @command("cut")
    def in_a_break(self, device):
        return {} if device.seat and device.view.table.phase != "playing" else None

    @command("change_seat", 2)
    def change_seat(self, device):
        if device.seat and device.view.table.phase != "playing":
            return {"seat": self.rng.choice(SEATS), "mover": self.rng.choice([None, *SEATS])}
        return None

    @command("remove")
    @command("call_stand_in", 3)
    def about_another(self, device):
        others = device.seat and [s for s in device.view.table.people if s != device.seat]
        return {"seat": self.rng.choice(others)} if others else None

    @command("configure", 3)
    def configure(self, device):
        odds = {"locked": 0.2, "wait_for_absent": 0.2, "watchers": 0.7}
        name = self.rng.choice([*odds, "honours", "hints", "listed", "listed"])
        return {name: self.rng.random() < odds.get(name, 0.5)} if device.seat else None

    # Who sits where

    @hears(a.Joined)
    def keep_the_token(self, device, joined):
        if joined.token:
            device.owner.tokens.pop(joined.token, None)
            device.owner.tokens[joined.token] = joined.table

    @hears(Snapshot)
    def the_seat_is_theirs(self, device, table):
        if device.seat:
            who = device.table, device.person
            if device.owner in self._knockers[device.table]:
                if self.holders.get(who) is not device.owner:
                    self.lent.add(who)
            else:
                holder = self.holders.setdefault(who, device.owner)
                assert holder is device.owner, f"{device} was given {holder}'s seat"

    @hears(Snapshot, e.SeatChanged, e.SettingsChanged)
    def nobody_has_two_seats(self, device, message):
        code, table = device.table, device.view.table
        if code not in self._latest or table.seq >= self._latest[code].seq:
            self.world.tables[code], self._latest[code] = table.settings, table
        if type(message) is e.SeatChanged and message.reason == "moved":
            return  # half of a swap
        ids = [person.id for person in table.people.values()]
        self._ever_sat[code].update(ids)
        holders = [self.holders.get((code, id_)) for id_ in ids if (code, id_) not in self.lent]
        players = [holder for holder in holders if holder and holder.says_hello]
        assert len(set(ids)) == len(ids), "somebody has two seats"
        assert len(set(players)) == len(players), "somebody has two seats"
        if type(message) is Snapshot:
            gone = [leaver.person for leaver in table.leavers if leaver.person]
            assert len({*ids, *gone}) == len(ids) + len(gone), "somebody has two totals"

    @hears(Snapshot, e.Dealt)
    def whoever_has_seen_a_hand_is_named(self, device, _):
        table = device.view.table
        if table.phase != "playing":
            return
        saw = self._saw[device.table, table.deal.number]
        if device.seat:
            saw.setdefault((device.person, device.seat), table.seq)
        told = {(each.person, each.seat) for each in table.deal.seen}
        told |= {(person.id, seat) for seat, person in table.people.items()}
        untold = [who for who, seq in saw.items() if seq < table.seq and who not in told]
        assert not untold, f"the table is not told that {untold} have seen those cards"

    # Knocks

    @before("knock")
    def note_the_knock(self, device, sent):
        code, seat = sent.fields["table"], sent.fields["seat"]
        table = self._latest[code]
        sent.may_have_a_seat = device.owner in self._knockers[code]
        sent.may_have_a_seat |= code in device.owner.tokens.values()
        self._knockers[code].add(device.owner)
        self.lent.update((code, each.person) for each in table.leavers if each.seat == seat)
        if seat in table.people:
            self.lent.add((code, table.people[seat].id))
        device.knock = sent
        sent.others_had_sat = len(self._ever_sat[code]) > 1
        sent.answering = [
            (other, other.person)
            for other in self.world.awake()
            if (other.table, other.seat) == (code, seat) and not other.pending
        ]

    @after("knock")
    def forget_a_refused_knock(self, device, sent):
        if sent.error and device.knock is sent:
            device.knock = None

    @hears(a.Left)
    def forget_an_ended_knock(self, device, _):
        device.knock = None

    @before("let_in")
    def note_the_word(self, device, sent):
        if sent.fields["agree"]:
            self._agreed[device.table].append((sent, device.person))

    @hears(e.SeatChanged)
    def note_a_loan(self, device, event):
        if event.reason == "let_in":
            self.lent.add((device.table, event.person.id))

    @hears(Snapshot)
    def a_knock_needs_the_right_word(self, device, table):
        knock, device.knock = device.knock, None
        if not (knock and device.seat and knock.fields["table"] == device.table):
            return
        who, settings = (device.table, device.person), table.settings
        if knock.may_have_a_seat or self.holders.get(who, device.owner) is device.owner:
            return
        words = [by for sent, by in self._agreed[device.table] if sent.at > knock.at - 1]
        still_there = [
            other
            for other, person in knock.answering
            if other in self.world.awake() and other.person == person == device.person
        ]
        if still_there:
            assert device.person in words, "a connected seat was given away without its own word"
            self.world.met["seats shared"] += 1
        elif not words:
            alone = not (knock.others_had_sat or settings.locked or settings.listed)
            assert alone, "a seat was given away on nobody's word"
            self.world.met["seats had back alone"] += 1

    # What strangers see

    @hears(e.Chat)
    def note_a_private_line(self, device, line):
        if not device.view.table.settings.listed:
            self._private.add(line.text)

    @hears(Snapshot)
    def listing_shows_nothing_said_before(self, device, table):
        if table.settings.listed:
            read = self._private.intersection(remark.text for remark in table.talk)
            assert not read, f"strangers can read {read}"

    @hears(e.SettingsChanged)
    def unlisting_ends_strangers_sight(self, device, event):
        if getattr(device, "was_listed", False) and not event.settings.listed:
            assert not event.settings.watchers, "whoever saw the code reads on"
        device.was_listed = event.settings.listed

    @hears(Snapshot)
    def note_the_listing(self, device, table):
        device.was_listed = table.settings.listed

    @hears(a.Lobby)
    def a_seat_is_kept_for_a_day(self, device, lobby):
        if self.world.config.abandon_after:
            opened = [seat for seat in lobby.open if isinstance(lobby.seats[seat], Human)]
            assert not opened, "time with no server, or a jump of the clock, has aged a seat"

    @after("join", "resume", "watch", "peek", "knock")
    def a_table_outlasts_the_evening(self, device, sent):
        table = self._latest.get(sent.fields["table"])
        if sent.refusal == "unknown_table" and table and not table.settings.tournament:
            raise AssertionError("a table has vanished")

    async def check(self):
        for device in self.world.awake():
            if device.view and not device.token:
                assert device.view.table.settings.watchers, "somebody watches who may not"
