"""A challenge as one follower sees it. No result is shown to somebody who has none."""

import hashlib

from msgspec import Struct

from whist_protocol.tournaments import (
    ChallengeNews,
    DealResult,
    MyTournament,
    Standing,
    Tournament,
    TournamentPhase,
)

from ..tournaments.rules import LATEST, LISTED, places, trumps_of
from .decide import bots_to_play, percent
from .state import Challenge, Finisher


class Attempt(Struct, frozen=True):
    """How far one player has got."""

    entered: bool = False
    played: int = 0
    result: Finisher | None = None


def seen_by(challenge: Challenge, code: str, player: str, attempt: Attempt) -> Tournament:
    phase = _phase(challenge, attempt)
    result = attempt.result if phase == "finished" else None
    news = ChallengeNews(
        played=attempt.played,
        results=_deal_results(challenge, result) if result else [],
        finished=[] if challenge.day else [one.name for one in challenge.listed[-LATEST:]],
        day=challenge.day,
        rematch=challenge.rematch,
    )
    return Tournament(
        code=code,
        format="challenge",
        phase=phase,
        round=1,
        you=_id_of(code, player) if attempt.entered else None,
        tables=[],
        standings=_standings(challenge, code, result) if result else [],
        conditions=challenge.conditions,
        players=challenge.finishers,
        organising=player == challenge.organiser,
        organiser=challenge.organiser_name,
        challenge=news,
    )


def line_for(
    challenge: Challenge, code: str, player: str, attempt: Attempt, at: int
) -> MyTournament:
    seen = seen_by(challenge, code, player, attempt)
    row = next((row for row in seen.standings if row.id == seen.you), None)
    return MyTournament(
        code,
        "challenge",
        at,
        seen.phase,
        seen.organising,
        attempt.entered,
        challenge.finishers,
        challenge.conditions.title,
        rematch=challenge.rematch,
        tricks=row.tricks if row else None,
        percent=row.percent if row else None,
        place=row.place if row else None,
    )


def _phase(challenge: Challenge, attempt: Attempt) -> TournamentPhase:
    if attempt.result and not bots_to_play(challenge):
        return "finished"
    return "playing" if attempt.entered else "gathering"


def _deal_results(challenge: Challenge, own: Finisher) -> list[DealResult]:
    deals = zip(trumps_of(challenge.conditions, 1), own.tricks, challenge.counts, strict=True)
    return [
        DealResult(trump, tricks, round(percent([count], [tricks]), 2), count)
        for trump, tricks, count in deals
    ]


def _standings(challenge: Challenge, code: str, own: Finisher) -> list[Standing]:
    others = [] if challenge.day else challenge.listed
    people = {_id_of(code, one.player): one for one in (*others, own)}
    all_known = not challenge.day and challenge.finishers <= LISTED
    scores = {who: percent(challenge.counts, one.tricks) for who, one in people.items()}
    placed = places(scores) if all_known else {}

    def row(who: str, name: str, tricks: list[int], level: str | None = None) -> Standing:
        score = round(percent(challenge.counts, tricks), 2)
        return Standing(who, name, bool(level), sum(tricks), score, placed.get(who), level, tricks)

    rows = [row(who, one.name, one.tricks) for who, one in people.items()]
    rows += [
        row(level, level.capitalize(), [tricks or 0 for tricks in results], level)
        for level, results in challenge.bots.items()
    ]
    return sorted(rows, key=lambda row: -(row.percent or 0))


def _id_of(code: str, player: str) -> str:
    """It differs from one challenge to the next, so that nobody is followed by it."""
    return hashlib.sha256(f"{code}/{player}".encode()).hexdigest()[:12]
