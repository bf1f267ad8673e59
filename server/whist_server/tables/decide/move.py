"""A move of several steps, and what follows from any such move."""

from collections.abc import Callable

from msgspec.structs import replace

from whist_protocol import events as e
from whist_protocol.cards import SEATS, clockwise_from

from ...engine.games import sheet_is_full
from ..state import Entry, Table
from . import cutting_in, knocking, take_back
from .draft import Context, Draft

Step = Callable[[Draft], object]


def move(table: Table, context: Context, step: Step) -> Entry | None:
    """The entry for a step and its consequences, or None if nothing has changed."""
    step(draft := Draft(table, context))
    if sheet_is_full(draft.public) and not sheet_is_full(table.public):
        cutting_in.count_rubber(draft)
    cutting_in.fill_free_seats(draft)
    knocking.settle(draft)
    now = draft.table
    between_deals = now.public.phase == "between_deals" and not now.played_out
    if deal_due := between_deals and now.awake and not now.awaited:
        cutting_in.rotate(draft)
        knocking.settle(draft)
    if not table.tournament:
        _level_bots(draft)
        _find_host(draft)
    _follow_request(draft)
    if deal_due:
        draft.deal()
    return draft.entry()


def _follow_request(draft: Draft) -> None:
    if not (request := take_back.open_request(draft.table)):
        return
    reseated = any(
        type(event) is e.SeatChanged and event.reason not in ("status", "level", "renamed")
        for event in draft.events
    )
    if reseated or draft.table.status(request.seat) == "stand_in":
        take_back.lapse(draft, request.seq)
    else:
        take_back.await_agreement(draft, request)


def _level_bots(draft: Draft) -> None:
    for seat in SEATS:
        if seat not in draft.occupants and draft.public.seats[seat] != draft.bot_for(seat):
            draft.put(seat, draft.bot_for(seat), "level")


def _find_host(draft: Draft) -> None:
    host, owner, occupants = draft.public.host, draft.public.owner, draft.occupants
    people = [seat for seat in clockwise_from(owner or host) if seat in occupants]
    if not people:
        draft.set_host(host, None)
        draft.set_settings(locked=False)  # or nobody could ever come in
        return
    present = [seat for seat in people if draft.table.status(seat) == "present"]
    if any(each.owner for each in draft.public.waiting):
        draft.set_host(host if host in present else (present or people)[0], None)
        return
    heir, owner = people[0] != owner, people[0]
    if heir and occupants[owner].gone_since is not None:
        occupants[owner] = replace(occupants[owner], heir=True)
    missing = draft.table.status(owner) == "stand_in" or occupants[owner].heir
    if not missing or not present:
        host = owner
    elif host not in present:
        host = present[0]
    draft.set_host(host, owner)
