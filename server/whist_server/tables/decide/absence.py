"""Who is here, and who has a stand-in."""

from collections.abc import Container

from msgspec.structs import replace

from whist_protocol.cards import Seat

from ..state import Occupant, Table
from .draft import Draft


def take_attendance(draft: Draft, connected: Container[str], now: float) -> None:
    """Makes the table agree with `connected`, the token hashes connected on any node."""
    for occupant in draft.table.everybody:
        if any(proof.token_hash in connected for proof in occupant.proofs):
            if not occupant.idle:
                welcome_back(draft, occupant)
        elif occupant.gone_since is None:
            draft.update(replace(occupant, gone_since=now, idle=False))
            if draft.human(occupant.person).status == "present":
                draft.set_status(occupant.person, "away")
    knocks = draft.table.knocks.items()
    draft.set_knocks({seat: each for seat, each in knocks if each.proof.token_hash in connected})


def welcome_back(draft: Draft, occupant: Occupant) -> None:
    draft.update(replace(occupant, gone_since=None, idle=False, heir=False))
    draft.set_status(occupant.person, "present")


def in_grace(table: Table) -> list[str]:
    """The people whose grace period is running."""
    away = table.seats_with("away")
    if not away or not table.awake or table.public.settings.wait_for_absent:
        return []
    return [table.occupants[seat].person for seat in away]


def end_grace(draft: Draft, person: str) -> None:
    if person in in_grace(draft.table):
        draft.set_status(person, "stand_in")


def stand_in_for(draft: Draft, seat: Seat) -> None:
    occupant = draft.occupants[seat]
    draft.occupants[seat] = replace(occupant, idle=occupant.gone_since is None)
    draft.set_status(occupant.person, "stand_in")


def dismiss_stand_ins(draft: Draft) -> None:
    """The table now waits for the absent. The real host keeps theirs, so somebody acts as host."""
    for seat in draft.table.seats_with("stand_in"):
        if seat != draft.public.owner and not draft.occupants[seat].idle:
            draft.set_status(draft.occupants[seat].person, "away")
