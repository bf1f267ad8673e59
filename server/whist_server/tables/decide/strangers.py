"""Which tables are open to strangers, and who may not come back to one yet."""

from collections.abc import Iterable

from whist_protocol import events as e

from ..state import Entry, Occupant, Table
from .draft import Draft


def is_open(table: Table) -> bool:
    settings = table.public.settings
    has_room = len(table.occupants) < 4 and not settings.locked
    return settings.listed and has_room and bool(table.seats_with("present"))


def may_change_listing(table: Table, entry: Entry) -> bool:
    kinds = set(map(type, entry.events))
    return e.SettingsChanged in kinds or (table.public.settings.listed and e.SeatChanged in kinds)


def bar(draft: Draft, gone: Occupant) -> None:
    """Among friends, freeing an absent player's seat is no judgement on them."""
    now = draft.context.now()
    if gone.gone_since is None or draft.public.settings.listed:
        names = [gone.player, *(n for each in gone.proofs for n in (each.token_hash, each.player))]
        barred = {name: until for name, until in draft.table.barred.items() if until > now}
        until = now + draft.context.config.barred_for
        draft.table.barred = barred | dict.fromkeys(filter(None, names), until)


def why_barred(table: Table, player: str | None, nearby: Iterable[str], now: float) -> str | None:
    """`nearby` are the hashes of tokens that were given to the same address."""
    if table.barred.get(player or "", 0) > now:
        return "removed"
    return "address" if any(table.barred.get(each, 0) > now for each in nearby) else None
