"""A seat's view at a chosen point, made from events alone."""

from whist_protocol import Bot, Human, Snapshot, View
from whist_protocol import events as e
from whist_protocol.shapes import Person, Settings

NIL = {"NS": 0, "EW": 0}


def waiting(seat="S"):
    seats = dict.fromkeys("NEW", Bot("Fogg", "normal")) | {"S": Human("Ala", "present")}
    settings = Settings("normal", "instant", True, False, False, False)
    games, totals = {"NS": [], "EW": []}, dict.fromkeys("NESW", 0)
    table = Snapshot(0, "waiting", "S", seats, NIL, games, settings, [], [], totals, [])
    table.people = {"S": Person("ala")}
    return View(seat, table)


def tell(view, kind, *fields):
    event = kind(view.table.seq + 1, *fields)
    view.apply(event)
    return event


def south(hand, played="", legal=""):
    """Hearts are trumps. `played` is such as "N:2S E:3S"; with `legal` it is South's turn."""
    view = waiting()
    tell(view, e.Dealt, 1, "W", False, NIL, {"NS": [], "EW": []}, hand.split())
    tell(view, e.TurnUp, "7H", "H")
    for play in played.split():
        tell(view, e.CardPlayed, *play.split(":"))
    if legal:
        tell(view, e.Turn, "S", legal.split())
    return view
