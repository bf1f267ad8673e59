"""Telling people apart, and keeping the evening's total with whoever earned it."""

from collections.abc import Callable
from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from whist_protocol import events as e
from whist_protocol.cards import Seat
from whist_protocol.shapes import Bot, Human, Leaver, Person, Player

from ...names import appearance
from ..state import Proof, Right, Table
from .draft import Draft

_LEAVERS_KEPT = 12


class Newcomer(Struct, frozen=True):
    """Somebody at the door."""

    person: str
    """Their id here. A player has the same one each time that they come."""
    token_hash: Callable[[int], str]
    """Of the token that they would be given, for a salt."""
    player: str | None = None
    key_version: int = 0
    program: bool = False

    def proof(self, salt: int, right: Right = "own") -> Proof:
        return Proof(self.token_hash(salt), self.player, self.key_version, salt, right)


def hand_over(draft: Draft, seat: Seat, player: Player, reason: str) -> None:
    """The seat's last player takes their total with them, and one who is back gets theirs."""
    public = draft.public
    person = draft.occupants[seat].person if seat in draft.occupants else None
    before, total = public.seats[seat], public.totals[seat]
    leavers = list(public.leavers)
    if type(before) is Human:
        why = reason if before.status == "present" or reason == "left" else "freed"
        leavers.append(Leaver(before.name, seat, total, why, draft.public.people[seat].id))
    elif total:
        leavers.append(Leaver(before.name, seat, total, "bot"))
    back = next((each for each in leavers if _is(each, player, person)), None)
    if back:
        leavers.remove(back)
    if back and back.seat == seat and reason == "joined":
        reason = "returned"
    draft.put(seat, player, reason, told_apart(draft, person, player.name) if person else None)
    draft.set_ready([other for other in public.ready if other != seat])
    draft.set_totals(public.totals | {seat: back.total if back else 0})
    set_leavers(draft, leavers)


def set_leavers(draft: Draft, leavers: list[Leaver]) -> None:
    if len(leavers) > _LEAVERS_KEPT:  # those with nothing to show go first
        leavers.remove(min(leavers, key=lambda each: each.total != 0))
    if leavers != draft.public.leavers:
        draft.emit(lambda seq: e.LeaversChanged(seq, leavers))


def rename(draft: Draft, person: str, name: str) -> None:
    human = replace(draft.human(person), name=name)
    draft.show_as(person, human, "renamed", told_apart(draft, person, name))


def show_portrait(draft: Draft, player: str, portrait: str) -> None:
    if person := shown_as(draft.table, player):
        draft.show_as(person, replace(draft.human(person), portrait=portrait), "renamed")


def shown_as(table: Table, player: str) -> str | None:
    """The person who bears this player's name and portrait.

    A guest has none: their name would stay on another's sheets, where no erasure looks for it.
    """
    found = table.find_player(player)
    return found.person if found and found.player == player else None


def _is(leaver: Leaver, player: Player, person: str | None) -> bool:
    return leaver.person == person and (type(player) is not Bot or leaver.name == player.name)


def told_apart(draft: Draft, person: str, name: str) -> Person:
    public = draft.public
    here = [(ids, public.seats[seat]) for seat, ids in public.people.items()]
    here += [(each.person, each.player) for each in public.waiting]
    alike = [ids for ids, other in here if appearance(other.name) == appearance(name)]
    taken = {ids.namesake for ids in alike if ids.id != person and draft.table.find(ids.id)}
    return Person(person, next(number for number in count(1) if number not in taken))
