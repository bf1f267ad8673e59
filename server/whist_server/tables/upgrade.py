"""Reads a table of stored format 1 or 2, in which a seat was a token and not a person."""

from typing import Any

import msgspec
from msgspec.structs import replace

from whist_protocol.cards import Seat
from whist_protocol.shapes import Person, Seen

from .. import codes
from ..store.interface import Saved
from .state import Entry, Occupant, Proof, Right, Table


def upgrade(code: str, saved: Saved) -> Table:
    old = msgspec.json.decode(saved.snapshot)
    occupants, emptied = old["occupants"], dict[str, Any](occupants={}, knocks={})
    table = msgspec.convert(old | emptied | {"format": 3}, Table)
    _find_people(table, occupants)
    _find_those_who_saw(table)
    for entry in map(msgspec.json.decode, saved.entries):
        before, occupants = occupants, entry.get("occupants", occupants)
        for event in entry["events"]:
            if event["type"] == "seat" and event["player"]["kind"] == "human":
                person = _person((before | occupants)[event["seat"]])
                event["person"] = event.get("person") or msgspec.to_builtins(person)
        table.apply(msgspec.convert(entry | emptied, Entry))

    public = table.public
    public.knocks = []  # their connections ended with the old server
    seated = {seat: _occupant(public.people[seat].id, each) for seat, each in occupants.items()}
    aliases = {
        proof.player: [each.person]
        for each in seated.values()
        for proof in each.proofs
        if proof.player and codes.person_id(code, proof.player) != each.person
    }
    table.apply(Entry([], occupants=seated, aliases=aliases))
    people = [each.person for each in seated.values()]
    people += [each.person for each in public.leavers if each.person]
    # Format 1 kept no leavers, so only the talk tells of them.
    people += [each.person.id if each.person else each.name for each in public.talk]
    table.ever_seated = list(dict.fromkeys(people + table.ever_seated))[:2]
    return table


def _person(occupant: dict[str, Any]) -> Person:
    return Person(occupant["key"][:8])


def _find_people(table: Table, occupants: dict[Seat, Any]) -> None:
    """Format 1 had no ids for them, so their remarks are found by name."""
    public = table.public
    public.people = {seat: public.people.get(seat) or _person(o) for seat, o in occupants.items()}
    named = {public.seats[seat].name: person for seat, person in public.people.items()}
    public.talk = [replace(r, person=r.person or named.get(r.name)) for r in public.talk]


def _occupant(person: str, old: dict[str, Any]) -> Occupant:
    own = old.get("former") or old
    proofs = _proofs(own, "own") + (() if own is old else _proofs(old, "lent"))
    state = {name: old[name] for name in ("gone_since", "idle", "heir") if name in old}
    return Occupant(person, own.get("player"), proofs, program=own.get("program", False), **state)


def _proofs(old: dict[str, Any], right: Right) -> tuple[Proof, ...]:
    hashes = filter(None, (old["key"], old.get("other_hash")))
    return tuple(Proof(each, old.get("player"), right=right) for each in hashes)


def _find_those_who_saw(table: Table) -> None:
    """Only names were kept for them, and for those who played a seat earlier."""
    public = table.public
    if deal := public.deal:
        ids = {public.seats[seat].name: person.id for seat, person in public.people.items()}
        ids |= {each.name: each.person for each in public.leavers if each.person}
        deal.seen = [
            Seen(ids.get(name, ""), seat, name, let_in=public.seats[seat].name == name)
            for seat, name in deal.visitors.items()
        ]
        deal.earlier = [replace(each, person=ids.get(each.player.name)) for each in deal.earlier]
