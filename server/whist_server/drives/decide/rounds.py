"""A drive's rounds: beginning, results, the next round, and the end."""

from collections.abc import Callable

from msgspec.structs import replace

from whist_protocol.cards import SEATS, other_side
from whist_protocol.tournaments import Chairs, Conditions, Correction, DriveTable, TournamentPhase

from ...refusal import Refusal, not_allowed
from ..state import Drive, DriveEntry, Entrant, Now, Result, Round
from . import movement
from .entrants import new_bots, only_in_the_hall, require_unfinished
from .ring import Ring

_MOST_CORRECTIONS = 2000


def begin(drive: Drive, new_code: Callable[[], str]) -> DriveEntry:
    if drive.phase != "gathering":
        raise not_allowed("already_started", "This drive has already begun.")
    people = drive.still_in()
    hall, online = [e for e in people if e.hall], [e for e in people if not e.hall]
    _require_a_table(drive)
    if drive.conditions.paper_cards:
        return DriveEntry(phase="playing")
    bots = new_bots(drive, -len(online) % 4)
    entry = _round(1, Ring(hall, []), Ring(online + bots, []), new_code)
    return replace(entry, phase="playing")


def next_round(drive: Drive, new_code: Callable[[], str]) -> DriveEntry:
    """Moves each room by the results as they now stand."""
    last, conditions = drive.rounds[-1], drive.conditions
    ways = {entrant.id: entrant.way for entrant in drive.entrants.values()}

    def ring(*, hall: bool) -> Ring:
        tables = [table for table in last.tables if (table.table is None) == hall]
        moving = [movement.winners(table.tricks or [0]) for table in tables]
        if conditions.movers == "losers":
            moving = [other_side(side) for side in moving]
        chairs = [table.seats for table in tables]
        moved = movement.move(chairs, moving, ways, keep_partners=conditions.keep_partners)
        return Ring([e for e in drive.entrants.values() if e.hall == hall], moved)

    hall = ring(hall=True)
    hall.take_turns(_turns_out(drive), keep_partners=conditions.keep_partners)
    return _round(last.number + 1, hall, ring(hall=False), new_code)


def online_results(drive: Drive, results: list[Result], now: Now) -> DriveEntry | None:
    """Takes those that are news, so that a repeat changes nothing."""
    if drive.phase != "playing" or not drive.rounds:
        return None
    current = drive.rounds[-1]
    news = [
        result
        for result in results
        if result.round == current.number
        and len(result.tricks) > len(current.tables[result.number - 1].tricks)
    ]
    return settled(drive, DriveEntry(results=news), now) if news else None


def hall_result(
    drive: Drive, result: Result, now: Now, replaces: list[int] | None = None
) -> DriveEntry | None:
    """With no tricks, it clears the table's result."""
    tables = drive.rounds[result.round - 1].in_play if result.round <= len(drive.rounds) else []
    table = next((table for table in tables if table.number == result.number), None)
    if table is None:
        message = f"Round {result.round} has no table {result.number}."
        raise not_allowed("no_such_table", message)
    if table.table:
        raise not_allowed("online_table", "An online table counts its own tricks.")
    if len(result.tricks) not in (0, drive.conditions.deals):
        message = f"Give one number for each of the round's deals: {drive.conditions.deals}."
        raise Refusal("bad_message", message)
    if table.tricks == result.tricks:
        return None
    if replaces not in (None, table.tricks):
        raise not_allowed("changed_since", "That table's result has been changed meanwhile.")
    if not table.tricks:
        return DriveEntry(results=[result])
    if len(drive.corrections) >= _MOST_CORRECTIONS:
        raise not_allowed("too_many_changes", "This drive can take no more corrections.")
    names = drive.names_at(table.seats)
    change = Correction(result.round, result.number, table.tricks, result.tricks, names, now.date)
    return DriveEntry(results=[result], correction=change)


def move_now(drive: Drive, after: int, new_code: Callable[[], str]) -> DriveEntry | None:
    if after < len(drive.rounds):
        return None
    require_unfinished(drive)
    if after > len(drive.rounds) or not drive.is_complete(drive.rounds[-1]):
        raise not_allowed("round_in_play", f"Round {after} has not got all its results.")
    if after >= drive.conditions.rounds:
        raise not_allowed("last_round", "That was the last round.")
    _require_a_table(drive)
    return replace(next_round(drive, new_code), paused=False)


def wait_left(drive: Drive, now: float, wait: float) -> float | None:
    """Seconds until the next round begins whoever is ready; None while nothing would begin it."""
    if drive.paused or not _can_move(drive):
        return None
    return min(wait, max(0.0, drive.waiting_since + wait - now))


def hall_needs_the_wait(drive: Drive) -> bool:
    """People with real cards can't say that they are ready, and must see the results first."""
    in_hall = any(table.table is None for table in drive.rounds[-1].tables)
    return in_hall and drive.conditions.pace != "instant"


def has_too_few(drive: Drive) -> bool:
    """Bots alone are no reason to play a round."""
    people = [entrant for entrant in drive.still_in() if not entrant.bot]
    return len(people) < 4 and all(entrant.hall for entrant in people)


def objection(drive: Drive, new: Conditions) -> Refusal | None:
    """Why the drive can't be played on these conditions from now on."""
    old = drive.conditions
    fixed = [(each.deals, each.trumps, each.paper_cards) for each in (old, new)]
    if drive.phase != "gathering" and fixed[0] != fixed[1]:
        message = "Deals, trumps and the way of scoring are fixed once a drive has begun."
        return not_allowed("already_started", message)
    if new.rounds != old.rounds and new.rounds < len(drive.rounds) + bool(drive.void):
        return not_allowed("already_started", f"Round {len(drive.rounds)} has already begun.")
    if new.paper_cards and not all(entrant.hall for entrant in drive.still_in()):
        return only_in_the_hall()
    return None


def pause(drive: Drive, now: Now, *, paused: bool) -> DriveEntry | None:
    require_unfinished(drive)
    return None if paused == drive.paused else DriveEntry(paused=paused, waiting_since=now.clock)


def end(drive: Drive, now: Now) -> DriveEntry | None:
    if drive.phase == "finished":
        return None
    void = bool(drive.rounds) and not drive.is_complete(drive.rounds[-1])
    return DriveEntry(phase="finished", paused=False, void=void, ended=True, ended_at=now.date)


def reopen(drive: Drive, now: Now, new_code: Callable[[], str], *, begun: bool) -> DriveEntry:
    """Takes `end` back. An unfinished online table that has been deleted since is dealt afresh."""
    phase: TournamentPhase = "playing" if begun else "gathering"
    entry = DriveEntry(phase=phase, ended=False, waiting_since=now.clock)
    if (void := drive.void) is None:
        return entry
    if drive.cleared < void.number:
        return replace(entry, unvoid=True, round=void)
    tables = [
        replace(table, table=new_code(), tricks=[])
        if table.table and not drive.has_result(table)
        else table
        for table in void.tables
    ]
    return replace(entry, unvoid=True, round=replace(void, tables=tables), cleared=void.number - 1)


def settled(drive: Drive, entry: DriveEntry, now: Now) -> DriveEntry:
    """The entry with what follows from it: the wait for the next round, the end, or no end."""
    after = drive.after(entry)
    if not after.rounds or (after.phase == "finished" and _was_cut_short(drive)):
        return entry
    over = len(after.rounds) >= after.conditions.rounds and not after.missing
    if over and after.is_complete(after.rounds[-1]):
        if after.phase == "finished":
            return entry
        return replace(entry, phase="finished", paused=False, ended_at=now.date)
    if after.phase == "finished" and not after.ended:
        return replace(entry, phase="playing", waiting_since=now.clock)
    if _can_move(after) and (entry.results or not _can_move(drive)):
        return replace(entry, waiting_since=now.clock)
    return entry


def _was_cut_short(drive: Drive) -> bool:
    early = drive.void is not None or len(drive.rounds) < drive.conditions.rounds
    return drive.phase == "finished" and (drive.ended or early)


def _can_move(drive: Drive) -> bool:
    if drive.phase != "playing" or not 0 < len(drive.rounds) < drive.conditions.rounds:
        return False
    return drive.is_complete(drive.rounds[-1]) and not has_too_few(drive)


def _require_a_table(drive: Drive) -> None:
    if has_too_few(drive):
        raise not_allowed("too_few", "A drive needs four in the hall, or somebody online.")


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
        here = [table.seats[seat] for table in round_.in_play if not table.table for seat in SEATS]
        fewest = min((turns[who][0] for who in here if who in turns), default=0)
        turns = {who: turns.get(who, (fewest, 0)) for who in here + round_.sitting_out}
        turns |= {who: (turns[who][0] + 1, round_.number) for who in round_.sitting_out}
    return turns
