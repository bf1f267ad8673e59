"""Cutting in: up to three people wait, and take their turn after each rubber."""

from msgspec.structs import replace

from whist_protocol import events as e
from whist_protocol.cards import SEATS, Seat
from whist_protocol.shapes import Human, Leaver, Waiter

from ...engine.games import sheet_is_full
from ...refusal import Refusal
from ..state import Occupant, Proof, Table
from . import people
from .draft import Context, Draft
from .people import Newcomer

MOST_WAITING = 3


def has_room(table: Table, context: Context) -> bool:
    return len(table.waiting) < MOST_WAITING or bool(_abandoned(table, context))


def wait(draft: Draft, name: str, comer: Newcomer) -> Proof:
    table, public = draft.table, draft.public
    if not has_room(table, draft.context):
        raise Refusal("table_full", "Seven people are at this table already. You can watch.")
    if len(table.waiting) >= MOST_WAITING:
        stop_waiting(draft, _abandoned(table, draft.context)[0], "left")
    proof, human = comer.proof(public.seq), Human(name, "present", comer.program)
    back = next((each for each in public.leavers if each.person == comer.person), None)
    person = people.told_apart(draft, comer.person, name)
    table.waiting[person.id] = Occupant(person.id, comer.player, (proof,), program=comer.program)
    waiter = Waiter(person, human, back.total, back.seat) if back else Waiter(person, human)
    draft.set_waiting([*public.waiting, waiter])
    people.set_leavers(draft, [each for each in public.leavers if each is not back])
    return proof


def stop_waiting(draft: Draft, person: str, reason: str) -> None:
    """Whoever has played takes their total with them."""
    waiter, _ = _leave_line(draft, person)
    if waiter.seat:
        leaver = Leaver(waiter.player.name, waiter.seat, waiter.total, reason, person)
        people.set_leavers(draft, [*draft.public.leavers, leaver])


def fill_free_seats(draft: Draft) -> None:
    """Whoever has waited longest comes before a bot. One who is away keeps their turn."""
    free = [seat for seat in SEATS if seat not in draft.occupants]
    for seat, waiter in zip(free, _present(draft), strict=False):
        draft.occupants[seat] = _leave_line(draft, waiter.person.id)[1]
        people.hand_over(draft, seat, waiter.player, "joined")
        _settle_in(draft, seat, waiter)


def count_rubber(draft: Draft) -> None:
    for each in list(draft.occupants.values()):
        draft.update(replace(each, in_a_row=each.in_a_row + 1, played=each.played + 1))


def rotate(draft: Draft) -> None:
    """Just before a rubber is dealt, all who waited through the last one come in."""
    public, occupants = draft.public, draft.occupants
    if not (sheet_is_full(public) and (coming := _present(draft))):
        return
    by_cut = draft.context.rng.sample(list(occupants), len(occupants))
    going = sorted(by_cut, key=lambda seat: (-occupants[seat].in_a_row, -occupants[seat].played))
    for seat, waiter in zip(going, coming, strict=False):
        newcomer = _leave_line(draft, waiter.person.id)[1]
        _go_out(draft, seat)
        occupants[seat] = newcomer
        draft.put(seat, waiter.player, "joined", waiter.person)
        _settle_in(draft, seat, waiter)
    draft.table.regrouped = True


def say(draft: Draft, person: str, text: str) -> None:
    waiter = draft.waiter(person)
    draft.emit(lambda seq: e.WaitingChat(seq, waiter.person, waiter.player.name, text))


def _go_out(draft: Draft, seat: Seat) -> None:
    public, occupant, human = draft.public, draft.occupants[seat], draft.public.seats[seat]
    assert isinstance(human, Human)
    status = "present" if occupant.gone_since is None else "away"
    draft.table.waiting[occupant.person] = replace(occupant, in_a_row=0, idle=False, heir=False)
    total, is_owner = public.totals[seat], seat == public.owner
    waiter = Waiter(public.people[seat], replace(human, status=status), total, seat, is_owner)
    draft.set_waiting([*public.waiting, waiter])


def _settle_in(draft: Draft, seat: Seat, waiter: Waiter) -> None:
    draft.set_totals(draft.public.totals | {seat: waiter.total})
    if waiter.owner:
        draft.set_host(seat, seat)


def _leave_line(draft: Draft, person: str) -> tuple[Waiter, Occupant]:
    waiter = draft.waiter(person)
    draft.set_waiting([each for each in draft.public.waiting if each is not waiter])
    return waiter, draft.table.waiting.pop(person)


def _present(draft: Draft) -> list[Waiter]:
    return [each for each in draft.public.waiting if each.player.status == "present"]


def _abandoned(table: Table, context: Context) -> list[str]:
    long_ago = context.now() - context.config.abandon_after
    waiting = table.waiting.values()
    return [each.person for each in waiting if each.gone_since and each.gone_since <= long_ago]
