"""Draws a position from South's chair, and plays whole deals to find others."""

from collections.abc import Iterator
from random import Random

from whist_protocol.cards import SEATS, SUITS, clockwise_from
from whist_protocol.shapes import Pair, Play
from whist_protocol.snapshot import Deal, OpenTurn
from whist_protocol.view import View
from whist_server.bots import choose
from whist_server.engine.dealing import shuffled
from whist_server.engine.playthrough import Playthrough
from whist_server.engine.trick import legal_cards, winner


def cards(hand: str) -> list[str]:
    """Spades, hearts, diamonds and clubs, as in "AK4 - T98 Q"."""
    suits = zip(SUITS, hand.split(), strict=True)
    return [rank + suit for suit, ranks in suits for rank in ranks.strip("-")]


def south(hand: str, play: str = "S:", turn_up: str = "2S", points=(0, 0)) -> View:
    """South's view with `hand` left, after `play`: the first leader, then every card so far."""
    leader, _, so_far = play.partition(":")
    dealer, trump, played = clockwise_from(leader)[3], turn_up[1], []
    for index, card in enumerate(so_far.replace("|", " ").split()):
        played.append(Play(clockwise_from(leader)[index % 4], card))
        if index % 4 == 3:
            leader = winner(played[-4:], trump)
    held, mine = cards(hand), [each for each in played if each.seat == "S"]
    assert clockwise_from(leader)[len(played) % 4] == "S", "it is not South's turn"
    assert len(held) + len(mine) == 13, "South was not dealt 13 cards"
    assert len({*held, *(each.card for each in played)}) == len(held) + len(played), "a card twice"
    if dealer == "S":  # whose turn-up must be a card of South's
        turn_up = next((card for card in held if card[1] == trump), None)

    table = Playthrough(Pair(NS=points[0], EW=points[1])).table
    table.deal = Deal(1, dealer, False, turn_up, trump, False, played, Pair(NS=0, EW=0), [], {})
    table.deal.hand, table.deal.turn = held, OpenTurn(0, "S", legal_cards(held, played))
    return View("S", table)


def normal(*position, **options) -> tuple[str, str]:
    choice = choose("normal", south(*position, **options), 0)
    return choice.card, choice.reason


def views(seed: int, level: str = "easy", trump: str | None = None) -> Iterator[View]:
    """Each of the 52 turns of a random deal. A view is good until the next."""
    rng, table = Random(seed), Playthrough()
    table.deal(shuffled(rng.choice(SEATS), rng), trump)
    while table.turn:
        yield table.view()
        table.play(choose(level, table.view(), rng.getrandbits(32)).card)
