"""Every command that a follower can give a drive, and who may give it."""

from collections.abc import Callable
from functools import partial
from typing import assert_never

from msgspec.structs import asdict, replace

from whist_protocol import tournament_commands as t
from whist_protocol.commands import Say
from whist_protocol.tournaments import Conditions, DriveRemark

from ...refusal import Refusal
from ...tournaments.rules import TRUMPS
from ..state import Drive, DriveEntry, Entrant, Now, Result
from . import acts, chairs, entrants, paper, rounds

OwnCommand = t.ChoosePartner | t.ChooseWay | t.RenameEntrant | t.GoHome
OrganisersCommand = (
    t.AddHallPlayer
    | t.AddHallPlayers
    | t.AddTable
    | t.RemoveEntrant
    | t.LetBack
    | t.MergeEntrants
    | t.ConfigureDrive
    | t.Begin
    | t.HallResult
    | t.ClearResult
    | t.NextRound
    | t.CardTotal
    | t.Undo
    | t.Pause
    | t.EndDrive
)
DriveCommand = OwnCommand | OrganisersCommand | Say


def new_drive(order: t.OpenTournament, organiser: str) -> Drive:
    conditions = Conditions(
        order.rounds,
        order.deals or 1,
        list(order.trumps or TRUMPS),
        order.pace,
        order.movers,
        order.keep_partners,
        order.title,
        order.paper_cards,
        order.prizes_by_card,
    )
    return Drive(organiser, order.name, conditions)


def decide(
    drive: Drive, player: str, command: DriveCommand, now: Now, new_code: Callable[[], str]
) -> DriveEntry | None:
    """The entry that the command causes, or None if it changes nothing."""
    if isinstance(command, Say):
        return _say(drive, player, command.text)
    if isinstance(command, OwnCommand):
        entry = _for_entrant(drive, player, command)
    else:
        require_organiser(drive.organiser, player)
        entry = _for_organiser(drive, command, now, new_code)
    if entry is None:
        return None
    entry = rounds.settled(drive, entry, now)
    if player != drive.organiser or isinstance(command, t.Undo):
        return entry
    return acts.noted(drive, entry, str(command.__struct_config__.tag), now)


def _for_organiser(
    drive: Drive, command: OrganisersCommand, now: Now, new_code: Callable[[], str]
) -> DriveEntry | None:
    find = partial(entrants.find, drive)
    match command:
        case t.AddHallPlayer():
            return entrants.add_to_hall(drive, [command.name])
        case t.AddHallPlayers():
            return entrants.add_to_hall(drive, command.names)
        case t.AddTable():
            return entrants.add_table(drive)
        case t.RemoveEntrant():
            return entrants.remove(drive, find(command.entrant))
        case t.LetBack():
            return entrants.let_back(drive, find(command.entrant))
        case t.MergeEntrants():
            return chairs.merge(drive, find(command.entrant), find(command.into))
        case t.ConfigureDrive():
            return _configure(drive, command)
        case t.Begin():
            return rounds.begin(drive, new_code)
        case t.HallResult():
            result = Result(command.round, command.number, command.tricks)
            return rounds.hall_result(drive, result, now, command.replaces)
        case t.ClearResult():
            return rounds.hall_result(drive, Result(command.round, command.number, []), now)
        case t.NextRound():
            return rounds.move_now(drive, command.after, new_code)
        case t.CardTotal():
            return paper.card_total(drive, drive.person(find(command.entrant)), command)
        case t.Undo():
            return acts.undo(drive, command.act, now, new_code)
        case t.Pause():
            return rounds.pause(drive, now, paused=command.paused)
        case t.EndDrive():
            if drive.conditions.paper_cards and drive.phase == "playing" and not command.accept:
                paper.require_sum(drive)
            return rounds.end(drive, now)
        case _:
            assert_never(command)


def require_organiser(organiser: str | None, player: str) -> None:
    if player != organiser:
        raise Refusal("not_host", "Only the organiser can do that.")


def _for_entrant(drive: Drive, player: str, command: OwnCommand) -> DriveEntry | None:
    entrant = _subject(drive, player, command.entrant)
    match command:
        case t.ChoosePartner():
            return entrants.choose_partner(drive, entrant, command.partner)
        case t.ChooseWay():
            return entrants.choose_way(drive, entrant, command.way)
        case t.RenameEntrant():
            renamed = replace(entrant, name=command.name)
            return None if renamed == entrant else DriveEntry(entrants=[renamed])
        case t.GoHome():
            if entrant.hall and (command.substitute or command.taker or command.at_once):
                require_organiser(drive.organiser, player)
            return chairs.go_home(drive, entrant, command)
        case _:
            assert_never(command)


def _subject(drive: Drive, player: str, named: str | None) -> Entrant:
    own = drive.entrant_of(player)
    own = drive.person(own) if own else None
    if named is not None and not (own and own.id == named):
        require_organiser(drive.organiser, player)
        return entrants.find(drive, named)
    if own is None or own.status not in ("in", "gone"):
        raise Refusal("not_seated", "You need to enter the drive to do that.")
    return own


def _say(drive: Drive, player: str, text: str) -> DriveEntry:
    organiser = player == drive.organiser
    entrant = drive.entrant_of(player)
    if not organiser:
        _subject(drive, player, None)
    number = drive.talk[-1].number + 1 if drive.talk else 1
    if entrant is None:
        return DriveEntry(remark=DriveRemark(number, None, drive.organiser_name, organiser, text))
    entrant = drive.person(entrant)
    return DriveEntry(remark=DriveRemark(number, entrant.id, entrant.name, organiser, text))


def _configure(drive: Drive, command: t.ConfigureDrive) -> DriveEntry | None:
    old = drive.conditions
    named = {name: value for name in asdict(old) if (value := getattr(command, name)) is not None}
    new = replace(old, **named)
    if new != replace(old, title=new.title, prizes_by_card=new.prizes_by_card):
        entrants.require_unfinished(drive)
    if refusal := rounds.objection(drive, new):
        raise refusal
    return None if new == old else DriveEntry(conditions=new)
