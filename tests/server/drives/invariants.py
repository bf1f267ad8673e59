"""What an organiser might send at any moment, and what must hold of a drive whatever they do."""

from collections import Counter

from whist_server.drives.view.drive_view import DriveView


def some_command(drive, rng, kind=None):
    """Mostly one that makes sense now."""

    def somebody():
        return rng.choice([e.id for e in drive.entrants.values() if not e.bot] or ["p1"])

    def maybe(value):
        return rng.choice([None, None, value])

    played = max(1, len(drive.rounds))
    tables = len(drive.rounds[-1].tables) if drive.rounds else 1
    table = {
        "round": rng.choice([played, rng.randint(1, played)]),
        "number": rng.randint(1, tables),
    }
    name, either = f"Hall {rng.randrange(30)}", rng.random() < 0.5
    undoable = [act.number for act in drive.acts if not act.undone][-rng.choice([1, 4, 30]) :]
    fields = {
        "add_hall_player": {"name": name},
        "add_hall_players": {"names": [name, f"{name}b"]},
        "add_table": {},
        "begin": {},
        "card_total": {
            "entrant": somebody(),
            "totals": [rng.randint(0, 26) / 2] * rng.randrange(3),
        },
        "choose_partner": {"entrant": somebody(), "partner": somebody()},
        "choose_way": {"entrant": somebody(), "way": rng.choice(["up", "down", None])},
        "clear_result": table,
        "configure_drive": {"rounds": maybe(rng.randint(1, 8)), "prizes_by_card": either},
        "end_drive": {"accept": either},
        "go_home": {
            "entrant": somebody(),
            "substitute": maybe(name),
            "taker": maybe(rng.choice(drive.rounds[-1].sitting_out or [somebody()]))
            if drive.rounds
            else None,
            "at_once": either,
        },
        "hall_result": {**table, "tricks": [rng.randint(0, 13)] * drive.conditions.deals},
        "let_back": {"entrant": somebody()},
        "merge_entrants": {"entrant": somebody(), "into": somebody()},
        "next_round": {"after": played},
        "pause": {"paused": either and not drive.paused},
        "remove_entrant": {"entrant": somebody()},
        "rename_entrant": {"entrant": somebody(), "name": name},
        "undo": {"act": rng.choice(undoable or [1])},
    }
    if not kind:
        kinds = [*fields, *["undo"] * (12 if drive.phase == "finished" else 3), "go_home"]
        kind = rng.choice(kinds)
        kind = "begin" if kind == "end_drive" and rng.random() < 0.7 else kind
    return {"type": kind, **fields[kind]}


def check(drive):
    assert len(drive.rounds) <= drive.conditions.rounds
    assert drive.rounds == [] or drive.phase != "gathering"
    for round_ in drive.rounds:
        _check_round(drive, round_)
    if drive.rounds:
        assert sum(not e.hall for e in drive.still_in()) % 4 == 0, "online, the fours are whole"
    _check_sheet(drive)


def _check_round(drive, round_):
    assert round_.in_play, "a round needs a table"
    seated = [who for table in round_.in_play for who in table.seats.values()]
    assert max(Counter(seated + round_.sitting_out).values()) == 1, "somebody has two chairs"
    for table in round_.in_play:
        four = [drive.entrants[table.seats[seat]] for seat in "NSEW"]
        assert {e.hall for e in four} == {table.table is None}
        assert "cancelled" not in {e.status for e in four}
        if round_ is drive.rounds[-1] and drive.phase == "playing":
            assert {e.way for e in four[:2]} == {e.way for e in four[2:]} == {"up", "down"}


def _check_sheet(drive):
    """Worked out from the tables alone, for each entry that no other is merged into."""
    expected, deals = Counter(), drive.conditions.deals
    for round_ in drive.rounds:
        for table in round_.in_play:
            for seat, who in table.seats.items():
                expected[who] += sum(n if seat in "NS" else 13 - n for n in table.tricks)
        done = all(len(table.tricks) == deals for table in round_.in_play)
        for who in round_.sitting_out if done or round_ is not drive.rounds[-1] else ():
            expected[who] += 6.5 * deals
    for card in drive.paper.values():
        expected[card.entrant] += sum(card.totals)
    rows = DriveView(drive, "CODE").seen_by(drive.organiser, None, whole=True).standings
    merged_into = {e.same_as for e in drive.entrants.values() if e.status == "merged"}
    for row in rows:
        assert row.tricks == expected[row.id] or row.id in merged_into
    assert {e.id for e in drive.still_in()} <= {row.id for row in rows}
