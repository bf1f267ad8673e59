"""The organiser's acts: each is noted with what it changed, so that it can be seen and undone.

An act is undone by putting those facts back, if nothing has changed them since. Somebody who was
taken out can be put back even then, from the next round.
"""

from collections.abc import Callable

from msgspec.structs import replace

from whist_protocol.cards import SEATS
from whist_protocol.tournaments import DriveAct

from ...refusal import not_allowed
from ..state import Act, Drive, DriveEntry, Entrant, Facts, Now, Result
from . import entrants, paper, rounds

_MOVES = ("begin", "next_round")
_TAKING_OUT = {"go_home": "gone", "remove_entrant": "removed", "merge_entrants": "merged"}
_NAMES_SHOWN = 3


def noted(drive: Drive, entry: DriveEntry, kind: str, now: Now) -> DriveEntry:
    after = drive.after(entry)
    people = [entrant.id for entrant in entry.entrants if not entrant.bot]
    about = [] if kind in _MOVES else people or ([entry.paper.entrant] if entry.paper else [])
    if kind == "merge_entrants":
        about = [about[0], after.person(after.entrants[about[0]]).id]
    if kind in _MOVES:
        facts = Facts(), Facts(round=len(after.rounds))
    elif kind == "end_drive":
        facts = Facts(round=int(drive.phase == "playing")), Facts()
    else:
        parts = _parts_changed(drive, entry, kind)
        facts = _facts(drive, parts, about), _facts(after, parts, about)
    number = drive.acts[-1].number + 1 if drive.acts else 1
    return replace(entry, act=Act(number, kind, now.date, about, *facts))


def undo(drive: Drive, number: int, now: Now, new_code: Callable[[], str]) -> DriveEntry | None:
    act = next((act for act in drive.acts if act.number == number), None)
    if act and act.undone:
        return None
    if act is None or not _can_undo(drive, act):
        raise not_allowed("changed_since", "The drive has moved on, and that can't be undone.")
    if act.kind == "end_drive":
        entry = rounds.reopen(drive, now, new_code, begun=bool(act.before.round))
    elif _stands(drive, act):
        entry = _put_back(drive, act, now)
    else:
        entry = _let_back(drive, act)
    return replace(entry, undone=number)


def shown(drive: Drive) -> list[DriveAct]:
    def line(act: Act) -> DriveAct:
        result, card = act.after.result, act.after.paper
        state = "undone" if act.undone else "undoable" if _can_undo(drive, act) else "final"
        names = [drive.entrants[who].name for who in act.about[:_NAMES_SHOWN]]
        if act.before.name and act.after.name:
            names = [act.before.name, act.after.name]
        paused = act.kind == "pause" and not act.after.paused
        return DriveAct(
            act.number,
            "carry_on" if paused else act.kind,
            act.at,
            state,
            names,
            len(act.about),
            round=result.round if result else act.after.round,
            table=result.number if result else None,
            tricks=list(result.tricks) if result else card.totals if card else None,
        )

    return [line(act) for act in drive.acts]


def _parts_changed(drive: Drive, entry: DriveEntry, kind: str) -> Facts:
    """Only which facts are given counts, and not what they say."""
    if kind == "rename_entrant":
        return Facts(name="")
    old, new = drive.rounds[-1].tables if drive.rounds else [], entry.round
    moved = zip(old, new.tables if new else [], strict=False)
    return Facts(
        entry.entrants,
        round=0 if entry.entrants else None,
        chairs={one.number: one.seats for one, other in moved if one.seats != other.seats},
        sitting_out=[] if new else None,
        idle=[] if new else None,
        result=entry.results[0] if entry.results else None,
        paper=entry.paper,
        conditions=entry.conditions,
        paused=entry.paused if kind == "pause" else None,
    )


def _facts(drive: Drive, parts: Facts, about: list[str]) -> Facts:
    """Those parts as they stand in this drive."""
    round_, result = drive.rounds[-1] if drive.rounds else None, parts.result
    if result:
        tricks = drive.rounds[result.round - 1].tables[result.number - 1].tricks
        result = Result(result.round, result.number, tricks)
    return Facts(
        [_nameless(drive.entrants.get(each.id), each) for each in parts.entrants],
        round=None if parts.round is None else len(drive.rounds),
        chairs={n: round_.tables[n - 1].seats for n in parts.chairs} if round_ else {},
        sitting_out=round_.sitting_out if round_ and parts.sitting_out is not None else None,
        idle=round_.idle if round_ and parts.idle is not None else None,
        result=result,
        paper=paper.card_of(drive, parts.paper.entrant) if parts.paper else None,
        conditions=drive.conditions if parts.conditions else None,
        paused=None if parts.paused is None else drive.paused,
        name=None if parts.name is None else drive.entrants[about[0]].name,
    )


def _nameless(entrant: Entrant | None, like: Entrant) -> Entrant:
    if entrant is None:
        return Entrant(like.id, "", hall=like.hall, status="cancelled")
    return replace(entrant, name="", player=None)


def _can_undo(drive: Drive, act: Act) -> bool:
    if act.kind == "end_drive":
        return drive.ended
    if act.kind in _MOVES or act.after == Facts():
        return False
    if any(drive.entrants[who].player == "" for who in act.about):
        return False
    if act.kind in _TAKING_OUT and not _stands(drive, act):
        return drive.entrants[act.about[0]].status == _TAKING_OUT[act.kind]
    return _stands(drive, act)


def _stands(drive: Drive, act: Act) -> bool:
    """What it changed is still as it left it, and can be as it was."""
    before, after, played = act.before, act.after, len(drive.rounds)
    if after.round is not None and not before.round == after.round == played:
        return False
    if after.entrants and drive.void:
        return False
    if any(number > len(drive.rounds[-1].tables) for number in after.chairs):
        return False
    if (result := after.result) and not _is_hall_table(drive, result):
        return False
    if after.paper and drive.entrants[after.paper.entrant].status == "merged":
        return False  # the other entry has the card now
    if before.conditions and rounds.objection(drive, before.conditions):
        return False
    if after.paused is not None and drive.phase == "finished":
        return False
    return _facts(drive, after, act.about) == after and not _is_relied_on(drive, act)


def _is_hall_table(drive: Drive, result: Result) -> bool:
    tables = drive.rounds[result.round - 1].in_play if result.round <= len(drive.rounds) else []
    return any(table.number == result.number and not table.table for table in tables)


def _is_relied_on(drive: Drive, act: Act) -> bool:
    """Somebody whom it entered has been given a place or a score since, by another act."""
    new = {was.id for was in act.before.entrants if was.status == "cancelled"}
    if not new:
        return False
    placed = {entrant.same_as for entrant in drive.entrants.values()}
    placed |= {card.entrant for card in drive.paper.values() if card.totals}
    for round_ in filter(None, [*drive.rounds[-1:], drive.void]):
        chairs = {} if round_ is drive.void else act.before.chairs
        seats = [chairs.get(table.number, table.seats) for table in round_.tables]
        placed |= {each[seat] for each in seats for seat in SEATS} | set(round_.sitting_out)
    return not new.isdisjoint(placed)


def _put_back(drive: Drive, act: Act, now: Now) -> DriveEntry:
    before = act.before
    if before.result:
        return rounds.hall_result(drive, before.result, now) or DriveEntry()
    if before.paused is not None:
        return DriveEntry(paused=before.paused, waiting_since=now.clock)
    if before.name:
        return DriveEntry(entrants=[replace(drive.entrants[act.about[0]], name=before.name)])
    people = [
        replace(was, name=drive.entrants[was.id].name, player=drive.entrants[was.id].player)
        for was in before.entrants
    ]
    entry = DriveEntry(entrants=people, paper=before.paper, conditions=before.conditions)
    if before.sitting_out is not None and before.idle is not None:
        round_ = drive.rounds[-1]
        tables = [replace(t, seats=before.chairs.get(t.number, t.seats)) for t in round_.tables]
        round_ = replace(round_, tables=tables, sitting_out=before.sitting_out, idle=before.idle)
        entry = replace(entry, round=round_)
    entrants.require_fit(drive.after(entry))
    return entry


def _let_back(drive: Drive, act: Act) -> DriveEntry:
    entrant, was = drive.entrants[act.about[0]], act.before.entrants[0]
    if was.status == "in":
        return entrants.let_back(drive, entrant) or DriveEntry()
    status = was.status if was.status == "asking" else "gone"
    return DriveEntry(entrants=[replace(entrant, status=status, same_as=was.same_as)])
