"""A drive's rounds: beginning, results, the next round, and the end."""

from collections.abc import Callable

from msgspec.structs import replace

from whist_protocol.cards import SEATS, other_side
from whist_protocol.tournaments import Chairs, Correction, DriveTable

from ..refusal import Refusal, not_allowed
from . import movement
from .entrants import new_bots, require_unfinished
from .ring import Ring
from .state import Drive, DriveEntry, Entrant, Result, Round

_MOST_CORRECTIONS = 2000


def begin(drive: Drive, new_code: Callable[[], str]) -> DriveEntry:
    if drive.phase != "gathering":
        raise not_allowed("already_started", "This drive has already begun.")
    people = drive.still_in()
    hall, online = [e for e in people if e.hall], [e for e in people if not e.hall]
    if not online and len(hall) < 4:
        raise not_allowed("too_few", "A drive needs four in the hall, or somebody online.")
    bots = new_bots(drive, -len(online) % 4)
    entry = _round(1, Ring(hall, []), Ring(online + bots, []), new_code)
    return replace(entry, phase="playing")


def next_round(drive: Drive, new_code: Callable[[], str]) -> DriveEntry:
    """Moves each room by the results as they now stand."""
    last, conditions = drive.rounds[-1], drive.conditions
    ways = {entrant.id: entrant.way for entrant in drive.entrants.values()}

    def ring(*, hall: bool) -> Ring:
        tables = [table for table in last.tables if (table.table is None) == hall]
        moving = [movement.winners(table.tricks) for table in tables]
        if conditions.movers == "losers":
            moving = [other_side(side) for side in moving]
        chairs = [table.seats for table in tables]
        moved = movement.move(chairs, moving, ways, keep_partners=conditions.keep_partners)
        return Ring([e for e in drive.entrants.values() if e.hall == hall], moved)

    hall = ring(hall=True)
    hall.take_turns(_turns_out(drive), keep_partners=conditions.keep_partners)
    return _round(last.number + 1, hall, ring(hall=False), new_code)


def online_results(drive: Drive, results: list[Result], now: float) -> DriveEntry | None:
    """Takes those that are news, so that a repeat changes nothing."""
    if drive.phase != "playing":
        return None
    current = drive.rounds[-1]
    news = [
        result
        for result in results
        if result.round == current.number
        and len(result.tricks) > len(current.tables[result.number - 1].tricks)
    ]
    return _with_results(drive, news, now) if news else None


def hall_result(drive: Drive, result: Result, now: float) -> DriveEntry | None:
    tables = drive.rounds[result.round - 1].tables if result.round <= len(drive.rounds) else []
    if result.number > len(tables):
        message = f"Round {result.round} has no table {result.number}."
        raise not_allowed("no_such_table", message)
    table = tables[result.number - 1]
    if table.table:
        raise not_allowed("online_table", "An online table counts its own tricks.")
    if len(result.tricks) != drive.conditions.deals:
        message = f"Give one number for each of the round's deals: {drive.conditions.deals}."
        raise Refusal("bad_message", message)
    if not table.tricks:
        return _with_results(drive, [result], now)
    if table.tricks == result.tricks:
        return None
    if len(drive.corrections) >= _MOST_CORRECTIONS:
        raise not_allowed("too_many_changes", "This drive can take no more corrections.")
    names = drive.names_at(table.seats)
    change = Correction(result.round, result.number, table.tricks, result.tricks, names, int(now))
    return DriveEntry(results=[result], correction=change)


def wait_left(drive: Drive, now: float, wait: float) -> float | None:
    """Seconds until the next round begins whoever is ready; None while nothing would begin it."""
    if drive.phase != "playing" or drive.paused or not drive.is_complete(drive.rounds[-1]):
        return None
    return max(0.0, drive.waiting_since + wait - now)


def pause(drive: Drive, now: float, *, paused: bool) -> DriveEntry | None:
    require_unfinished(drive)
    return None if paused == drive.paused else DriveEntry(paused=paused, waiting_since=now)


def end(drive: Drive) -> DriveEntry | None:
    if drive.phase == "finished":
        return None
    void = bool(drive.rounds) and not drive.is_complete(drive.rounds[-1])
    return DriveEntry(phase="finished", paused=False, void=void)


def _with_results(drive: Drive, results: list[Result], now: float) -> DriveEntry:
    after = drive.copy()
    after.apply(DriveEntry(results=results))
    if not after.is_complete(after.rounds[-1]):
        return DriveEntry(results=results)
    if len(drive.rounds) < drive.conditions.rounds:
        return DriveEntry(results=results, waiting_since=now)
    return DriveEntry(results=results, phase="finished", paused=False)


def _round(number: int, hall: Ring, online: Ring, new_code: Callable[[], str]) -> DriveEntry:
    places: list[tuple[str | None, Chairs]] = [(None, chairs) for chairs in hall.tables]
    places += [(new_code(), chairs) for chairs in online.tables]
    tables = [DriveTable(n, code, chairs, []) for n, (code, chairs) in enumerate(places, 1)]
    entrants: list[Entrant] = hall.turned() + online.turned()
    return DriveEntry(entrants=entrants, round=Round(number, tables, hall.waiting))


def _turns_out(drive: Drive) -> dict[str, tuple[int, int]]:
    """How often each in the hall has sat out, and when last. A latecomer starts level."""
    turns: dict[str, tuple[int, int]] = {}
    for round_ in drive.rounds:
        here = [table.seats[seat] for table in round_.tables if not table.table for seat in SEATS]
        fewest = min((turns[who][0] for who in here if who in turns), default=0)
        turns = {who: turns.get(who, (fewest, 0)) for who in here + round_.sitting_out}
        turns |= {who: (turns[who][0] + 1, round_.number) for who in round_.sitting_out}
    return turns
