"""What `me` says of a table. It is stored beside a table at rest, so that `me` needn't load it."""

from msgspec import Raw, Struct

from whist_protocol.cards import Seat

from ..engine.games import sheet_is_full
from ..replica import encode
from .state import Table

SUMMARY = "summary"
"""The key of that record."""


class Summary(Struct, array_like=True, gc=False):
    """The larger parts go to a client as they were stored, and are never decoded."""

    places: dict[str, Seat | None]
    """By player. Somebody who waits to cut in has no seat."""
    seats: Raw
    phase: str
    points: Raw
    games: Raw
    settings: Raw
    rubber_over: bool
    last_card_at: int | None


def summary_of(table: Table) -> Summary:
    public, places = table.public, dict[str, Seat | None]()
    for seat, occupant in (*table.occupants.items(), *((None, o) for o in table.waiting.values())):
        for player in filter(None, (occupant.player, *(each.player for each in occupant.proofs))):
            places.setdefault(player, seat)
    seats, points, games, settings = (
        Raw(encode(part)) for part in (public.seats, public.points, public.games, public.settings)
    )
    over, last_card_at = sheet_is_full(public), table.last_card_at
    return Summary(places, seats, public.phase, points, games, settings, over, last_card_at)


def is_at_rest(table: Table) -> bool:
    """Nobody is there to play a card, and its deals are in the records."""
    if table.tournament or table.published < table.deals_finished:
        return False
    return all(each.gone_since is not None for each in table.everybody)
