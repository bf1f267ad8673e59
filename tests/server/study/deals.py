"""Finished deals, played as a test wishes."""

from random import Random

from whist_protocol.cards import SEATS
from whist_protocol.shapes import Bot, Human, Pair
from whist_server.bots import choose
from whist_server.engine.dealing import shuffled
from whist_server.engine.playthrough import Playthrough
from whist_server.study.finished_deal import FinishedDeal


def finished(layout=None, first="", *, seed=0, level="normal", points=(0, 0), rules=None):
    """These cards first, and then the level's. South is a person who plays like the others."""
    rng, table = Random(seed), Playthrough(Pair(NS=points[0], EW=points[1]), rules=rules)
    table.deal(layout or shuffled(rng.choice(SEATS), rng))
    given, reasons = iter(first.split()), []
    while seat := table.turn:
        choice = choose(level, table.view(), rng.getrandbits(32))
        card = next(given, None)
        reasons.append(None if card or seat == "S" else choice.reason.value)
        table.play(card or choice.card)
    public, deal = table.table, table.table.deal
    seats = dict.fromkeys(SEATS, Bot("Bot", level)) | {"S": Human("Ala", "present")}
    cards, players = [play.card for play in deal.played], [play.seat for play in deal.played]
    line = public.sheet[-1]
    return FinishedDeal(
        deal.dealer, deal.turn_up, False, cards, players, reasons, seats, public.settings, line, 0
    )
