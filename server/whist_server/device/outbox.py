"""Finished deals that wait for the real server, as rows `outbox/…` in the order played.

The page sends each row and deletes it.
"""

import re
from collections.abc import Mapping

import msgspec

from ..study.device_deal import as_command
from ..study.finished_deal import FinishedDeal

_DEAL_OF_A_TABLE = re.compile(r"log/(?P<table>[\w-]+)/deal/\d+")


def outbox_rows(changes: Mapping[str, bytes | None], now: float) -> dict[str, bytes | None]:
    """To be saved with these changes, so that a tab that closes at the score strands no deal."""
    rows: dict[str, bytes | None] = {}
    for name, stored in changes.items():
        if stored and (found := _DEAL_OF_A_TABLE.fullmatch(name)):
            deal = msgspec.json.decode(stored, type=FinishedDeal)
            for seat in deal.player_ids:
                row = f"outbox/{now:017.3f}/{found['table']}/{deal.score.number:06}"
                rows[row] = msgspec.json.encode(as_command(found["table"], deal, seat))
    return rows
