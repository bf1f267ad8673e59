"""Telling people apart, and keeping the evening's total with whoever earned it."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from whist_protocol import events as e
from whist_protocol.cards import Seat
from whist_protocol.shapes import Bot, Human, Leaver, Person, Player

from ...names import appearance
from ..state import Proof, Right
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
    draft.put(seat, player, reason, _person(draft, seat, player.name, person) if person else None)
    draft.set_ready([other for other in public.ready if other != seat])
    draft.set_totals(public.totals | {seat: back.total if back else 0})
    if len(leavers) > _LEAVERS_KEPT:  # those with nothing to show go first
        leavers.remove(min(leavers, key=lambda each: each.total != 0))
    if leavers != public.leavers:
        draft.emit(lambda seq: e.LeaversChanged(seq, leavers))


def rename(draft: Draft, seat: Seat, name: str) -> None:
    player = draft.public.seats[seat]
    if player.name != name:
        person = _person(draft, seat, name, draft.public.people[seat].id)
        draft.put(seat, replace(player, name=name), "renamed", person)


def show_portrait(draft: Draft, player: str, portrait: str) -> None:
    """A portrait goes with the seat's name, so a guest who shares the seat doesn't change it."""
    seat = draft.table.seat_of_player(player)
    if seat and draft.occupants[seat].playing_as == player:
        human = draft.public.seats[seat]
        if type(human) is Human and human.portrait != portrait:
            draft.put(seat, replace(human, portrait=portrait), "renamed")


def _is(leaver: Leaver, player: Player, person: str | None) -> bool:
    return leaver.person == person and (type(player) is not Bot or leaver.name == player.name)


def _person(draft: Draft, seat: Seat, name: str, person: str) -> Person:
    public = draft.public
    taken = {
        public.people[other].namesake
        for other in draft.occupants
        if other != seat and appearance(public.seats[other].name) == appearance(name)
    }
    return Person(person, next(number for number in (1, 2, 3, 4) if number not in taken))
