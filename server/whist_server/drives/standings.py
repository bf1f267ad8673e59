"""Score cards, places and prizes."""

from collections.abc import Mapping

from whist_protocol.cards import SEATS, partner_of, side_of
from whist_protocol.tournaments import CardLine, Prize, Standing

from ..tournaments.rules import places
from .state import Drive, Entrant

Cards = Mapping[str, list[CardLine]]


def score_cards(drive: Drive) -> Cards:
    cards: dict[str, list[CardLine]] = {entrant: [] for entrant in drive.entrants}
    for round_ in drive.rounds:
        for table in round_.tables:
            ours = sum(table.tricks)
            tricks = {"NS": ours, "EW": 13 * len(table.tricks) - ours} if table.tricks else {}
            for seat in SEATS:
                partner = drive.entrants[table.seats[partner_of(seat)]].name
                line = CardLine(round_.number, table.number, partner, tricks.get(side_of(seat)))
                cards[table.seats[seat]].append(line)
        average = 6.5 * drive.conditions.deals if drive.is_complete(round_) else None
        for entrant in round_.sitting_out:
            cards[entrant].append(CardLine(round_.number, None, None, average))
    return cards


def standings(drive: Drive, cards: Cards) -> list[Standing]:
    totals = {entrant.id: _total(cards[entrant.id]) for entrant in _listed(drive, cards)}
    placed = places({who: total for who, total in totals.items() if not drive.entrants[who].bot})
    rows = [
        Standing(
            entrant.id,
            entrant.name,
            entrant.bot,
            totals[entrant.id],
            percent=None,
            place=placed.get(entrant.id),
            level="normal" if entrant.bot else None,
            hall=entrant.hall,
            way=entrant.way,
            partner=entrant.partner if entrant.partner in totals else None,
            gone=entrant.status != "in",
        )
        for entrant in _listed(drive, cards)
    ]
    return sorted(rows, key=lambda row: (-row.tricks, row.bot))


def prizes(drive: Drive, cards: Cards) -> list[Prize]:
    """An odd round belongs to the first half. Only those who stayed all evening can come last."""
    played = len(drive.rounds)
    people = [entrant for entrant in _listed(drive, cards) if not entrant.bot]
    if drive.phase != "finished" or not played:
        return []

    def over(first: int, last: int, among: list[Entrant]) -> list[tuple[float, str]]:
        return [
            (_total([line for line in cards[e.id] if first <= line.round <= last]), e.name)
            for e in among
        ]

    half = (played + 1) // 2
    stayed = [entrant for entrant in people if len(cards[entrant.id]) == played]
    contests = [("lowest", min, over(1, played, stayed))]
    if played > 1:
        contests[:0] = [
            ("first_half", max, over(1, half, people)),
            ("second_half", max, over(half + 1, played, people)),
        ]
    return [
        Prize(kind, [name for total, name in scores if total == best], best)
        for kind, pick, scores in contests
        if scores
        for best in [pick(total for total, _ in scores)]
    ]


def _listed(drive: Drive, cards: Cards) -> list[Entrant]:
    return [
        entrant
        for entrant in drive.entrants.values()
        if entrant.status == "in" or (entrant.status == "gone" and cards[entrant.id])
    ]


def _total(lines: list[CardLine]) -> float:
    total = sum(line.tricks or 0 for line in lines)
    return int(total) if total % 1 == 0 else total
