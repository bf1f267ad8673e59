"""A drive as each follower sees it. What all of them share is worked out once."""

from functools import cached_property
from math import ceil
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from whist_protocol.tournaments import (
    DriveNews,
    DriveRound,
    DriveTable,
    MyTournament,
    ScoreCard,
    ScoreCards,
    Tournament,
    Unlisted,
)

from ...tournaments.rules import LATEST, LISTED, trumps_of
from ..decide import acts, entrants, paper, rounds
from ..state import Drive, Round
from . import standings
from .sheet import Sheet

_Item = TypeVar("_Item")
_CORRECTIONS_SHOWN = 20
# One frame of a whole large drive would have its connection cut off as a slow reader.
_PAGE_BYTES = 100_000


class DriveView:
    """It holds until the drive changes, by anything but a line of chat."""

    def __init__(self, drive: Drive, code: str, before: "DriveView | None" = None) -> None:
        self._drive, self._code = drive, code
        self._sheet: Sheet = Sheet(drive, before._sheet if before else None)
        self._rows = standings.standings(drive, self._sheet)
        self._row_of = {row.id: row for row in self._rows}
        self._rank = {row.id: rank for rank, row in enumerate(self._rows)}
        self._round = drive.rounds[-1] if drive.rounds else Round(0, [], [])
        self._tables = self._round.in_play
        self._table_of = {who: t for t in self._tables for who in t.seats.values()}
        self._own = {e.player: e for e in drive.entrants.values() if e.player}
        self._people = entrants.people(drive)
        self._unlisted = [
            Unlisted(e.id, e.name, e.status, e.hall, e.same_as)
            for e in drive.entrants.values()
            if e.id not in self._row_of and not e.bot and e.status != "cancelled"
        ]
        more_to_play = drive.phase == "playing" and 0 < len(drive.rounds) < drive.conditions.rounds
        self._news = DriveNews(
            trumps=trumps_of(drive.conditions, self._round.number or 1),
            tables=len(self._tables),
            playing=[table.number for table in self._tables if not drive.has_result(table)],
            sitting_out=self._round.sitting_out,
            free_places=entrants.free_places(drive),
            paused=drive.paused,
            next_round_in=None,
            card=[],
            corrections=drive.corrections[-_CORRECTIONS_SHOWN:],
            prizes=standings.prizes(drive, self._sheet),
            talk=[],
            too_few=more_to_play and rounds.has_too_few(drive),
            missing=[list(each) for each in drive.missing if each[0] < self._round.number],
            unlisted=[
                each
                for each in self._unlisted
                if each.id in self._table_of and each.status != "removed"
            ],
            paper=paper.check(drive) if drive.conditions.paper_cards else None,
            ended_at=drive.ended_at if drive.phase == "finished" else None,
        )

    def table_of(self, player: str) -> DriveTable | None:
        """Where they are due in this round."""
        own = self._own.get(player)
        return self._table_of.get(own.id) if own and own.status == "in" else None

    def is_cut_for(self, player: str, *, whole: bool) -> bool:
        return self._people > LISTED and not whole and player != self._drive.organiser

    def seen_by(self, player: str, next_round_in: float | None, *, whole: bool) -> Tournament:
        drive, tables, rows = self._drive, self._tables, self._rows
        you, status = self._who_is(player)
        if self.is_cut_for(player, whole=whole):
            own = self._table_of.get(you or "")
            near = {you, *(own.seats.values() if own else ())}
            near |= {drive.entrants[you].partner} if you else set()
            ranks = sorted(self._rank[who] for who in self._rank.keys() & near)
            tables = [own] if own else []
            rows = rows[:LATEST] + [rows[rank] for rank in ranks if rank >= LATEST]
        news = replace(
            self._news,
            next_round_in=None if next_round_in is None else ceil(next_round_in),
            card=self._sheet.lines(you) if you else [],
            talk=[line for line in drive.talk if not self._is_removed(line.entrant)],
            status=status,
        )
        if player == drive.organiser:
            news = replace(news, unlisted=self._unlisted, acts=acts.shown(drive))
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
        whole = self._whole_sheet

        def part(items: list[_Item]) -> list[_Item]:
            return items[len(items) * (page - 1) // whole.pages : len(items) * page // whole.pages]

        return ScoreCards(
            part(whole.cards), part(whole.rounds), part(whole.corrections), whole.pages
        )

    @cached_property
    def _whole_sheet(self) -> ScoreCards:
        drive = self._drive
        cards = [ScoreCard(row, self._sheet.lines(row.id)) for row in self._rows]
        played = [
            DriveRound(trumps_of(drive.conditions, r.number), r.in_play) for r in drive.rounds
        ]
        pages = ceil(len(msgspec.json.encode([cards, played, drive.corrections])) / _PAGE_BYTES)
        return ScoreCards(cards, played, drive.corrections, pages)

    def scores(self) -> dict[str, float]:
        """By entrant, of all who have a place."""
        return {row.id: row.tricks for row in self._rows if row.place}

    def line_for(self, player: str, at: int) -> MyTournament:
        drive, row = self._drive, self._row_of.get(self._who_is(player)[0] or "")
        scored = row if row and (drive.rounds or row.totals) else None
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
            ended_at=self._news.ended_at,
        )

    def _who_is(self, player: str) -> tuple[str | None, str | None]:
        """Their `you`, and their `status`."""
        if (own := self._own.get(player)) is None:
            return None, None
        person = self._drive.person(own)
        if person.status not in ("in", "gone"):
            return None, person.status
        return person.id, None if person is own or person.hall else "elsewhere"

    def _is_removed(self, entrant: str | None) -> bool:
        drive = self._drive
        return entrant is not None and drive.person(drive.entrants[entrant]).status == "removed"
