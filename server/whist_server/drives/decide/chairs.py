"""What changes a round after it is seated: somebody goes home, or two entries prove to be one."""

from msgspec.structs import replace

from whist_protocol import tournament_commands as t
from whist_protocol.cards import SEATS
from whist_protocol.tournaments import Chairs

from ...refusal import not_allowed
from ..name_list.reading import plain
from ..state import Drive, DriveEntry, Entrant, Round
from . import entrants


def go_home(drive: Drive, leaver: Entrant, command: t.GoHome) -> DriveEntry | None:
    """One who is out already may still have a chair in this round, to be given up."""
    entrants.require_unfinished(drive)
    if (command.substitute or command.taker) and not leaver.hall:
        raise not_allowed("online_table", "Online, a substitute comes by the drive's link.")
    to_play = leaver.hall and _is_to_play(drive, leaver)
    if leaver.status != "in" and not to_play:
        return None
    gone, *bot = entrants.take_out(drive, leaver, "gone") if leaver.status == "in" else [leaver]
    taker = _taker(drive, leaver, command)
    if to_play and command.at_once and not taker:
        taker = next(iter(_without_a_chair(drive)), None)
        if not taker:
            return _break_up_table(drive, gone)
    if taker:
        return _hand_over(drive, gone, taker)
    return DriveEntry(entrants=[gone, *bot], round=_not_sitting_out(drive, leaver))


def merge(drive: Drive, dropped: Entrant, kept: Entrant) -> DriveEntry | None:
    """The scores stay where they are: the standings count both entries as `kept`."""
    dropped, kept = drive.person(dropped), drive.person(kept)
    if dropped is kept:
        return None
    if kept.status == "gone" and dropped.status == "in":
        dropped, kept = kept, dropped
    if "removed" in (dropped.status, kept.status) or "" in (dropped.player, kept.player):
        raise not_allowed("no_such_player", "One of those two is no longer in this drive.")
    if kept.status == "asking":
        kept = replace(kept, name=dropped.name)
    if kept.status == "asking" and dropped.status == "in" and not dropped.hall:
        merged = replace(dropped, status="merged", same_as=kept.id)
        return _hand_over(drive, merged, replace(kept, status="in", same_as=None))
    out, *others = entrants.take_out(drive, dropped, "merged")
    if kept.status == "asking":
        if drive.conditions.paper_cards:
            raise entrants.only_in_the_hall()
        entrants.require_room(drive, dropped.status != "in")
        others += entrants.put_in(drive, kept)
    card = drive.paper.get(dropped.id)
    has_own = kept.id in drive.paper and drive.paper[kept.id].totals
    return DriveEntry(
        entrants=[replace(out, same_as=kept.id), *others],
        paper=replace(card, entrant=kept.id) if card and not has_own else None,
    )


def _is_to_play(drive: Drive, entrant: Entrant) -> bool:
    """They have a chair at a table that has no result yet."""
    place = drive.rounds[-1].place_of(entrant.id) if drive.rounds else None
    return place is not None and not drive.has_result(place[0])


def _without_a_chair(drive: Drive) -> list[Entrant]:
    tables = drive.rounds[-1].in_play if drive.rounds else []
    seated = {drive.person(drive.entrants[t.seats[seat]]).id for t in tables for seat in SEATS}
    return [entrant for entrant in drive.still_in() if entrant.hall and entrant.id not in seated]


def _taker(drive: Drive, leaver: Entrant, command: t.GoHome) -> Entrant | None:
    """A typed name that is in the hall already is that person, and not a second of the name."""
    if command.taker:
        named = [entrants.find(drive, command.taker)]
    elif command.substitute:
        name = plain(command.substitute)
        named = [e for e in drive.still_in() if e.hall and plain(e.name) == name]
        if not named:
            entrants.require_room(drive, leaver.status != "in")
            return Entrant(entrants.new_id(drive), command.substitute, hall=True)
    else:
        return None
    free = _without_a_chair(drive)
    taker = next((each for each in named if each in free and each is not leaver), None)
    if taker is None:
        message = f"{named[0].name} is not free to take a chair in the hall."
        raise not_allowed("has_a_chair", message)
    return taker


def _hand_over(drive: Drive, leaver: Entrant, taker: Entrant) -> DriveEntry:
    """The taker plays this round's cards too, unless its result is in."""
    leaver = replace(leaver, heir=taker.id)
    if not _is_to_play(drive, leaver):
        taker = taker if taker.id in drive.entrants else replace(taker, way=leaver.way)
        return DriveEntry(entrants=[leaver, taker], round=_not_sitting_out(drive, leaver))
    # They change places and ways, since the taker may have a seat at an idle table.
    round_, other = drive.rounds[-1], {leaver.id: taker.id, taker.id: leaver.id}

    def swapped(seats: Chairs) -> Chairs:
        north, east, south, west = (other.get(seats[seat], seats[seat]) for seat in SEATS)
        return Chairs(N=north, E=east, S=south, W=west)

    tables = [replace(table, seats=swapped(table.seats)) for table in round_.tables]
    out = [who for who in round_.sitting_out if who != taker.id]
    return DriveEntry(
        entrants=[
            replace(leaver, way=taker.way or leaver.way),
            replace(taker, way=leaver.way, card=taker.card or leaver.way),
        ],
        round=replace(round_, tables=tables, sitting_out=out),
    )


def _break_up_table(drive: Drive, gone: Entrant) -> DriveEntry:
    """The other three sit out. A round with no table left is not played at all."""
    round_ = drive.rounds[-1]
    place = round_.place_of(gone.id)
    assert place is not None
    if len(round_.in_play) == 1:
        return _unseat(drive, gone)
    table = place[0]
    others = [table.seats[seat] for seat in SEATS if table.seats[seat] != gone.id]
    staying = [who for who in others if drive.person(drive.entrants[who]).status == "in"]
    idle, out = [*round_.idle, table.number], round_.sitting_out + staying
    return DriveEntry(entrants=[gone], round=replace(round_, idle=idle, sitting_out=out))


def _unseat(drive: Drive, gone: Entrant) -> DriveEntry:
    """The move will be made again from the round before, whose pairs need both ways once more."""
    if len(drive.rounds) == 1:
        return DriveEntry(entrants=[gone], unseat=True, phase="gathering")
    people, changed = drive.entrants | {gone.id: gone}, {gone.id: gone}
    for seats in (table.seats for table in drive.rounds[-2].tables):
        for one, other in ((seats["N"], seats["S"]), (seats["E"], seats["W"])):
            if people[one].way == people[other].way:
                changed[one] = replace(people[one], way="up")
                changed[other] = replace(people[other], way="down")
    return DriveEntry(entrants=list(changed.values()), unseat=True)


def _not_sitting_out(drive: Drive, leaver: Entrant) -> Round | None:
    """Whoever goes before a round is over gets nothing for sitting it out."""
    round_ = drive.rounds[-1] if drive.rounds else None
    if round_ is None or leaver.id not in round_.sitting_out or drive.is_complete(round_):
        return None
    return replace(round_, sitting_out=[who for who in round_.sitting_out if who != leaver.id])
