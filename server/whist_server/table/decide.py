"""Every command that a seated player can give a table, in one place."""

from collections.abc import Callable
from random import Random
from typing import assert_never

from msgspec.structs import asdict

from whist_protocol import commands as c
from whist_protocol import events as e
from whist_protocol.cards import Seat

from . import absence, partners, playing, seating
from .draft import Draft
from .refusal import Refusal
from .state import Entry, Table

PlayerCommand = (
    c.PlayCard
    | c.Ready
    | c.Start
    | c.Say
    | c.Leave
    | c.ChangeSeat
    | c.Cut
    | c.Configure
    | c.Remove
    | c.CallStandIn
    | c.Back
)


def decide(
    table: Table,
    key: str | None,
    command: PlayerCommand,
    rng: Random,
    out_of_patience: Callable[[Seat], bool],
) -> Entry | None:
    """The entry that the command causes, or None if it changes nothing."""
    seat = require_seat(table, key)
    idle = table.occupants[seat].idle
    if type(command) is c.PlayCard and not idle:
        return playing.play(table, seat, command.card, command.turn)
    if type(command) is c.Ready and not idle and (entry := playing.ready_first(table, seat)):
        return entry

    draft = Draft(table, rng)
    if idle:
        absence.welcome_back(draft, seat)
    match command:
        case c.PlayCard():
            draft.add(playing.play(draft.table, seat, command.card, command.turn))
        case c.Ready():
            playing.ready(draft, seat)
        case c.Start():
            playing.start(draft, seat)
        case c.Say(text=text):
            draft.emit(lambda seq: e.Chat(seq, seat, text))
        case c.Leave():
            seating.leave(draft, seat)
        case c.ChangeSeat():
            partners.change_seat(draft, seat, command.mover or seat, command.seat)
        case c.Cut():
            partners.cut(draft, seat)
        case c.Configure():
            _configure(draft, seat, command)
        case c.Remove():
            seating.remove(draft, seat, command.seat)
        case c.CallStandIn():
            absence.call_stand_in(
                draft, seat, command.seat, patience_over=out_of_patience(command.seat)
            )
        case c.Back():
            pass
        case _:
            assert_never(command)
    return draft.finish()


def require_seat(table: Table, key: str | None) -> Seat:
    seat = table.seat_of(key)
    if seat is None:
        raise not_seated()
    return seat


def not_seated() -> Refusal:
    return Refusal("not_seated", "You need a seat at a table to do that.")


def _configure(draft: Draft, seat: Seat, command: c.Configure) -> None:
    current = asdict(draft.public.settings)
    named = {name: value for name in current if (value := getattr(command, name)) is not None}
    if named.keys() - {"pace"}:
        draft.require_host(seat)
    if command.locked is False and current["locked"]:
        draft.require_owner_gone(seat)
    if named.get("honours", current["honours"]) != current["honours"]:
        partners.require_break(draft, "Honours can be turned on or off only before a rubber.")
    draft.set_settings(**named)
    if command.wait_for_absent:
        absence.dismiss_stand_ins(draft)
