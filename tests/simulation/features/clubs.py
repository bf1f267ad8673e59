"""Clubs: only members see in, only organisers change them, and every evening counts once."""

from collections import defaultdict

from tests.simulation.feature import NAME, Feature, after, before, command, hears, step
from tests.simulation.features.study import BASE
from whist_protocol import Snapshot
from whist_protocol import answers as a
from whist_protocol.clubs import Club, ClubCalendar, ClubDoor, ClubLeft, Season
from whist_protocol.players import Erased, SignedOut
from whist_protocol.tournaments import Tournament
from whist_server.codes import LENGTH

_ORGANISERS = (
    *("add_members", "configure_club", "change_link", "admit_member", "remove_member"),
    *("change_member", "match_member", "end_season", "take_over_drive"),
)
_MEETING = {"start": "2027-01-05T19:30", "zone": "Europe/Warsaw", "weekly": True}


class Clubs(Feature):
    def __init__(self, world):
        super().__init__(world)
        self._seen, self._links, self._ids = {}, {}, defaultdict(dict)
        """What each device was last told; by club, its latest link and each person's id."""
        self._asked, self._may_lose_office = set(), set()
        self._removed, self._let_back, self._invited = set(), set(), False
        self.drives, self._seasons, self._finished = {}, {}, False
        """By drive, its club."""

    def _inside(self, device):
        return seen if (seen := self._seen.get(device)) and seen.you else None

    def _organised(self, device):
        seen = self._inside(device)
        return seen if seen and any(m.organiser for m in seen.members if m.id == seen.you) else None

    def _another(self, device, suits=lambda member: True):
        seen = self._organised(device)
        found = [m.id for m in seen.members if m.id != seen.you and suits(m)] if seen else []
        return {"member": self.rng.choice(found)} if found else None

    def _names(self, count):
        return [f"Hall {next(self.world.numbers)}" for _ in range(count)]

    @command("open_club", 2, answer=Club, anywhere=False, risky=True)
    def open_club(self, device):
        if device.key and (not self._links or self.rng.random() < 0.03):
            return {"title": "Tuesdays", "name": NAME}
        return None

    @command("join_club", 5, answer=Club, risky=True)
    @command("peek_club", 0.4, answer=ClubDoor)
    def come(self, device):
        if device.key and self._links and device not in self._seen:
            first, latest = self.rng.choice(list(self._links.items()))
            return {"club": self.rng.choice([first, latest, latest]), "name": NAME}
        return None

    @command("leave_club", 0.3, answer=ClubLeft, risky=True)
    @command("season", 0.4, answer=Season)
    def as_a_member(self, device):
        return {} if self._inside(device) else None

    @command("club_invite", 0.3, answer=a.Invite)
    def club_invite(self, device):
        return {"base": BASE} if self._inside(device) else None

    @command("club_calendar", 0.3, answer=ClubCalendar)
    def club_calendar(self, device):
        return {"base": BASE} if (seen := self._inside(device)) and seen.meeting else None

    @command("go_to_club_table", 3, risky=True)
    def go_to_club_table(self, device):
        order = {"pace": "instant", "rules": {"game": "tricks", "length": 1}}
        return order if device.is_free and self._inside(device) else None

    @command("add_members", 1.5, answer=Club, risky=True)
    def add_members(self, device):
        seen = self._organised(device)
        return {"names": self._names(4)} if seen and len(seen.members) < 8 else None

    @command("configure_club", 1.5, answer=Club)
    def configure_club(self, device):
        rng = self.rng
        changes = {"best": rng.choice([None, 1]), "approval": rng.random() < 0.5}
        return changes | {"meeting": _MEETING} if self._organised(device) else None

    @command("change_link", 0.4, answer=Club, risky=True)
    @command("end_season", 0.4, answer=Club, risky=True)
    def as_an_organiser(self, device):
        return {} if self._organised(device) else None

    @command("admit_member", 3, answer=Club)
    def admit_member(self, device):
        seen = self._organised(device)
        found = seen and (seen.asking or seen.removed[1:])
        return {"member": found[0].id, "agree": self.rng.random() < 0.8} if found else None

    @command("remove_member", 0.7, answer=Club, risky=True)
    def remove_member(self, device):
        return self._another(device)

    @command("change_member", 0.7, answer=Club)
    def change_member(self, device):
        who = self._another(device, lambda member: not member.typed)
        return who and who | {"organiser": self.rng.random() < 0.8}

    @command("match_member", 0.7, answer=Club, risky=True)
    def match_member(self, device):
        who = self._another(device, lambda member: member.typed)
        return who and who | {"device": self._seen[device].you}

    @command("take_over_drive", 1, answer=Club, risky=True)
    def take_over_drive(self, device):
        seen = self._organised(device)
        own = [code for code, club in self.drives.items() if seen and club == seen.code[:LENGTH]]
        return {"tournament": own[-1]} if own else None

    @step(1)
    async def an_evening_in_the_hall(self):
        """From the roster to the last result, with a kill or a failure at any step."""
        world, rng = self.world, self.rng
        device = world.any_device(lambda d: d.is_free and self._organised(d))
        if not device or len(self.drives) > 3:
            return
        if len(self._seen[device].members) < 4:
            await device.ask("add_members", names=self._names(4))
        if not (seen := self._organised(device)):
            return
        order = {"format": "drive", "rounds": 1, "pace": "instant", "club": seen.code}
        steps = [
            ("open_tournament", order),
            ("add_hall_players", {"members": [member.id for member in seen.members[:4]]}),
            ("begin", {}),
            *(("hall_result", {"round": 1, "number": 1, "tricks": [n]}) for n in (9, 4)),
            ("leave", {}),
        ]
        for kind, fields in steps:
            sent = device.say(kind, **fields)
            if rng.random() < 0.12:
                await world.features["Troubles"].strike()
            await world.until(lambda sent=sent: sent.done or not device.is_open, f"{kind} hangs")
            if not sent.went_through:
                return

    # Who may see and do what

    @before()
    def note_what_may_follow(self, device, sent):
        if sent.kind in ("join_club", "open_club"):
            self._asked.add(device.owner)
        self._invited |= sent.kind == "invite"
        if sent.kind == "admit_member":
            self._let_back.add(sent.fields["member"])

    @hears(Tournament)
    def note_a_clubs_drive(self, device, seen):
        for sent in device.pending[:1]:
            if sent.answer is seen and sent.kind == "open_tournament" and "club" in sent.fields:
                self.drives[seen.code] = sent.fields["club"][:LENGTH]
        assert not any(code.encode() in device.raw for code in self._links), (
            "a drive shows its club"
        )

    @hears(Club)
    def a_club_shows_each_their_share(self, device, seen):
        club = seen.code[:LENGTH]
        self._seen[device] = seen
        assert device.owner in self._asked, "a stranger sees a club"
        if not seen.you:
            assert seen == Club(seen.code, seen.title, None, [], [], id=seen.id), (
                "more than a title"
            )
            return
        self._links[club] = seen.code
        self.drives.update((drive.tournament, club) for drive in seen.drives)
        assert self._ids[club].setdefault(device.owner, seen.you) == seen.you, "a member twice"
        assert any(m.organiser and not m.typed for m in seen.members), "nobody organises"
        if not self._organised(device):
            assert not seen.asking + seen.removed, "a member sees the organisers' lists"

    @hears(ClubLeft, SignedOut, Erased)
    def it_is_followed_no_more(self, device, _):
        self._seen.pop(device, None)

    @after("remove_member")
    def note_a_removal(self, device, sent):
        if sent.went_through:
            self._removed.add((sent.answer.code[:LENGTH], sent.fields["member"], self.world.time()))

    @after("join_club")
    def one_who_was_removed_stays_out(self, device, sent):
        club = sent.fields["club"][:LENGTH]
        own = club, self._ids[club].get(device.owner)
        out = any(each[:2] == own and each[2] < sent.at for each in self._removed)
        if out and own[1] not in self._let_back:
            assert sent.error, "somebody who was removed came back"

    @after(*_ORGANISERS)
    def only_an_organiser_is_obeyed(self, device, sent):
        if sent.went_through and sent.kind != "change_member":
            seen = sent.answer
            own = [member.organiser for member in seen.members if member.id == seen.you]
            assert own == [True] or seen.you in self._may_lose_office, f"a member could {sent.kind}"

    @before("change_member", "remove_member")
    def note_who_may_lose_the_office(self, device, sent):
        self._may_lose_office.add(sent.fields["member"])

    @hears(Snapshot)
    def a_clubs_table_is_for_members(self, device, table):
        if table.settings.club and not self._invited:
            assert device.owner in self._asked, "a stranger is at a club's table"

    # Every evening counts once

    async def finish(self):
        self._finished = True

    async def _a_member_of(self, club):
        for person in self._ids[club]:
            if person.keys and (device := await self.world.sign_in(person)):
                if any(each.code[:LENGTH] == club for each in device.me.clubs):
                    await device.do("join_club", club=club, name=NAME)
                    return device
                device.close()
        return None

    async def _all_seasons(self, device):
        numbers = range(1, self._seen[device].season_number + 1)
        return [await device.do("season", number=number) for number in numbers]

    async def check(self):
        for club in list(self._links) if self._finished else ():
            if device := await self._a_member_of(club):
                await self.world.wait(25)  # for what a kill left undone
                self._seasons[club] = seasons = await self._all_seasons(device)
                evenings = [evening for season in seasons for evening in season.evenings]
                for code in [code for code, its in self.drives.items() if its == club]:
                    drive = await device.do("follow", tournament=code)
                    self._compare(drive, [e for e in evenings if e.tournament == code], seasons)
                    await device.do("leave")
                device.close()

    def _compare(self, drive, counted, seasons):
        rows = [row for row in drive.standings if row.place]
        played = drive.phase == "finished" and any(row.tricks for row in rows)
        assert len(counted) == played, f"{drive.code} counts {len(counted)} times"
        names = {who: name for season in seasons for who, name in season.names.items()}
        typed = {row.name: row.tricks for row in rows if row.name.startswith("Hall ")}
        for evening in counted:
            for member, score in evening.scores.items():
                assert typed.get(names[member], score) == score, "a season has an old score"
            self.world.met["evenings counted"] += 1

    async def years_later(self):
        for club, seasons in self._seasons.items():
            if device := await self._a_member_of(club):
                kept = [(each.rows, each.evenings) for each in await self._all_seasons(device)]
                due = [(each.rows, each.evenings) for each in seasons]
                assert kept == due, "a season went with its drives"
                self.world.met["seasons that outlived their drives"] += any(e for _, e in kept)
                device.close()
