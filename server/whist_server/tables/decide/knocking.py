"""Getting into a seat with no token or key, by the word of whoever can vouch for it."""

from msgspec.structs import replace

from whist_protocol.answers import Absentee
from whist_protocol.cards import SEATS, Seat
from whist_protocol.shapes import Human, Leaver

from ...refusal import not_allowed
from ..state import Knock, Occupant, Proof, Table
from . import absence, people
from .draft import Draft
from .people import Newcomer
from .permissions import answers_for_itself, needs_no_word

_MOST_GUESTS = 8


def absentees(table: Table) -> list[Absentee]:
    """Those whose seat is held for them, or was freed while they were gone."""
    names = {seat: leaver.name for seat, leaver in _freed(table).items()}
    for seat, occupant in table.occupants.items():
        if occupant.gone_since is not None:
            names[seat] = table.public.seats[seat].name
    return [Absentee(seat, names[seat]) for seat in SEATS if seat in names and not table.tournament]


def knock(draft: Draft, seat: Seat, comer: Newcomer) -> Proof:
    table = draft.table
    if not (person := _person_at(table, seat)):
        raise not_allowed("nobody_absent", "Nobody is missing from that seat.")
    if not (_can_be_answered(table, seat) or needs_no_word(table)):
        raise not_allowed("nobody_present", "Nobody is at the table to let you in.")
    waiting = [each.proof.player for each in table.knocks.values() if each.proof.player]
    if seat in table.knocks or comer.player in waiting:
        raise not_allowed("knock_open", "The table has been asked already. Wait for its answer.")
    proof = comer.proof(draft.public.seq, "own" if person == comer.person else "lent")
    draft.set_knocks(table.knocks | {seat: Knock(person, proof)})
    return proof


def answer(draft: Draft, seat: Seat, *, agree: bool, shared: bool = False) -> None:
    person, proof = draft.table.knocks[seat].person, draft.table.knocks[seat].proof
    draft.set_knocks({other: each for other, each in draft.table.knocks.items() if other != seat})
    if not agree:
        return
    if proof.player and proof.right != "own":
        draft.add_alias(proof.player, person)
    if held := draft.occupants.get(seat):
        lent_before = [] if answers_for_itself(draft.table, seat) else ["lent"]
        guests = [each for each in held.proofs if each.right not in ("own", *lent_before)]
        guests.append(replace(proof, right="shared") if shared else proof)
        own = [each for each in held.proofs if each.right == "own"]
        draft.occupants[seat] = replace(held, proofs=(*own, *guests[-_MOST_GUESTS:]))
        human = replace(draft.public.seats[seat], status="present", program=shared and held.program)
        draft.put(seat, human, "let_in")
        absence.welcome_back(draft, draft.occupants[seat])
    else:
        name = _freed(draft.table)[seat].name
        draft.occupants[seat] = Occupant(
            person, proof.player if proof.right == "own" else None, (proof,)
        )
        people.hand_over(draft, seat, Human(name, "present"), "let_in")


def shut_out(draft: Draft, seat: Seat) -> None:
    occupant = draft.occupants[seat]
    own = tuple(each for each in occupant.proofs if each.right == "own")
    draft.occupants[seat] = replace(occupant, proofs=own)


def settle(draft: Draft) -> None:
    """Grants the knocks that need nobody's word, and drops those that have lost their point."""
    table = draft.table
    for seat, each in table.knocks.items():
        if _person_at(table, seat) != each.person or table.find_player(each.proof.player):
            answer(draft, seat, agree=False)
        elif not _can_be_answered(table, seat):
            answer(draft, seat, agree=needs_no_word(table))


def _can_be_answered(table: Table, seat: Seat) -> bool:
    return table.awake or answers_for_itself(table, seat)


def _person_at(table: Table, seat: Seat) -> str | None:
    found = table.occupants.get(seat) or _freed(table).get(seat)
    return found.person if found else None


def _freed(table: Table) -> dict[Seat, Leaver]:
    """Those whose seats were freed, each at their own if a bot has it, or else at another bot's."""
    leavers = [each for each in reversed(table.public.leavers) if each.reason == "freed"]
    found: dict[Seat, Leaver] = {}
    for leaver in leavers:
        if leaver.seat not in table.occupants:
            found.setdefault(leaver.seat, leaver)
    spare = [seat for seat in SEATS if seat not in table.occupants and seat not in found]
    others = [each for each in leavers if each not in found.values()]
    return found | dict(zip(spare, others, strict=False))
