"""A tournament's table. It has no host: its director says who sits where."""

from collections.abc import Callable, Mapping, Sequence
from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from whist_protocol import commands as c
from whist_protocol.cards import SEATS, Seat, Trump
from whist_protocol.shapes import Bot, Human, Layout, Rules

from ..state import Occupant, Table
from . import people
from .draft import BOT_NAMES, Draft
from .seating import new_table


class Assignee(Struct, frozen=True):
    """Whom a tournament wants in a seat."""

    name: str
    player: str | None = None
    """None for a bot."""


class Plan(Struct, frozen=True):
    """What a tournament wants of one table."""

    tournament: str
    format: str
    assignees: Mapping[Seat, Assignee]
    pace: str
    trumps: Sequence[str]
    """One for each deal."""
    layouts: Sequence[Layout] = ()
    """Without them the table shuffles for itself."""


def alone_with_bots(south: Assignee) -> dict[Seat, Assignee]:
    return {seat: Assignee(BOT_NAMES[seat]) for seat in SEATS} | {"S": south}


def blank(plan: Plan) -> Table:
    """The table before its first entry."""
    rules = Rules("tricks", len(plan.trumps), cast("tuple[Trump, ...]", tuple(plan.trumps)))
    table = new_table(c.Create(name="", rules=rules, deals=list(plan.layouts)))
    table.tournament = plan.tournament
    table.public.settings = replace(
        table.public.settings, pace=plan.pace, tournament=plan.format, watchers=not plan.layouts
    )
    for seat in SEATS:
        table.public.seats[seat] = Bot(plan.assignees[seat].name, "normal")
    return table


def agrees(table: Table, plan: Plan) -> bool:
    seated = all(_assignee(table, seat) == plan.assignees[seat] for seat in SEATS)
    return seated and table.public.settings.pace == _pace(plan)


def follow_plan(draft: Draft, plan: Plan, person_of: Callable[[str], str]) -> None:
    """Changes whatever differs from the plan, and deals if nothing has been dealt."""
    for seat, wanted in plan.assignees.items():
        found = _assignee(draft.table, seat)
        if found == wanted:
            continue
        if wanted.player is None:
            reason = "removed" if draft.occupants.pop(seat, None) else "level"
            draft.put(seat, Bot(wanted.name, "normal"), reason)
        elif wanted.player == found.player:
            people.rename(draft, draft.occupants[seat].person, wanted.name)
        else:
            draft.occupants[seat] = Occupant(person_of(wanted.player), wanted.player)
            people.hand_over(draft, seat, Human(wanted.name, "present"), "joined")
    draft.set_settings(pace=_pace(plan))
    if draft.public.phase == "waiting":
        draft.deal()


def holding_up(table: Table, out_of_patience: Callable[[Seat], bool]) -> list[Seat]:
    """After the last deal nobody is, since the next round comes by itself."""
    return [] if table.played_out else list(filter(out_of_patience, table.awaited))


def is_ready(table: Table) -> bool:
    return table.played_out and not table.awaited


def tricks_taken(table: Table) -> list[int]:
    """North-South's, in each finished deal."""
    return [line.tricks["NS"] for line in table.public.sheet]


def _assignee(table: Table, seat: Seat) -> Assignee:
    occupant = table.occupants.get(seat)
    return Assignee(table.public.seats[seat].name, occupant.player if occupant else None)


def _pace(plan: Plan) -> str:
    """Bots have nobody to pause for at a table of their own."""
    return plan.pace if any(each.player for each in plan.assignees.values()) else "instant"
