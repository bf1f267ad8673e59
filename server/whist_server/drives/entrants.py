"""Who is in a drive: entering, choosing, going home, and the bots that fill the fours."""

from collections.abc import Sequence

from msgspec.structs import replace

from whist_protocol.tournament_commands import MOST_PLAYERS

from ..refusal import Refusal, not_allowed
from .state import Drive, DriveEntry, Entrant, Way

# Those who have gone stay on the sheet, so comings and goings need a bound of their own.
_MOST_EVER = 3 * MOST_PLAYERS
# From Around the World in Eighty Days, as at an ordinary table.
_BOT_NAMES = ("Fogg", "Aouda", "Stuart", "Ralph", "Sullivan", "Flanagan", "Fallentin", "Cromarty")


def enter(drive: Drive, player: str, name: str, *, again: bool) -> DriveEntry | None:
    known = drive.entrant_of(player)
    if known and known.status == "removed" and not again:
        raise not_allowed("removed", "The organiser has taken you out of this drive.")
    if known and (known.status == "in" or not (again or drive.phase == "gathering")):
        return None
    _require_room(drive, 1)
    entrant = replace(known, status="in", heir=None) if known else None
    entrant = entrant or Entrant(_new_id(drive), name, player)
    if drive.phase == "gathering":
        return DriveEntry(entrants=[entrant])
    bots = _free_bots(drive)
    if not bots:
        raise Refusal("table_full", "This drive has begun, and has no place left.")
    # The newest bot is the likeliest to stand for somebody who has gone home.
    bot = next((bot for bot in bots if known and bot.id == known.heir), bots[-1])
    return DriveEntry(entrants=[entrant, replace(bot, status="gone", heir=entrant.id)])


def free_places(drive: Drive) -> int:
    room = MOST_PLAYERS - people(drive)
    return room if drive.phase == "gathering" else min(room, len(_free_bots(drive)))


def people(drive: Drive) -> int:
    return sum(not entrant.bot for entrant in drive.still_in())


def add_to_hall(drive: Drive, names: Sequence[str]) -> DriveEntry:
    _require_next_round(drive)
    _require_room(drive, len(names))
    added = [Entrant(_new_id(drive, n), name, hall=True) for n, name in enumerate(names)]
    return DriveEntry(entrants=added)


def add_table(drive: Drive) -> DriveEntry | None:
    """Nothing is needed while there is a place, so a double tap adds one table."""
    _require_next_round(drive)
    _require_room(drive, 1)
    return None if free_places(drive) else DriveEntry(entrants=new_bots(drive, 4))


def choose_partner(drive: Drive, entrant: Entrant, partner: str | None) -> DriveEntry:
    _require_gathering(drive)
    other = find(drive, partner) if partner else None
    if other and (other is entrant or other.hall != entrant.hall or other.status != "in"):
        raise not_allowed("bad_partner", "A partner is somebody else, in the same room.")
    return DriveEntry(entrants=[replace(entrant, partner=partner)])


def choose_way(drive: Drive, entrant: Entrant, way: Way | None) -> DriveEntry:
    _require_gathering(drive)
    return DriveEntry(entrants=[replace(entrant, way=way)])


def go_home(drive: Drive, entrant: Entrant, substitute: str | None) -> DriveEntry | None:
    require_unfinished(drive)
    if substitute and not entrant.hall:
        raise not_allowed("online_table", "Online, a substitute comes by the drive's link.")
    if entrant.status != "in":
        return None
    if substitute:
        return _substitute(drive, entrant, substitute)
    return _take_out(drive, replace(entrant, status="gone"))


def remove(drive: Drive, entrant: Entrant) -> DriveEntry:
    removed = replace(entrant, status="removed")
    return _take_out(drive, removed) if entrant.status == "in" else DriveEntry(entrants=[removed])


def find(drive: Drive, entrant: str) -> Entrant:
    found = drive.entrants.get(entrant)
    if found is None or found.bot:
        raise not_allowed("no_such_player", "There is no such person in this drive.")
    return found


def new_bots(drive: Drive, count: int) -> list[Entrant]:
    before = sum(entrant.bot for entrant in drive.entrants.values())
    return [Entrant(_new_id(drive, n), _bot_name(before + n)) for n in range(count)]


def require_unfinished(drive: Drive) -> None:
    if drive.phase == "finished":
        raise not_allowed("drive_over", "This drive is over.")


def _take_out(drive: Drive, entrant: Entrant) -> DriveEntry:
    if entrant.hall or drive.phase != "playing":
        return DriveEntry(entrants=[entrant])
    (bot,) = new_bots(drive, 1)
    return DriveEntry(entrants=[replace(entrant, heir=bot.id), bot])


def _substitute(drive: Drive, entrant: Entrant, name: str) -> DriveEntry:
    """They play this round's cards too, unless its result is in."""
    _require_room(drive, 0)
    heir = Entrant(_new_id(drive), name, hall=True, way=entrant.way)
    entry = DriveEntry(entrants=[replace(entrant, status="gone", heir=heir.id), heir])
    place = drive.rounds[-1].place_of(entrant.id) if drive.rounds else None
    if place is None or place[0].tricks:
        return entry
    (table, seat), tables = place, list(drive.rounds[-1].tables)
    seats = table.seats.copy()
    seats[seat] = heir.id
    tables[table.number - 1] = replace(table, seats=seats)
    return replace(entry, round=replace(drive.rounds[-1], tables=tables))


def _free_bots(drive: Drive) -> list[Entrant]:
    if drive.phase == "finished" or len(drive.rounds) >= drive.conditions.rounds:
        return []
    return [entrant for entrant in drive.still_in() if entrant.bot]


def _new_id(drive: Drive, earlier: int = 0) -> str:
    return f"p{len(drive.entrants) + earlier + 1}"


def _bot_name(index: int) -> str:
    lap, place = divmod(index, len(_BOT_NAMES))
    return f"{_BOT_NAMES[place]} {lap + 1}" if lap else _BOT_NAMES[place]


def _require_room(drive: Drive, more: int) -> None:
    if people(drive) + more > MOST_PLAYERS:
        message = f"A drive holds {MOST_PLAYERS} players, and this one has {people(drive)}."
        raise Refusal("table_full", message, "drive_full")
    if len(drive.entrants) + more > _MOST_EVER:
        raise not_allowed("too_many_changes", "Too many have come and gone in this drive.")


def _require_gathering(drive: Drive) -> None:
    if drive.phase != "gathering":
        raise not_allowed("already_started", "This drive has already begun.")


def _require_next_round(drive: Drive) -> None:
    require_unfinished(drive)
    if len(drive.rounds) >= drive.conditions.rounds:
        raise not_allowed("last_round", "The last round has begun.")
