"""Challenges and the daily: the same cards for all, once each, and on the player's own date."""

from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

from tests.simulation.feature import NAME, Feature, after, before, command, hears
from whist_protocol import Snapshot
from whist_protocol import answers as a
from whist_protocol import events as e
from whist_protocol.players import Me
from whist_protocol.tournaments import Tournament

_BOTS = 4


def _followed(device):
    return device.tournament if device.tournament and device.tournament.challenge else None


def _day_of(person, moment):
    zone = UTC if person.zone == "No/Where" else ZoneInfo(person.zone)
    return datetime.fromtimestamp(moment, zone).date()


class Challenges(Feature):
    def __init__(self, world):
        super().__init__(world)
        self._finishers, self._tables, self._dailies = {}, {}, {}

    @property
    def _all(self):
        return self.world.features["Tournaments"]

    def _among_friends(self):
        return [c for c in self._all.codes("challenge") if not self._all.latest[c].challenge.day]

    @command("open_tournament", 1.5, answer=Tournament, anywhere=False)
    def open_one(self, device):
        if device.key and device.is_free and self.rng.random() < 0.1 ** len(self._among_friends()):
            return {"format": "challenge", "name": NAME, "deals": self.rng.randint(1, 2)}
        return None

    @command("enter", 5, answer=Tournament, risky=True)
    def enter(self, device):
        if not device.key or device.table or device.pending:
            return None
        daily = self.rng.random() < 0.15
        if code := "daily" if daily else self.rng.choice(self._among_friends()[-2:] or [None]):
            return {"tournament": code, "name": NAME, "pace": "instant"}
        return None

    @command("rematch", 0.5, answer=Tournament, risky=True)
    def rematch(self, device):
        return {"name": NAME} if _followed(device) and len(self._among_friends()) < 3 else None

    @command("compare", 2, answer=a.Comparison)
    def compare(self, device):
        seen = _followed(device)
        return seen and {"deal": self.rng.randint(1, seen.conditions.deals), "level": "easy"}

    # What must hold

    @hears(Snapshot, e.Dealt)
    def nobody_watches(self, device, _):
        if device.view.table.settings.tournament == "challenge":
            assert device.seat == "S", "a card leaked: somebody watches a challenge"

    @hears(Tournament)
    def nothing_is_shown_before_it_is_played(self, device, seen):
        if seen.challenge and seen.phase != "finished":
            assert seen.standings == seen.challenge.results == [], "results were shown too soon"

    @after("compare")
    def only_a_finished_deal_is_compared(self, device, sent):
        if sent.answer and device.view and _followed(device):
            table = device.view.table
            in_play = table.phase == "playing" and len(table.deal.played) < 44
            assert sent.fields["deal"] <= table.deal.number - in_play, "a card leaked"
            assert sent.answer.mine.hands == sent.answer.theirs.hands, "the cards differ"

    @hears(Tournament)
    def every_result_counts_once(self, device, seen):
        if not seen.challenge:
            return
        where = device.server, seen.code  # another node may be behind
        if not any(self.world.features["Players"].may_be_erased(p) for p in self.world.people):
            assert seen.players >= self._finishers.get(where, 0), "a result was lost"
        self._finishers[where] = seen.players
        for result in seen.challenge.results:
            others = sum(result.field) - 1
            assert others == seen.players + _BOTS - 1, "the field is not those who finished"
            earned = sum(result.field[: result.tricks]) + (result.field[result.tricks] - 1) / 2
            assert abs(result.percent - 100 * earned / others) < 0.06, "a percentage is wrong"
            self.world.met["challenges finished"] += 1

    @hears(a.Joined)
    def note_the_table(self, device, joined):
        for sent in device.pending[:1]:
            if sent.kind == "enter":
                sent.seated_at = joined.table

    @after("enter")
    def everybody_plays_once(self, device, sent):
        if sent.answer and sent.answer.challenge and hasattr(sent, "seated_at"):
            table = self._tables.setdefault((device.owner, sent.answer.code), sent.seated_at)
            assert table == sent.seated_at, "somebody plays a challenge twice"

    @before("enter", "me", "hello")
    def note_the_date(self, device, sent):
        sent.day = _day_of(device.owner, self.world.wall())

    @after("enter", "me", "hello")
    def the_daily_is_of_the_players_own_date(self, device, sent):
        if type(sent.answer) is Me:
            told = sent.answer.daily.today
        elif sent.answer and sent.fields["tournament"] == "daily":
            told, code = sent.answer.challenge.day, sent.answer.code
            assert self._dailies.setdefault(told, code) == code, "a date has two dailies"
        else:
            return
        days = sent.day, _day_of(device.owner, self.world.wall())
        if self.world.last_jump < sent.at:
            assert date.fromisoformat(told) in days, f"the daily is of {told}, not of {days[0]}"

    @hears(Me)
    def a_streak_counts_their_own_days(self, device, me):
        days = [each.day for each in me.daily.days]
        assert len(set(days)) == len(days), "a date's daily was played twice"
        done = {each.day for each in me.daily.days if each.percent is not None and not each.late}
        if max(done, default="") > me.daily.today:
            return  # the clock was set back past a day that was played: no answer is promised
        day, streak = date.fromisoformat(me.daily.today), 0
        if day.isoformat() not in done:
            day -= timedelta(1)
        while (day - timedelta(streak)).isoformat() in done:
            streak += 1
        assert me.daily.streak == streak, f"the streak should be {streak}"

    async def finish(self):
        """Whoever has begun one can finish it. Each result is as the field last stood."""
        world, begun = self.world, [pair for pair in self._tables if pair[0].keys]
        for device in list(world.devices):
            device.close()
        for person, code in begun:
            if device := await world.sign_in(person):
                await self._play_it_out(device, code)
                device.close()
        for code in self._among_friends():
            await self._note_the_results(code, [person for person, each in begun if each == code])

    async def _play_it_out(self, device, code):
        device.moves = 10**6
        await device.do("enter", tournament=code, name=NAME, pace="instant")
        await self.world.until(
            lambda: device.tournament.phase == "finished", "a challenge is stuck", within=900
        )
        taken = [result.tricks for result in device.tournament.challenge.results]
        played = self.world.features["Records"].tricks_at(self._tables[device.owner, code])
        assert played.items() <= dict(enumerate(taken, 1)).items(), "a result is not as played"

    async def _note_the_results(self, code, people):
        """One finisher reads everybody's, so that the others never look."""
        for person in people:
            if device := await self.world.sign_in(person):
                seen = await device.do("follow", tournament=code)
                rows = {row.id: row for row in seen.standings}
                for each in people:
                    if row := rows.get(self._all.entrants[code].get(each)):
                        self._all.results[each, code] = row
                        self.world.features["Records"].owed[each, "challenge"] += len(row.deals)
                device.close()
                return
