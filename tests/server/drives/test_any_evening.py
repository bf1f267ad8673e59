"""Drives of 1 to 30 people, with any of the organiser's commands at any moment."""

from random import Random

import msgspec
import pytest

from tests.server.drives.evening import NOW, Evening
from tests.server.drives.invariants import check, some_command
from whist_server.drives.decide import rounds
from whist_server.drives.state import Result
from whist_server.drives.view.drive_view import DriveView


@pytest.mark.parametrize("people", range(1, 31))
def test_whatever_the_organiser_does_the_sheet_adds_up(people, request):
    for seed in range(4 * request.config.getoption("longer")):
        rng = Random(f"{people}/{seed}")
        on_paper = seed % 4 == 3
        online = 0 if on_paper else rng.choice([0, 1, rng.randint(0, people)])
        names = [f"P{number}" for number in range(people)]
        conditions = {"deals": rng.randint(1, 2), "keep_partners": rng.random() < 0.3}
        evening = Evening(
            names[:online], names[online:], rounds=5, paper_cards=on_paper, **conditions
        )
        view = None
        for _ in range(120):
            step(evening, rng)
            check(evening.drive)
            view = DriveView(evening.drive, "CODE", before=view)
            assert view.seen_by("boss", None, whole=True) == evening.seen_by()
        stored = msgspec.json.encode(evening.drive)
        assert msgspec.json.decode(stored, type=type(evening.drive)) == evening.drive


def step(evening, rng):
    drive, luck = evening.drive, rng.random()
    if luck < 0.1:
        same_as = rng.choice([None, *list(drive.entrants)[:2]])
        evening.refusal("enter", f"P{rng.randrange(40)}", again=rng.random() < 0.5, same_as=same_as)
    elif luck < 0.8 or not drive.rounds:
        command = some_command(drive, rng)
        evening.refusal(command.pop("type"), **command)
    elif rounds.wait_left(drive, 0, 0) is not None:
        evening.move()
    else:
        tricks, round_ = [rng.randint(0, 13)] * drive.conditions.deals, drive.rounds[-1]
        online = [Result(round_.number, x.number, tricks) for x in round_.tables if x.table]
        evening.take(rounds.online_results(drive, online, NOW))
        for table in round_.in_play:
            if not table.table and not table.tricks:
                evening.do("hall_result", round=round_.number, number=table.number, tricks=tricks)
