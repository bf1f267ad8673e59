"""Reads a player of stored format 2, whose deals and results were pulled, and not pushed."""

from typing import Any

import msgspec
from msgspec.structs import replace

from whist_protocol.tournaments import MyDay, MyTournament

from .. import codes, kinds
from ..store.interface import Saved
from .state.history import Result
from .state.player import Entry, Player, Visit

_AS_THEY_WERE = ("key_hash", "name", "lessons", "record")
_DAILIES_THAT_MAY_REMAIN = 40


def upgrade(_: str, saved: Saved) -> Player:
    old = msgspec.json.decode(saved.snapshot)
    player = msgspec.convert({name: old[name] for name in _AS_THEY_WERE} | {"format": 3}, Player)
    tables, outings = old["tables"], list(old["outings"]["tournaments"].values())
    outings += [{"day": [int(number), day]} for number, day in old["outings"]["days"].items()]
    player.record.without_par = {
        deal.number: deal.seat for deal in reversed(player.record.recent) if deal.par is None
    }
    # A new key or name always came with a snapshot, so no entry holds one.
    for entry in map(msgspec.json.decode, saved.entries):
        tables |= entry.get("tables", {})
        outings += filter(None, [entry.get("outing")])
        player.apply(
            msgspec.convert({name: entry.get(name) for name in ("lesson", "played")}, Entry)
        )
        if par := entry.get("par"):
            deal = player.record.recent[player.record.deals - par[0]]
            over = None if deal.preset or deal.assisted else deal.tricks - par[1]
            player.record.add_par(par[0], par[1], over)

    for outing in outings:
        _add_outing(player, outing)
    player.visits = {code: msgspec.convert(each, Visit) for code, each in tables.items() if each}
    player.seats = {code: v.at for code, v in player.visits.items() if len(code) == codes.LENGTH}
    for code in player.visits:
        kind = kinds.TABLE if code in player.seats else kinds.TOURNAMENT_TABLE
        player.mentions.append((kind.name, code))
    days = [day.code for day in player.history.days.values()][-_DAILIES_THAT_MAY_REMAIN:]
    player.mentions += [(kinds.TOURNAMENT.name, c) for c in (*player.history.tournaments, *days)]
    return player


def _add_outing(player: Player, outing: dict[str, Any]) -> None:
    if "line" in outing:
        line = msgspec.convert(outing["line"], MyTournament)
        seen = outing.get("others", 0) - line.unseen
        player.history.add_result(Result(replace(line, unseen=0), seen))
    if "day" in outing:
        player.history.add_day(*msgspec.convert(outing["day"], tuple[int, MyDay]))
