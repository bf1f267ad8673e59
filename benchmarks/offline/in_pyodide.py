"""Runs under Pyodide: how far a search gets within a bot's pause, and how long par takes."""

import json
from collections.abc import Callable
from random import Random

from whist_protocol.cards import SEATS
from whist_server import bots
from whist_server.engine.dealing import shuffled
from whist_server.engine.playthrough import Playthrough
from whist_server.study.finished_deal import finished_deal
from whist_server.study.par import par

SECONDS = 0.7 * 0.7
"""The search's share of the shorter pause at the normal pace."""
_DEALS = 12


def measure(cpu: Callable[[], float]) -> str:
    """For each search: its level, the cards in hand, its looks at the clock, and its seconds."""
    searches, timed = [], set()
    for number in range(_DEALS):
        table = Playthrough()
        table.deal(shuffled(SEATS[number % 4], Random(number)))
        while table.turn:
            view = table.view()
            for level in ("hard", "expert"):
                case = level, len(view.hand), number // 4
                if case in timed or not bots.searches(level, view):
                    continue
                started, looks = cpu(), list[bool]()

                def out_of_time(started: float = started, looks: list[bool] = looks) -> bool:
                    looks.append(cpu() - started > SECONDS)
                    return looks[-1]

                bots.choose(level, view, number, out_of_time=out_of_time)
                if True in looks:
                    timed.add(case)
                    searches.append((level, len(view.hand), looks.index(True) + 1, cpu() - started))
            table.play(bots.choose("normal", view, 0).card)
    started = cpu()
    par(finished_deal(table.table, [None] * 52, 0))
    return json.dumps({"searches": searches, "par": cpu() - started})
