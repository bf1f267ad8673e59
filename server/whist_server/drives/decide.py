"""Every command that a follower can give a drive, and who may give it."""

from collections.abc import Callable
from typing import assert_never

from msgspec.structs import asdict, replace

from whist_protocol import tournament_commands as t
from whist_protocol.commands import Say
from whist_protocol.tournaments import Conditions, DriveRemark

from ..refusal import Refusal, not_allowed
from ..tournaments.rules import TRUMPS
from . import entrants, rounds
from .state import Drive, DriveEntry, Entrant, Result

OwnCommand = t.ChoosePartner | t.ChooseWay | t.RenameEntrant | t.GoHome
OrganisersCommand = (
    t.AddHallPlayer
    | t.AddHallPlayers
    | t.AddTable
    | t.RemoveEntrant
    | t.ConfigureDrive
    | t.Begin
    | t.HallResult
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
    )
    return Drive(organiser, order.name, conditions)


def decide(
    drive: Drive, player: str, command: DriveCommand, now: float, new_code: Callable[[], str]
) -> DriveEntry | None:
    """The entry that the command causes, or None if it changes nothing."""
    if isinstance(command, Say):
        return _say(drive, player, command.text)
    if isinstance(command, OwnCommand):
        return _for_entrant(drive, _subject(drive, player, command.entrant), command)
    require_organiser(drive.organiser, player)
    match command:
        case t.AddHallPlayer():
            return entrants.add_to_hall(drive, [command.name])
        case t.AddHallPlayers():
            return entrants.add_to_hall(drive, command.names)
        case t.AddTable():
            return entrants.add_table(drive)
        case t.RemoveEntrant():
            return entrants.remove(drive, entrants.find(drive, command.entrant))
        case t.ConfigureDrive():
            return _configure(drive, command)
        case t.Begin():
            return rounds.begin(drive, new_code)
        case t.HallResult():
            result = Result(command.round, command.number, command.tricks)
            return rounds.hall_result(drive, result, now)
        case t.Pause():
            return rounds.pause(drive, now, paused=command.paused)
        case t.EndDrive():
            return rounds.end(drive)
        case _:
            assert_never(command)


def require_organiser(organiser: str | None, player: str) -> None:
    if player != organiser:
        raise Refusal("not_host", "Only the organiser can do that.")


def _for_entrant(drive: Drive, entrant: Entrant, command: OwnCommand) -> DriveEntry | None:
    match command:
        case t.ChoosePartner():
            return entrants.choose_partner(drive, entrant, command.partner)
        case t.ChooseWay():
            return entrants.choose_way(drive, entrant, command.way)
        case t.RenameEntrant():
            return DriveEntry(entrants=[replace(entrant, name=command.name)])
        case t.GoHome():
            return entrants.go_home(drive, entrant, command.substitute)
        case _:
            assert_never(command)


def _subject(drive: Drive, player: str, named: str | None) -> Entrant:
    own = drive.entrant_of(player)
    if named is not None and not (own and own.id == named):
        require_organiser(drive.organiser, player)
        return entrants.find(drive, named)
    if own is None or own.status == "removed":
        raise Refusal("not_seated", "You need to enter the drive to do that.")
    return own


def _say(drive: Drive, player: str, text: str) -> DriveEntry:
    organiser = player == drive.organiser
    entrant = drive.entrant_of(player) if organiser else _subject(drive, player, None)
    number = drive.talk[-1].number + 1 if drive.talk else 1
    if entrant is None:
        return DriveEntry(remark=DriveRemark(number, None, drive.organiser_name, organiser, text))
    return DriveEntry(remark=DriveRemark(number, entrant.id, entrant.name, organiser, text))


def _configure(drive: Drive, command: t.ConfigureDrive) -> DriveEntry | None:
    entrants.require_unfinished(drive)
    old = drive.conditions
    named = {name: value for name in asdict(old) if (value := getattr(command, name)) is not None}
    new = replace(old, **named)
    if drive.rounds and (new.deals, new.trumps) != (old.deals, old.trumps):
        raise not_allowed("already_started", "Deals and trumps are fixed once a drive has begun.")
    if new.rounds < len(drive.rounds):
        raise not_allowed("already_started", f"Round {len(drive.rounds)} has already begun.")
    if new.rounds == len(drive.rounds) and drive.is_complete(drive.rounds[-1]):
        return DriveEntry(conditions=new, phase="finished", paused=False)
    return None if new == old else DriveEntry(conditions=new)
