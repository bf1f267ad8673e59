"""How often a level plays a card that looks silly, or has a habit that costs tricks.

python -m benchmarks.partner LEVEL DEALS
"""

import sys
from collections import Counter
from collections.abc import Callable, Iterator
from importlib import import_module
from random import Random

from whist_protocol.cards import SEATS, Card
from whist_protocol.shapes import Rules
from whist_protocol.view import View
from whist_server.bots import choose
from whist_server.bots.memory import Memory
from whist_server.bots.sense import sensible, silliness
from whist_server.engine.dealing import shuffled
from whist_server.engine.playthrough import Playthrough

_looks_silly: Callable[[View, Card], str | None] = import_module("tests.coach.silly").looks_silly
"""The tests' judge, which shares no code with the bots' own filter."""


def _ruffs_second(m: Memory, card: Card) -> bool:
    return len(m.trick) == 1 and card[1] == m.trump != m.led and m.has_plain_cards


def _leads(m: Memory, card: Card, *, trump: bool) -> bool:
    return not m.trick and (card[1] == m.trump) == trump and m.has_plain_cards


HABITS: dict[str, Callable[[Memory, Card], object]] = {
    "ruffs second hand, though partner is known to be void too": lambda m, card: (
        _ruffs_second(m, card) and m.unseen[m.led] and m.may_ruff(m.partner, m.led)
    ),
    "ruffs second hand, though partner is marked with a higher card": lambda m, card: (
        _ruffs_second(m, card) and m.partner_is_marked
    ),
    "ruffs a thirteenth card second hand": lambda m, card: (
        _ruffs_second(m, card) and not m.unseen[m.led] and m.may_hold(m.partner, m.trump)
    ),
    "leads a losing trump after an opponent has shown out": lambda m, card: (
        _leads(m, card, trump=True)
        and not m.is_master(card)
        and any((seat, m.trump) in m.voids for seat in m.opponents)
    ),
    "forces with a winner while holding the master trump": lambda m, card: (
        _leads(m, card, trump=False)
        and m.is_master(card)
        and m.ruffers(card[1])
        and any(map(m.is_master, m.trumps))
    ),
    "leads the honour from K-x or Q-x": lambda m, card: (
        _leads(m, card, trump=False)
        and card[0] in "KQ"
        and not m.is_master(card)
        and len(m.hand[card[1]]) == 2
        and len(m.equals(card)) == 1
        and card == m.hand[card[1]][0]
        and m.opener.get(card[1]) != m.partner
    ),
}


def choices(level: str, deals: int) -> Iterator[tuple[View, Card]]:
    """The level plays all four seats, one deal in five at no trumps."""
    for number in range(deals):
        rng, table = Random(f"partner/{number}"), Playthrough(rules=Rules())
        table.deal(shuffled(SEATS[number % 4], rng), "NT" if number % 5 == 4 else None)
        while table.turn:
            view = table.view()
            card = choose(level, view, rng.getrandbits(32)).card
            if len(view.legal) > 1:
                yield view, card
            table.play(card)


def main(level: str, deals: int) -> None:
    silly: Counter[str] = Counter()
    habits = Counter(dict.fromkeys(HABITS, 0))
    for view, card in choices(level, deals):
        m = Memory(view)
        if kind := _looks_silly(view, card):
            silly[kind] += 1
        elif card not in sensible(m, view.legal):
            silly[str(silliness(m, card))] += 1
        habits.update(name for name, shows in HABITS.items() if shows(m, card))
    print(f"{silly.total()} silly plays in {deals} deals", *silly.most_common())
    for name, times in habits.items():
        print(f"{100 * times / deals:5.1f} in 100 deals: {name}")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
