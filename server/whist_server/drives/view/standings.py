"""Places and prizes."""

from collections.abc import Iterator
from typing import NamedTuple

from whist_protocol.tournaments import Prize, Standing

from ...tournaments.rules import places
from ..decide.paper import card_of
from ..state import Drive, Entrant, Way
from .sheet import Sheet, total_of


class _Score(NamedTuple):
    entrant: Entrant
    parts: list[float]
    """The two halves or, where there are none, the total."""
    stayed: bool


def standings(drive: Drive, sheet: Sheet) -> list[Standing]:
    listed, on_paper = _listed(drive, sheet), drive.conditions.paper_cards
    cards = {e.id: card for e in listed if on_paper and (card := card_of(drive, e.id)).totals}
    totals = {e.id: sum(cards[e.id].totals) if e.id in cards else sheet.total(e.id) for e in listed}
    placed = places(
        {e.id: totals[e.id] for e in listed if (e.id in cards if on_paper else not e.bot)}
    )
    rows = [
        Standing(
            entrant.id,
            entrant.name,
            entrant.bot,
            _whole(totals[entrant.id]),
            percent=None,
            place=placed.get(entrant.id),
            level="normal" if entrant.bot else None,
            hall=entrant.hall,
            way=entrant.way,
            partner=entrant.partner if entrant.partner in totals else None,
            gone=entrant.status != "in",
            totals=cards[entrant.id].totals if entrant.id in cards else None,
            rounds=card_of(drive, entrant.id).rounds if on_paper else None,
        )
        for entrant in listed
    ]
    return sorted(rows, key=lambda row: (-row.tricks, row.place is None))


def prizes(drive: Drive, sheet: Sheet) -> list[Prize]:
    if drive.phase != "finished":
        return []
    scores = list(_scores(drive, sheet))
    if not drive.conditions.prizes_by_card:
        return [prize for prize in _prizes(scores, None) if prize.kind != "highest"]
    cards: tuple[Way, Way] = ("up", "down")
    return [
        prize
        for card in cards
        for prize in _prizes([s for s in scores if (s.entrant.card or s.entrant.way) == card], card)
    ]


def _prizes(scores: list[_Score], card: Way | None) -> Iterator[Prize]:
    """A half has a prize only if every card has halves. Only those who stayed can come last."""
    halved = scores if all(len(score.parts) == 2 for score in scores) else []
    contests = [
        ("highest", max, [(sum(s.parts), s.entrant.name) for s in scores]),
        ("first_half", max, [(s.parts[0], s.entrant.name) for s in halved]),
        ("second_half", max, [(s.parts[1], s.entrant.name) for s in halved]),
        ("lowest", min, [(sum(s.parts), s.entrant.name) for s in scores if s.stayed]),
    ]
    for kind, pick, field in contests:
        if field:
            best = pick(total for total, _ in field)
            yield Prize(kind, [name for total, name in field if total == best], _whole(best), card)


def _scores(drive: Drive, sheet: Sheet) -> Iterator[_Score]:
    """An odd round belongs to the first half."""
    played = sum(bool(round_.tables) for round_ in drive.rounds)
    half = (played + 1) // 2
    for entrant in _listed(drive, sheet):
        card, lines = card_of(drive, entrant.id), sheet.lines(entrant.id)
        if card.totals:
            stayed = (card.rounds or drive.conditions.rounds) >= drive.conditions.rounds
            yield _Score(entrant, card.totals, stayed and entrant.status == "in")
        elif played and not entrant.bot:
            first = total_of([line for line in lines if line.round <= half])
            parts = [first, total_of(lines) - first] if played > 1 else [first]
            yield _Score(entrant, parts, sum(x.tricks is not None for x in lines) == played)


def _listed(drive: Drive, sheet: Sheet) -> list[Entrant]:
    on_paper = drive.conditions.paper_cards and drive.phase != "gathering"
    return [
        entrant
        for entrant in drive.entrants.values()
        if entrant.status == "in"
        or (
            entrant.status == "gone"
            and (sheet.has_lines(entrant.id) or (on_paper and entrant.hall))
        )
    ]


def _whole(total: float) -> float:
    return int(total) if total % 1 == 0 else total
