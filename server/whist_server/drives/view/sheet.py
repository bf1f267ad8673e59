"""Everybody's score card. The rounds before the one in play are added up once, and handed on."""

from whist_protocol.cards import SEATS, partner_of, side_of
from whist_protocol.tournaments import CardLine

from ..state import Drive, Round


class _EarlierRounds:
    def __init__(self, drive: Drive) -> None:
        self.source = _source(drive)
        self.lines: dict[str, list[CardLine]] = {entrant: [] for entrant in drive.entrants}
        for round_ in drive.rounds[:-1]:
            for entrant, line in _lines(drive, round_, over=True).items():
                self.lines[entrant].append(line)
        self.totals = {entrant: total_of(lines) for entrant, lines in self.lines.items()}


class Sheet:
    def __init__(self, drive: Drive, before: "Sheet | None" = None) -> None:
        still_good = before is not None and before._earlier.source == _source(drive)
        self._earlier: _EarlierRounds = (
            before._earlier if before and still_good else _EarlierRounds(drive)
        )
        last = drive.rounds[-1] if drive.rounds else Round(0, [], [])
        self._last = _lines(drive, last, over=drive.is_complete(last))

    def lines(self, entrant: str) -> list[CardLine]:
        last = self._last.get(entrant)
        return self._earlier.lines[entrant] + ([last] if last else [])

    def has_lines(self, entrant: str) -> bool:
        return entrant in self._last or bool(self._earlier.lines[entrant])

    def total(self, entrant: str) -> float:
        last = self._last.get(entrant)
        return self._earlier.totals[entrant] + ((last.tricks or 0) if last else 0)


def total_of(lines: list[CardLine]) -> float:
    return sum(line.tricks or 0 for line in lines)


def _source(drive: Drive) -> object:
    """Quick to compare, since what has not changed is the very same object."""
    return drive.rounds[:-1], list(drive.entrants.values()), drive.conditions.deals


def _lines(drive: Drive, round_: Round, *, over: bool) -> dict[str, CardLine]:
    """One line for each person. If two merged entries were both in the round, playing counts
    before sitting out, and the entry that was kept before the other."""
    entrants, tables = drive.entrants, round_.in_play
    average = 6.5 * drive.conditions.deals if over else None
    lines = {}
    for who in round_.sitting_out if tables else ():
        lines[drive.person(entrants[who]).id] = CardLine(round_.number, None, None, average)
    kept = {}
    for table in tables:
        ours = sum(table.tricks)
        tricks = {"NS": ours, "EW": 13 * len(table.tricks) - ours} if table.tricks else {}
        for seat in SEATS:
            entrant, partner = entrants[table.seats[seat]], entrants[table.seats[partner_of(seat)]]
            line = CardLine(round_.number, table.number, partner.name, tricks.get(side_of(seat)))
            if entrant.status == "merged":
                lines[drive.person(entrant).id] = line
            else:
                kept[entrant.id] = line
    return lines | kept
