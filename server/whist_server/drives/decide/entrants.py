"""Who is in a drive: entering, choosing, being taken out and put back, and the bots."""

from collections.abc import Sequence

from msgspec.structs import replace

from whist_protocol.tournament_commands import MOST_PLAYERS

from ...refusal import Refusal, not_allowed
from ..state import Drive, DriveEntry, Entrant, Status, Way

# Those who have gone stay on the sheet, so comings and goings need a bound of their own.
_MOST_EVER = 3 * MOST_PLAYERS
# From Around the World in Eighty Days, as at an ordinary table.
_BOT_NAMES = ("Fogg", "Aouda", "Stuart", "Ralph", "Sullivan", "Flanagan", "Fallentin", "Cromarty")


def enter(
    drive: Drive, player: str, name: str, *, again: bool, same_as: str | None = None
) -> DriveEntry | None:
    own = drive.entrant_of(player)
    known = drive.person(own) if own else None
    if known and known.status == "removed":
        raise not_allowed("removed", "The organiser has taken you out of this drive.")
    if known and (known.status == "in" or known is not own):
        return None
    if same_as and (known is None or known.status == "asking"):
        return _ask_for(drive, known or Entrant(new_id(drive), name, player), same_as)
    if known and not (again or (known.status == "gone" and drive.phase == "gathering")):
        return None
    if drive.conditions.paper_cards:
        raise only_in_the_hall()
    require_room(drive, 1)
    if drive.phase != "gathering" and not _free_bots(drive):
        raise Refusal("table_full", "This drive has begun, and has no place left.")
    return DriveEntry(entrants=put_in(drive, known or Entrant(new_id(drive), name, player)))


def _ask_for(drive: Drive, asker: Entrant, entrant: str) -> DriveEntry | None:
    """Nobody gets an entry by saying that it is theirs: the organiser must merge the two."""
    wanted = drive.person(find(drive, entrant))
    if wanted.status not in ("in", "gone"):
        raise _no_such_player()
    require_room(drive, 0)
    asking = replace(asker, status="asking", same_as=wanted.id)
    return None if asking == asker else DriveEntry(entrants=[asking])


def free_places(drive: Drive) -> int:
    room = 0 if drive.conditions.paper_cards else MOST_PLAYERS - people(drive)
    return room if drive.phase == "gathering" else min(room, len(_free_bots(drive)))


def people(drive: Drive) -> int:
    return sum(not entrant.bot for entrant in drive.still_in())


def add_to_hall(drive: Drive, names: Sequence[str]) -> DriveEntry:
    _require_next_round(drive)
    require_room(drive, len(names))
    added = [Entrant(new_id(drive, n), name, hall=True) for n, name in enumerate(names)]
    return DriveEntry(entrants=added)


def add_table(drive: Drive) -> DriveEntry | None:
    """Nothing is needed while there is a place, so a double tap adds one table."""
    _require_next_round(drive)
    require_room(drive, 1)
    if drive.conditions.paper_cards:
        raise only_in_the_hall()
    return None if free_places(drive) else DriveEntry(entrants=new_bots(drive, 4))


def choose_partner(drive: Drive, entrant: Entrant, partner: str | None) -> DriveEntry:
    _require_gathering(drive)
    other = find(drive, partner) if partner else None
    if other and (other is entrant or other.hall != entrant.hall or other.status != "in"):
        raise not_allowed("bad_partner", "A partner is somebody else, in the same room.")
    return DriveEntry(entrants=[replace(entrant, partner=partner)])


def choose_way(drive: Drive, entrant: Entrant, way: Way | None) -> DriveEntry:
    if not drive.conditions.paper_cards:
        _require_gathering(drive)
    return DriveEntry(entrants=[replace(entrant, way=way, card=None)])


def remove(drive: Drive, entrant: Entrant) -> DriveEntry | None:
    if entrant.status == "removed":
        return None
    return DriveEntry(entrants=take_out(drive, entrant, "removed"))


def let_back(drive: Drive, entrant: Entrant) -> DriveEntry | None:
    if entrant.status == "in":
        return None
    if drive.conditions.paper_cards and not entrant.hall:
        raise only_in_the_hall()
    if entrant.player == "":
        raise _no_such_player()
    require_room(drive, 1)
    return DriveEntry(entrants=put_in(drive, entrant))


def put_in(drive: Drive, entrant: Entrant) -> list[Entrant]:
    """Online the fours must stay whole, so a bot makes way or three more come."""
    back = replace(entrant, status="in", heir=None, same_as=None)
    if entrant.hall or not (drive.rounds or drive.void):
        return [back]
    bots = [each for each in drive.still_in() if each.bot]
    if not bots:
        return [back, *new_bots(drive, 3)]
    # The newest bot is the likeliest to stand for somebody who has gone home.
    bot = next((bot for bot in bots if bot.id == entrant.heir), bots[-1])
    return [back, replace(bot, status="gone", heir=back.id)]


def take_out(drive: Drive, entrant: Entrant, status: Status) -> list[Entrant]:
    """Online a bot takes the place."""
    out = replace(entrant, status=status, same_as=None)
    if entrant.status != "in" or entrant.hall or not (drive.rounds or drive.void):
        return [out]
    (bot,) = new_bots(drive, 1)
    return [replace(out, heir=bot.id), bot]


def find(drive: Drive, entrant: str) -> Entrant:
    found = drive.entrants.get(entrant)
    if found is None or found.bot or found.status == "cancelled":
        raise _no_such_player()
    return found


def new_bots(drive: Drive, count: int) -> list[Entrant]:
    before = sum(entrant.bot for entrant in drive.entrants.values())
    return [Entrant(new_id(drive, n), _bot_name(before + n)) for n in range(count)]


def require_unfinished(drive: Drive) -> None:
    if drive.phase == "finished":
        raise not_allowed("drive_over", "This drive is over.")


def only_in_the_hall() -> Refusal:
    return not_allowed("paper_cards", "A drive on paper cards is played only in the hall.")


def _no_such_player() -> Refusal:
    return not_allowed("no_such_player", "There is no such person in this drive.")


def _free_bots(drive: Drive) -> list[Entrant]:
    if drive.phase == "finished" or len(drive.rounds) >= drive.conditions.rounds:
        return []
    return [entrant for entrant in drive.still_in() if entrant.bot]


def new_id(drive: Drive, earlier: int = 0) -> str:
    return f"p{len(drive.entrants) + earlier + 1}"


def _bot_name(index: int) -> str:
    lap, place = divmod(index, len(_BOT_NAMES))
    return f"{_BOT_NAMES[place]} {lap + 1}" if lap else _BOT_NAMES[place]


def require_room(drive: Drive, more: int) -> None:
    if people(drive) + more > MOST_PLAYERS:
        message = f"A drive holds {MOST_PLAYERS} players, and this one has {people(drive)}."
        raise Refusal("table_full", message, "drive_full")
    if len(drive.entrants) + max(more, 1) > _MOST_EVER:
        raise not_allowed("too_many_changes", "Too many have come and gone in this drive.")


def require_fit(drive: Drive) -> None:
    """For a drive as an undoing would leave it."""
    require_room(drive, 0)
    if drive.conditions.paper_cards and not all(entrant.hall for entrant in drive.still_in()):
        raise only_in_the_hall()


def _require_gathering(drive: Drive) -> None:
    if drive.phase != "gathering":
        raise not_allowed("already_started", "This drive has already begun.")


def _require_next_round(drive: Drive) -> None:
    require_unfinished(drive)
    if len(drive.rounds) >= drive.conditions.rounds:
        raise not_allowed("last_round", "The last round has begun.")
