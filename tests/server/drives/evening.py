"""A drive with no clock and no tables: commands and results go straight into its state."""

from itertools import count

import msgspec

from whist_protocol import commands as c
from whist_protocol import tournament_commands as t
from whist_server.drives.decide import entrants, rounds
from whist_server.drives.decide.commands import decide, new_drive
from whist_server.drives.state import DriveEntry, Now, Result
from whist_server.drives.view.drive_view import DriveView
from whist_server.refusal import Refusal

NOW = Now(clock=100, date=1_800_000_000)


class Evening:
    """Each online player's name is also their player's id."""

    def __init__(self, online="", hall="", **conditions):
        self.drive = new_drive(t.OpenTournament("drive", **conditions), "boss")
        self._codes = map(str, count(1))
        for name in online:
            self.enter(name)
        if hall:
            self.do("add_hall_players", names=list(hall))

    def take(self, entry):
        if entry:
            self.drive.apply(msgspec.json.decode(msgspec.json.encode(entry), type=DriveEntry))
        return self

    def enter(self, name, again=False, same_as=None):
        return self.take(entrants.enter(self.drive, name, name, again=again, same_as=same_as))

    def do(self, kind, by="boss", **fields):
        command = msgspec.convert({"type": kind, **fields}, t.TournamentCommand | c.Say)
        return self.take(decide(self.drive, by, command, NOW, self._codes.__next__))

    def refusal(self, kind, by="boss", **fields):
        try:
            self.enter(by, **fields) if kind == "enter" else self.do(kind, by, **fields)
        except Refusal as refusal:
            return "/".join(filter(None, [refusal.code, refusal.reason]))
        return None

    def score(self, *tricks):
        """North-South's tricks at each table: a number, or a list for several deals."""
        round_ = self.drive.rounds[-1]
        for table, taken in zip(round_.in_play, tricks, strict=False):
            deals = taken if isinstance(taken, list) else [taken]
            if table.table:
                result = Result(round_.number, table.number, deals)
                self.take(rounds.online_results(self.drive, [result], NOW))
            else:
                self.do("hall_result", round=round_.number, number=table.number, tricks=deals)
        return self

    def move(self):
        return self.take(rounds.next_round(self.drive, self._codes.__next__))

    def play(self, *tricks):
        self.score(*tricks)
        return self if self.drive.phase == "finished" else self.move()

    def undo(self, back=1):
        return self.do("undo", act=self.drive.acts[-back].number)

    def id(self, name):
        return next(e.id for e in self.drive.entrants.values() if e.name == name)

    @property
    def tables(self):
        """Each as its names from North clockwise, with * for a bot."""
        return [
            self._names(table.seats[s] for s in "NESW") for table in self.drive.rounds[-1].in_play
        ]

    @property
    def out(self):
        return self._names(self.drive.rounds[-1].sitting_out)

    def seen_by(self, player="boss", whole=False):
        return DriveView(self.drive, "CODE").seen_by(player, None, whole=whole)

    @property
    def sheet(self):
        return [
            (row.name, row.tricks, row.place) for row in self.seen_by().standings if not row.bot
        ]

    def _names(self, ids):
        return "".join("*" if (e := self.drive.entrants[i]).bot else e.name for i in ids)
