"""A player's tournaments and dailies, as they last stood. These outlive the tournaments' logs."""

from msgspec import Struct, field

from whist_protocol.tournaments import MyDay, MyTournament

_TOURNAMENTS_KEPT, _DAYS_KEPT = 50, 3660
_DRIVES_KEPT = 110  # two a week for a year


class Result(Struct, frozen=True, omit_defaults=True):
    """One drive or friends' challenge. It names nobody else, so erasing them needn't reach it."""

    line: MyTournament
    seen: int = 0
    """How many others had finished the challenge when the player last followed it."""


class History(Struct):
    tournaments: dict[str, Result] = field(default_factory=dict)
    """By code, the oldest first."""
    days: dict[int, MyDay] = field(default_factory=dict)
    """By the number of the date, counted from 1970."""

    def add_result(self, result: Result) -> None:
        self.tournaments[result.line.code] = result
        drives = [code for code, each in self.tournaments.items() if each.line.format == "drive"]
        kept = {*list(self.tournaments)[-_TOURNAMENTS_KEPT:], *drives[-_DRIVES_KEPT:]}
        self.tournaments = {code: each for code, each in self.tournaments.items() if code in kept}

    def add_day(self, number: int, day: MyDay) -> None:
        self.days = dict(sorted((self.days | {number: day}).items())[-_DAYS_KEPT:])

    def codes(self) -> list[str]:
        return [*self.tournaments, *(day.code for day in self.days.values())]

    def streaks(self, today: int) -> tuple[int, int]:
        """The one that is running, which today's daily needn't be part of yet, and the best."""
        runs: dict[int, int] = {}
        for number, day in self.days.items():
            if day.percent is not None and not day.late:
                runs[number] = runs.get(number - 1, 0) + 1
        # Somebody who has travelled west may have played tomorrow's already.
        running = runs.get(today + 1) or runs.get(today) or runs.get(today - 1, 0)
        return running, max(runs.values(), default=0)
