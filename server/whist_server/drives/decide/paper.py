"""A drive on paper cards: each card's total, and the check that they add up."""

from whist_protocol.tournament_commands import CardTotal
from whist_protocol.tournaments import PaperSum

from ...refusal import Refusal, not_allowed
from ..state import Drive, DriveEntry, Entrant, PaperCard


def card_of(drive: Drive, entrant: str) -> PaperCard:
    return drive.paper.get(entrant) or PaperCard(entrant)


def card_total(drive: Drive, entrant: Entrant, command: CardTotal) -> DriveEntry | None:
    conditions = drive.conditions
    if not conditions.paper_cards or drive.phase == "gathering":
        raise not_allowed("no_paper_cards", "Totals are for a drive on paper cards that has begun.")
    rounds = min(command.rounds or conditions.rounds, conditions.rounds)
    half = (conditions.rounds + 1) // 2
    spans = [half, conditions.rounds - half] if len(command.totals) == 2 else [rounds]
    most = 13 * conditions.deals
    too_high = any(n > most * span for n, span in zip(command.totals, spans, strict=False))
    if too_high or sum(command.totals) > most * rounds:
        raise Refusal("bad_message", "That is more tricks than were played.", "too_many_tricks")
    card = PaperCard(entrant.id, command.totals, rounds if rounds < conditions.rounds else None)
    return None if card == card_of(drive, entrant.id) else DriveEntry(paper=card)


def check(drive: Drive) -> PaperSum:
    """A table's four cards share 26 tricks a deal, so each has 6½, as has one who sits out."""
    conditions, typed, rounds, missing = drive.conditions, 0.0, 0, 0
    for entrant in drive.entrants.values():
        card = card_of(drive, entrant.id)
        if entrant.status == "in" or (entrant.status in ("gone", "removed") and card.totals):
            typed += sum(card.totals)
            rounds += min(card.rounds or conditions.rounds, conditions.rounds)
            needs_way = conditions.prizes_by_card and entrant.status != "removed"
            missing += not card.totals or (needs_way and not entrant.way)
    return PaperSum(typed, 6.5 * conditions.deals * rounds, missing)


def require_sum(drive: Drive) -> None:
    """With no card in, there is no result to get wrong."""
    found = check(drive)
    if found.typed and found.missing:
        raise not_allowed("cards_differ", f"Cards that are not in yet: {found.missing}.")
    if found.typed and found.typed != found.expected:
        message = f"The cards add up to {found.typed:g}, and should to {found.expected:g}."
        raise not_allowed("cards_differ", message)
