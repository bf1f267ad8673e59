"""Taking an erased player out of a drive. Their tricks stay, so that the rounds add up."""

from collections.abc import Collection

from msgspec.structs import replace

from whist_protocol.shapes import ERASED_NAME
from whist_protocol.tournament_commands import GoHome

from ..state import Drive, DriveEntry, Now
from . import chairs, rounds


def give_up_place(drive: Drive, player: str, now: Now) -> DriveEntry | None:
    entrant = drive.entrant_of(player)
    if entrant and entrant.status == "asking":
        return DriveEntry(entrants=[replace(entrant, status="cancelled", same_as=None)])
    if entrant is None or drive.phase == "finished":
        return None
    entry = chairs.go_home(drive, entrant, GoHome())
    return entry and rounds.settled(drive, entry, now)


def end_if_stuck(drive: Drive, player: str, now: Now) -> DriveEntry | None:
    """Only its organiser could begin it, end its pause, or type the hall's results."""
    needs_organiser = drive.phase == "gathering" or drive.paused or bool(drive.missing)
    needs_organiser |= any(entrant.hall for entrant in drive.still_in())
    return rounds.end(drive, now) if player == drive.organiser and needs_organiser else None


def tables_sat_at(drive: Drive, player: str) -> list[str]:
    """The stored ones. Merging can take somebody's id out of a chair in which they have sat."""
    if (own := drive.entrant_of(player)) is None:
        return []
    ids = {own.id} | _heirs_and_namesakes(drive, own.id)
    tables = [table for round_ in drive.uncleared() for table in round_.tables]
    return [each.table for each in tables if each.table and ids & set(each.seats.values())]


def forget(drive: Drive, player: str) -> DriveEntry | None:
    """A hall entry into which theirs was merged is theirs too, and loses its name."""
    own = [entrant for entrant in drive.entrants.values() if entrant.player == player]
    people = {drive.person(entrant).id for entrant in own}
    in_hall = [e for e in drive.entrants.values() if e.hall and drive.person(e).id in people]
    organises = player == drive.organiser
    entry = DriveEntry(
        entrants=[replace(entrant, name=ERASED_NAME, player="") for entrant in own]
        + [replace(entrant, name=ERASED_NAME) for entrant in in_hall],
        organiser=("", ERASED_NAME) if organises else None,
        erased=[*sorted(people | {each.id for each in own + in_hall}), *[None] * organises],
    )
    return entry if entry.erased else None


def forget_members(drive: Drive, members: Collection[str]) -> DriveEntry | None:
    """For those who were entered in the hall from their club's list."""
    own = [drive.entrants[entrant] for entrant, who in drive.members.items() if who in members]
    entrants = [replace(each, name=ERASED_NAME) for each in own if each.name != ERASED_NAME]
    return DriveEntry(entrants=entrants, erased=[each.id for each in own]) if entrants else None


def _heirs_and_namesakes(drive: Drive, entrant: str) -> set[str]:
    own = drive.entrants[entrant]
    before = {each.id for each in drive.entrants.values() if entrant in (each.heir, each.same_as)}
    return before | set(filter(None, [own.heir, own.same_as]))
