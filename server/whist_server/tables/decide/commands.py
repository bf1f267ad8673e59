"""Every command that a seated player can give a table, in one place."""

from functools import partial
from typing import assert_never

from msgspec.structs import asdict

from whist_protocol import commands as c
from whist_protocol import events as e
from whist_protocol.cards import Seat

from ...engine.games import game_of
from ...refusal import Refusal, not_allowed, require
from ..state import Entry, Proof, Table
from . import (
    absence,
    claiming,
    cutting_in,
    knocking,
    partners,
    people,
    permissions,
    playing,
    seating,
    strangers,
    take_back,
)
from .draft import Context, Draft
from .move import move

PlayerCommand = (
    c.PlayCard
    | c.TakeBack
    | c.AnswerTakeBack
    | c.Claim
    | c.Ready
    | c.Start
    | c.Say
    | c.Leave
    | c.ChangeSeat
    | c.Cut
    | c.Configure
    | c.Remove
    | c.LetIn
    | c.Rename
    | c.CallStandIn
    | c.Back
)
_AT_ANY_TABLE = c.PlayCard | c.Claim | c.Ready | c.Say | c.CallStandIn | c.Back


def decide(token_hash: str, command: PlayerCommand, context: Context, table: Table) -> Entry | None:
    """The entry that the command causes, or None if it changes nothing."""
    if not (found := table.proven_by(token_hash)):
        raise not_seated()
    seat, proof, occupant = found
    if seat is None:
        return move(table, context, partial(_while_waiting, occupant.person, command))
    idle = occupant.idle
    if type(command) is c.PlayCard:
        playing.require_choice(table, seat)
        if not idle:
            return playing.card_move(table, context, seat, command.card, command.turn)
    elif type(command) is c.Ready and not idle and not playing.ready_deals(table, seat):
        return playing.ready(table, seat)
    elif type(command) is c.Say and not idle:
        return Entry([e.Chat(table.public.seq + 1, seat, command.text)])
    elif not isinstance(command, _AT_ANY_TABLE):
        require(permissions.ordinary(table))
    return move(table, context, partial(_step, seat, proof, command))


def require_seat(table: Table, token_hash: str) -> Seat:
    if (found := table.proven_by(token_hash)) and found[0]:
        return found[0]
    raise not_seated()


def not_seated() -> Refusal:
    return Refusal("not_seated", "You need a seat at a table to do that.")


def _while_waiting(person: str, command: PlayerCommand, draft: Draft) -> None:
    match command:
        case c.Say():
            cutting_in.say(draft, person, command.text)
        case c.Leave():
            seating.leave(draft, person)
        case c.Rename():
            people.rename(draft, person, command.name)
        case c.Ready() | c.Back():  # it may have been sent just as they went out
            pass
        case _:
            raise not_seated()


def _step(seat: Seat, proof: Proof, command: PlayerCommand, draft: Draft) -> None:
    table, occupant = draft.table, draft.occupants[seat]
    if occupant.idle:
        absence.welcome_back(draft, occupant)
    match command:
        case c.PlayCard():
            draft.add(playing.play(table, seat, command.card, command.turn))
        case c.TakeBack():
            take_back.ask(draft, seat)
        case c.AnswerTakeBack():
            take_back.answer(draft, seat, agree=command.agree, request=command.request)
        case c.Claim():
            claiming.claim(draft, seat)
        case c.Ready():
            draft.add(playing.ready(table, seat) or Entry([]))
        case c.Start():
            require(permissions.start(table, seat))
            draft.deal()
        case c.Say(text=text):
            draft.emit(lambda seq: e.Chat(seq, seat, text))
        case c.Leave():
            seating.leave(draft, occupant.person)
        case c.ChangeSeat():
            require(permissions.change_seat(table, seat, command.mover or seat, command.seat))
            partners.swap(draft, command.mover or seat, command.seat)
        case c.Cut():
            require(permissions.cut(table, seat))
            partners.cut(draft)
        case c.Configure():
            _configure(draft, seat, command)
        case c.Remove():
            _remove(draft, seat, command)
        case c.LetIn(agree=False) if command.seat == seat and seat not in table.knocks:
            require(permissions.shut_out(table, seat, proof))
            knocking.shut_out(draft, seat)
        case c.LetIn():
            require(permissions.let_in(table, seat, command.seat))
            shared = command.seat == seat and proof.right != "lent"
            knocking.answer(draft, command.seat, agree=command.agree, shared=shared)
        case c.Rename():
            people.rename(draft, occupant.person, command.name)
        case c.CallStandIn():
            require(permissions.call_stand_in(table, seat, command.seat, draft.context))
            absence.stand_in_for(draft, command.seat)
        case c.Back():
            pass
        case _:
            assert_never(command)


def _configure(draft: Draft, seat: Seat, command: c.Configure) -> None:
    old = draft.public.settings
    named = {name: to for name in asdict(old) if (to := getattr(command, name, None)) is not None}
    for name, value in named.items():
        require(permissions.configure(draft.table, seat, name, value, draft.context))
    if "honours" in named:
        named["honours"] = game_of(old).counts_honours(command.honours)
    if old.listed and command.listed is False:  # strangers know the code
        named.setdefault("watchers", False)
    draft.set_settings(**named)
    if command.wait_for_absent:
        absence.dismiss_stand_ins(draft)


def _remove(draft: Draft, seat: Seat, command: c.Remove) -> None:
    table, person = draft.table, command.person
    if person in table.waiting:
        require(permissions.remove_waiter(table, seat, draft.waiter(person)))
        gone = table.waiting[person]
    else:
        target = command.seat if person is None else table.seat_of(person)
        if target is None and seat == draft.public.host:
            raise not_allowed("not_a_person", "That person has no seat here any more.")
        require(permissions.remove(table, seat, target or command.seat))
        gone = table.occupants[target or command.seat]
    strangers.bar(draft, gone)
    seating.leave(draft, gone.person, "removed")
