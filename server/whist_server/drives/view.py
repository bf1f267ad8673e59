"""A drive as each follower sees it. What all of them share is worked out once."""

from math import ceil
from typing import TypeVar

import msgspec

from whist_protocol.tournaments import (
    DriveNews,
    DriveRound,
    DriveTable,
    MyTournament,
    ScoreCard,
    ScoreCards,
    Tournament,
)

from ..tournaments.rules import LATEST, LISTED, trumps_of
from . import entrants, standings
from .state import Drive, Round

_Item = TypeVar("_Item")
_CORRECTIONS_SHOWN = 20
# One frame of a whole large drive would have its connection cut off as a slow reader.
_PAGE_BYTES = 100_000


class DriveView:
    def __init__(self, drive: Drive, code: str) -> None:
        self._drive, self._code = drive, code
        self._cards = standings.score_cards(drive)
        self._rows = standings.standings(drive, self._cards)
        self._prizes = standings.prizes(drive, self._cards)
        self._round = drive.rounds[-1] if drive.rounds else Round(0, [], [])
        self._playing = [t.number for t in self._round.tables if not drive.has_result(t)]
        self._table_of = {who: t for t in self._round.tables for who in t.seats.values()}
        self._ids = {e.player: e.id for e in drive.entrants.values() if e.status != "removed"}
        self._people, self._free = entrants.people(drive), entrants.free_places(drive)

    def table_of(self, player: str) -> DriveTable | None:
        """Where they are due in this round."""
        you = self._ids.get(player)
        return self._table_of.get(you) if you and self._drive.entrants[you].status == "in" else None

    def is_cut_for(self, player: str, *, whole: bool) -> bool:
        return self._people > LISTED and not whole and player != self._drive.organiser

    def seen_by(self, player: str, next_round_in: float | None, *, whole: bool) -> Tournament:
        drive, you, tables, rows = (
            self._drive,
            self._ids.get(player),
            self._round.tables,
            self._rows,
        )
        if self.is_cut_for(player, whole=whole):
            own = self.table_of(player)
            near = {you, *(own.seats.values() if own else ())}
            near |= {drive.entrants[you].partner} if you else set()
            tables = [own] if own else []
            rows = rows[:LATEST] + [row for row in rows[LATEST:] if row.id in near]
        news = DriveNews(
            trumps=trumps_of(drive.conditions, self._round.number or 1),
            tables=len(self._round.tables),
            playing=self._playing,
            sitting_out=self._round.sitting_out,
            free_places=self._free,
            paused=drive.paused,
            next_round_in=None if next_round_in is None else ceil(next_round_in),
            card=self._cards[you] if you else [],
            corrections=drive.corrections[-_CORRECTIONS_SHOWN:],
            prizes=self._prizes,
            talk=drive.talk,
        )
        return Tournament(
            code=self._code,
            format="drive",
            phase=drive.phase,
            round=self._round.number,
            you=you,
            tables=tables,
            standings=rows,
            conditions=drive.conditions,
            players=self._people,
            organising=player == drive.organiser,
            organiser=drive.organiser_name,
            drive=news,
        )

    def score_cards(self, page: int) -> ScoreCards:
        drive = self._drive
        cards = [ScoreCard(row, self._cards[row.id]) for row in self._rows]
        rounds = [DriveRound(trumps_of(drive.conditions, r.number), r.tables) for r in drive.rounds]
        pages = ceil(len(msgspec.json.encode([cards, rounds, drive.corrections])) / _PAGE_BYTES)

        def part(items: list[_Item]) -> list[_Item]:
            return items[len(items) * (page - 1) // pages : len(items) * page // pages]

        return ScoreCards(part(cards), part(rounds), part(drive.corrections), pages)

    def line_for(self, player: str, at: int) -> MyTournament:
        drive, you = self._drive, self._ids.get(player)
        row = next((row for row in self._rows if row.id == you), None)
        scored = row if drive.rounds else None
        return MyTournament(
            self._code,
            "drive",
            at,
            drive.phase,
            organising=player == drive.organiser,
            entered=row is not None,
            players=self._people,
            title=drive.conditions.title,
            tricks=scored.tricks if scored else None,
            place=scored.place if scored else None,
        )
