"""Taking an erased player out of a drive. Their tricks stay, so that the rounds add up."""

from msgspec.structs import replace

from whist_protocol.shapes import ERASED_NAME

from . import entrants, rounds
from .state import Drive, DriveEntry


def give_up_place(drive: Drive, player: str) -> DriveEntry | None:
    entrant = drive.entrant_of(player)
    return entrants.go_home(drive, entrant, None) if entrant and drive.phase != "finished" else None


def end_if_stuck(drive: Drive, player: str) -> DriveEntry | None:
    """Only its organiser could begin it, end its pause, or type the hall's results."""
    needs_organiser = drive.phase == "gathering" or drive.paused
    needs_organiser |= any(entrant.hall for entrant in drive.still_in())
    return rounds.end(drive) if player == drive.organiser and needs_organiser else None


def forget(drive: Drive, player: str) -> DriveEntry | None:
    own = [entrant for entrant in drive.entrants.values() if entrant.player == player]
    organises = player == drive.organiser
    entry = DriveEntry(
        entrants=[replace(entrant, name=ERASED_NAME, player="") for entrant in own],
        organiser=("", ERASED_NAME) if organises else None,
        erased=[*(entrant.id for entrant in own), *[None] * organises],
    )
    return entry if entry.erased else None
