"""A season: its evenings, its rubbers, and the table that they add up to."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from msgspec.structs import replace

from whist_protocol import clubs as c
from whist_protocol.shapes import ERASED_NAME

from ...refusal import not_allowed
from ...tournaments.rules import places
from ..state import Club, Season


def require_room_for_evening(club: Club, season: Season) -> None:
    if len(played(season)) + len(club.drives) >= c.MOST_EVENINGS:
        message = f"A season holds {c.MOST_EVENINGS} evenings. End this one first."
        raise not_allowed("season_full", message)


def played(season: Season) -> list[c.Evening]:
    return sorted((each for _, each in season.evenings.values() if each), key=lambda each: each.at)


def with_evening(season: Season, code: str, version: int, evening: c.Evening | None) -> Season:
    """A drive's news may come twice, or late. Only the latest counts."""
    if code in season.evenings and season.evenings[code][0] >= version:
        return season
    return replace(season, evenings=season.evenings | {code: (version, evening)})


def with_rubber(season: Season, won: Mapping[str, bool]) -> Season:
    old = {member: season.tallies.get(member, (0, 0)) for member in won}
    new = {member: (count + 1, wins + won[member]) for member, (count, wins) in old.items()}
    return replace(season, tallies=season.tallies | new)


def scores_of_erased(club: Club, season: Season, code: str) -> dict[str, float]:
    """The drive no longer says whose they are, and a past season's places must not shift."""
    _, evening = season.evenings.get(code, (0, None))
    scores = evening.scores if evening else {}
    return {who: score for who, score in scores.items() if club.members[who].name == ERASED_NAME}


def ended(club: Club, season: Season, now: int) -> Season:
    unranked = [each.id for each in club.members.values() if each.status != "member"]
    return replace(season, best=club.settings.best, ended_at=now, unranked=unranked)


def shown(club: Club, number: int, season: Season) -> c.Season:
    """It ranks those who are members or, once it has ended, were members then."""
    best = season.best if season.ended_at else club.settings.best
    unranked = set(season.unranked)

    def by_holder(scores: Mapping[str, float]) -> dict[str, float]:
        found: dict[str, float] = defaultdict(float)
        for member, score in scores.items():
            holder = club.holder_of(member)
            if holder.id not in unranked if season.ended_at else holder.status == "member":
                found[holder.id] += score
        return dict(found)

    evenings = [replace(each, scores=by_holder(each.scores)) for each in played(season)]
    counts = Counter(member for each in evenings for member in each.scores)
    totals = {member: _total(member, evenings, best) for member in counts}
    rows = [c.SeasonRow(who, counts[who], totals[who], at) for who, at in places(totals).items()]
    rubbers = by_holder({member: tally[0] for member, tally in season.tallies.items()})
    wins = by_holder({member: tally[1] for member, tally in season.tallies.items()})
    tallies = [c.TableTally(who, int(rubbers[who]), int(wins[who])) for who in rubbers]
    return c.Season(
        number,
        best,
        season.ended_at,
        {member: club.members[member].name for member in (*counts, *rubbers)},
        sorted(rows, key=lambda row: (row.place, club.members[row.member].name)),
        evenings,
        sorted(tallies, key=lambda tally: (-tally.won, tally.played)),
    )


def _total(member: str, evenings: list[c.Evening], best: int | None) -> float:
    scores = [each.scores[member] for each in evenings if member in each.scores]
    return sum(sorted(scores, reverse=True)[:best])
