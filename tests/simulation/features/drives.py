"""Drives: no more rounds than were set, nobody seated twice, and tricks that add up."""

from collections import Counter

from tests.simulation.feature import NAME, Feature, before, command, hears
from tests.simulation.features.tournaments import places_of
from whist_protocol import answers as a
from whist_protocol.cards import SEATS, side_of
from whist_protocol.tournaments import Names, ScoreCards, Tournament


def _followed(device, *phases):
    seen = device.tournament
    return seen if seen and seen.drive and seen.phase in (phases or [seen.phase]) else None


def _organised(device, *phases):
    return seen if (seen := _followed(device, *phases)) and seen.organising else None


class Drives(Feature):
    def __init__(self, world):
        super().__init__(world)
        self._online, self._interrupted, self.merged = {}, set(), set()

    @property
    def _all(self):
        return self.world.features["Tournaments"]

    def _unfinished(self):
        return [c for c in self._all.codes("drive") if self._all.latest[c].phase != "finished"]

    def _names(self, count):
        return [f"Hall {next(self.world.numbers)}" for _ in range(count)]

    def _somebody(self, device, *phases):
        """The organiser names anybody, and an entrant themselves."""
        seen = _followed(device, *phases)
        people = [row.id for row in seen.standings if not row.bot] if seen else []
        if people and seen.organising:
            return {"entrant": self.rng.choice(people)}
        return {"entrant": seen.you} if seen and seen.you else None

    @command("open_tournament", 4, answer=Tournament, anywhere=False)
    def open_one(self, device):
        rng = self.rng
        if not (device.key and device.is_free) or (self._unfinished() and rng.random() < 0.97):
            return None
        return {
            "format": "drive",
            "name": NAME,
            "rounds": rng.randint(1, 5),
            "deals": rng.choice([1, 1, 2]),
            "pace": rng.choice(["instant", "instant", "instant", "fast"]),
            "movers": rng.choice(["winners", "losers"]),
            "keep_partners": rng.random() < 0.3,
            "paper_cards": rng.random() < 0.15,
        }

    @command("enter", 10, answer=Tournament, risky=True)
    def enter(self, device):
        if device.key and not device.table and self._unfinished():
            code, again = self.rng.choice(self._unfinished()), self.rng.random() < 0.2
            if not device.tournament or (device.tournament.code == code and again):
                return {"tournament": code, "name": NAME, "again": again}
        return None

    @command("follow", 6, answer=Tournament)
    def the_organiser_comes_back(self, device):
        own = [
            code for code in self._unfinished() if self._all.organisers.get(code) is device.owner
        ]
        return {"tournament": own[0]} if own and device.key and device.is_free else None

    @command("choose_partner", answer=Tournament)
    def choose_partner(self, device):
        who = self._somebody(device, "gathering")
        others = [row.id for row in device.tournament.standings] if who else []
        return who and who | {"partner": self.rng.choice([None, *others])}

    @command("choose_way", answer=Tournament)
    def choose_way(self, device):
        who = self._somebody(device, "gathering")
        return who and who | {"way": self.rng.choice(["up", "down", None])}

    @command("rename_entrant", 0.5, answer=Tournament, anywhere=False)
    def rename_entrant(self, device):
        if who := self._somebody(device):
            own = who["entrant"] == device.tournament.you
            return who | {"name": NAME if own else self._names(1)[0]}
        return None

    @command("go_home", 1.5, answer=Tournament, risky=True)
    def go_home(self, device):
        substitute = self._names(1)[0] if self.rng.random() < 0.2 else None
        how = {"substitute": substitute, "at_once": self.rng.random() < 0.3}
        return (who := self._somebody(device)) and who | how

    @command("remove_entrant", 0.5, answer=Tournament, risky=True)
    def remove_entrant(self, device):
        return self._somebody(device) if _organised(device) else None

    @command("add_hall_player", answer=Tournament)
    def add_hall_player(self, device):
        return _organised(device) and {"name": self._names(1)[0]}

    @command("add_hall_players", 3, answer=Tournament)
    def add_hall_players(self, device):
        seen = _organised(device, "gathering", "playing")
        if seen and sum(row.hall for row in seen.standings) < 4:
            return {"names": self._names(self.rng.choice([3, 4, 4, 5, 5, 9, 22]))}
        return None

    @command("read_names", 0.5, answer=Names)
    def read_names(self, device):
        return {"text": "Ann Lee\nBob Ray\nAnn Lee"}

    @command("add_table", 0.7, answer=Tournament)
    @command("end_drive", 0.3, answer=Tournament, risky=True)
    def in_play(self, device):
        return {} if _organised(device, "playing") else None

    @command("begin", 3, answer=Tournament, risky=True)
    def begin(self, device):
        return {} if (seen := _organised(device, "gathering")) and seen.players else None

    @command("configure_drive", 0.7, answer=Tournament)
    def configure_drive(self, device):
        rng = self.rng
        changes = [{"rounds": rng.randint(1, 6)}, {"deals": 2}, {"movers": "losers"}]
        return rng.choice([*changes, {"title": "Tuesday"}]) if _organised(device) else None

    @command("pause", answer=Tournament)
    def pause(self, device):
        return _organised(device, "playing") and {"paused": self.rng.random() < 0.3}

    @command("hall_result", 8, answer=Tournament, risky=True)
    def hall_result(self, device):
        seen = _organised(device, "playing", "finished")
        hall = [table for table in seen.tables if not table.table] if seen else []
        waiting = [table for table in hall if not table.tricks]
        if waiting and self.rng.random() < 0.8:
            return self._result(seen, seen.round, self.rng.choice(waiting))
        if hall and self.rng.random() < 0.2:  # a correction
            return self._result(seen, self.rng.randint(1, seen.round), self.rng.choice(hall))
        return None

    @command("clear_result", 1.5, answer=Tournament, risky=True)
    def clear_result(self, device):
        seen = _organised(device)
        typed = [table for table in seen.tables if table.tricks and not table.table] if seen else []
        return {"round": seen.round, "number": self.rng.choice(typed).number} if typed else None

    @command("next_round", 1.5, answer=Tournament, risky=True)
    def next_round(self, device):
        seen = _organised(device, "playing")
        return {"after": seen.round} if seen and seen.round else None

    @command("let_back", 1.5, answer=Tournament, risky=True)
    def let_back(self, device):
        seen = _organised(device)
        out = [*seen.drive.unlisted, *(row for row in seen.standings if row.gone)] if seen else []
        return {"entrant": self.rng.choice(out).id} if out else None

    @command("merge_entrants", answer=Tournament, risky=True)
    def merge_entrants(self, device):
        who = _organised(device) and self._somebody(device)
        return who and who | {"into": self._somebody(device)["entrant"]}

    @command("card_total", 4, answer=Tournament)
    def card_total(self, device):
        seen = _organised(device, "playing", "finished")
        who = seen and seen.conditions.paper_cards and self._somebody(device)
        return who | {"totals": [self.rng.randint(0, 26) / 2]} if who else None

    @command("undo", 2, answer=Tournament, risky=True)
    def undo(self, device):
        seen = _organised(device)
        acts = [act for act in seen.drive.acts if act.state == "undoable"] if seen else []
        return {"act": self.rng.choice(acts[-3:]).number} if acts else None

    def _result(self, seen, round_, table):
        tricks = [self.rng.randint(0, 13) for _ in range(seen.conditions.deals)]
        return {"round": round_, "number": table.number, "tricks": tricks}

    @command("score_cards", answer=ScoreCards)
    def score_cards(self, device):
        return {} if _followed(device) else None

    # What must hold

    @hears(Tournament)
    def the_room_makes_sense(self, device, seen):
        if not seen.drive:
            return
        assert seen.round <= seen.conditions.rounds, "a drive has more rounds than were set"
        placed = [table.seats[seat] for table in seen.tables for seat in SEATS]
        placed += seen.drive.sitting_out
        assert len(placed) == len(set(placed)), "somebody was seated twice"
        assert seen.tables or not seen.round, "a round has no table"
        assert (seen.drive.next_round_in or 0) <= 20, "a wait has grown with a jump of the clock"
        people = [row for row in seen.standings if not row.bot]
        if seen.phase == "finished" and seen.round and not seen.conditions.paper_cards:
            places = places_of([row.tricks for row in people])
            assert [row.place for row in people] == places, "the places don't follow the tricks"
        self.world.met["later rounds"] += seen.round > 1

    @hears(Tournament)
    def an_online_result_stands(self, device, seen):
        if online := seen.drive and [table for table in seen.tables if table.table]:
            where = device.server, seen.code, seen.round  # another node may be behind
            for old, new in zip(self._online.get(where, online), online, strict=True):
                assert (old.table, old.seats) == (new.table, new.seats), "a round was seated again"
                assert new.tricks[: len(old.tricks)] == old.tricks, "a result was lost"
            self._online[where] = online

    @hears(a.Joined)
    def an_entrant_is_shown_to_their_chair(self, device, joined):
        if joined.seat and (seen := _followed(device)):
            for table in (table for table in seen.tables if table.table == joined.table):
                you = self._all.entrants[seen.code].get(device.owner)
                right = you in (None, table.seats[joined.seat]) or seen.code in self.merged
                assert right, "an entrant is in the wrong seat"

    @hears(ScoreCards)
    def the_tricks_add_up(self, device, sheet):
        totals, records = Counter(), self.world.features["Records"]
        for round_ in sheet.rounds:
            for table in round_.tables:
                played = records.tricks_at(table.table) if table.table else {}
                for number, tricks in enumerate(table.tricks, 1):
                    assert played.get(number, tricks) == tricks, "a result is not what was played"
                    for seat in SEATS:
                        totals[table.seats[seat]] += (
                            tricks if side_of(seat) == "NS" else 13 - tricks
                        )
        # Two entries that were merged have one card, and paper cards have no rounds to add up.
        if not sheet.rounds or device.tournament.code in self.merged:
            return
        for card in sheet.cards:
            out = [line for line in card.lines if line.number is None and line.tricks is not None]
            due = totals[card.standing.id]
            due += sum(6.5 * len(sheet.rounds[line.round - 1].trumps) for line in out)
            assert card.standing.tricks == due, f"{card.standing} should have {due} tricks"

    @before("go_home", "remove_entrant")
    def note_who_goes(self, device, sent):
        if device.tournament:
            self._interrupted.add((device.tournament.code, sent.fields["entrant"]))

    @before("merge_entrants")
    def note_a_merger(self, device, sent):
        if device.tournament:
            self.merged.add(device.tournament.code)

    async def finish(self):
        """Only the organiser is needed to see a drive out."""
        world = self.world
        for code in self._all.codes("drive"):
            for device in list(world.devices):
                device.close()
            organiser = self._all.organisers.get(code)
            if organiser and (device := await world.sign_in(organiser)):
                await device.do("follow", tournament=code)
                if device.tournament.organising or code not in world.features["Clubs"].drives:
                    await self._see_it_out(device)
                    await self._note_the_results(device)

    async def _see_it_out(self, device):
        await device.ask("configure_drive", pace="instant")
        for _ in range(200):
            seen = device.tournament
            present = [row for row in seen.standings if not row.gone]
            too_few = len(present) < 4 and all(row.hall for row in present)
            if seen.phase == "finished":
                return
            if too_few or not seen.players or seen.drive.too_few or seen.drive.paper:
                await device.do("end_drive", accept=True)
            elif seen.phase == "gathering":
                if (await device.ask("begin")).refusal == "too_few":
                    await device.do("end_drive", accept=True)
            else:
                await device.ask("pause", paused=True)
                for round_, number in seen.drive.missing:
                    tricks = [7] * seen.conditions.deals
                    await device.do("hall_result", round=round_, number=number, tricks=tricks)
                for table in (each for each in seen.tables if not (each.table or each.tricks)):
                    await device.do("hall_result", **self._result(seen, seen.round, table))
                await device.ask("next_round", after=seen.round)
                await device.ask("pause", paused=False)
            await self.world.wait(21)
        raise AssertionError(f"the drive is stuck: {device.tournament}")

    async def _note_the_results(self, device):
        code, sheet = device.tournament.code, await device.do("score_cards")
        rows = {card.standing.id: card.standing for card in sheet.cards}
        tables = [table for round_ in sheet.rounds for table in round_.tables if table.table]
        self.world.met["drives finished"] += 1
        for person, you in self._all.entrants[code].items():
            if sheet.rounds and you in rows and code not in self.merged:
                self._all.results[person, code] = rows[you]
                if (code, you) not in self._interrupted:
                    deals = sum(len(t.tricks) for t in tables if you in t.seats.values())
                    self.world.features["Records"].owed[person, "drive"] += deals
