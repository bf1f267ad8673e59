"""Changing seats and cutting for partners, while waiting or between rubbers."""

from whist_protocol import events as e
from whist_protocol.cards import PACK, SEATS, Card, Seat, clockwise_from, rank_of
from whist_protocol.shapes import Play

from .draft import Draft


def swap(draft: Draft, mover: Seat, target: Seat) -> None:
    if mover != target:
        _move(draft, {other: other for other in SEATS} | {mover: target, target: mover})


def cut(draft: Draft) -> None:
    while True:  # equal cards cut again
        drawn = dict(zip(SEATS, draft.context.rng.sample(PACK, 4), strict=True))
        if len({_cut_rank(card) for card in drawn.values()}) == 4:
            break
    first, second, third, fourth = sorted(SEATS, key=lambda other: _cut_rank(drawn[other]))
    moves = dict(zip((first, third, second, fourth), clockwise_from(first), strict=True))
    _move(draft, moves)
    draft.emit(lambda seq: e.CutMade(seq, [Play(moves[old], drawn[old]) for old in SEATS]))


def _cut_rank(card: Card) -> int:
    return 1 if card[0] == "A" else rank_of(card)


def _move(draft: Draft, moves: dict[Seat, Seat]) -> None:
    """Each player goes from their seat to the one that `moves` gives it."""
    public = draft.public
    players, occupants = public.seats.copy(), dict(draft.occupants)
    persons = public.people
    draft.occupants.clear()
    draft.occupants.update({moves[old]: occupant for old, occupant in occupants.items()})
    for old, new in moves.items():
        if old != new:
            draft.put(new, players[old], "moved", persons.get(old))
    draft.set_host(moves[public.host], moves[public.owner] if public.owner else None)
    draft.set_totals({moves[old]: total for old, total in public.totals.items()})
    draft.set_knocks({})
    draft.set_ready([])  # everybody gets to see their new partner first
