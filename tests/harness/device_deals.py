"""The fields of an `add_deal`, as a device would send them."""

from random import Random

import msgspec

from whist_server.engine.dealing import shuffled
from whist_server.engine.playthrough import Playthrough


def device_deal(table="DEVICE", number=1, name="Ala"):
    """The same table and number always give the same cards."""
    rng, room = Random(f"{table}/{number}"), Playthrough()
    room.deal(layout := shuffled("N", rng))
    while room.turn:
        room.play(rng.choice(room.legal))
    return {
        "table": table,
        "number": number,
        "ended_at": 1_700_000_000,
        "seat": "S",
        "names": {"N": "North", "E": "East", "S": name, "W": "West"},
        "level": "easy",
        "partner": "normal",
        "rules": {},
        "honours": True,
        "points": {"NS": 0, "EW": 0},
        "layout": msgspec.to_builtins(layout),
        "cards": [play.card for play in room.table.deal.played],
        "reasons": [None] * 52,
    }
