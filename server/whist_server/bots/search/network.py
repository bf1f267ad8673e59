"""A small value network: what each card is worth, guessed with no search.

It tells the search which cards to try, and plays for a bot that has no time to search.
"""

import numpy as np

from whist_protocol.cards import Card
from whist_protocol.view import View

from . import weights
from .history import BITS, SEAT_NUMBERS, as_array, seen_in
from .kernel.basics import Array
from .kernel.inputs import INPUTS, Clues
from .loops import UNCOMPILED, Loops

LEADING, FOLLOWING, RENOUNCING = TASKS = range(3)
"""Each has a network of its own."""
MAXIM_BONUS = 0.02
"""In tricks. Unless the gain is real, a partner wants a card that can be understood."""


def favourite(view: View, cards: list[Card], maxim: Card) -> Card:
    """It runs uncompiled, so the server's own process may call it."""
    found = values(UNCOMPILED, view, seen_in(UNCOMPILED, view), cards, maxim)
    return cards[found.index(max(found))]


def values(
    loops: Loops, view: View, history: Array, cards: list[Card], maxim: Card | None = None
) -> list[float]:
    """In tricks, for legal cards of the seat on turn. Only their differences mean anything."""
    deal, clues, inputs = view.deal, Clues.zeros(1)[0], np.zeros((len(cards), INPUTS), np.float32)
    if deal.turn_up:
        clues.denied[:] = BITS[deal.turn_up]
        clues.denied[SEAT_NUMBERS[deal.dealer]] = 0
    loops.note_clues(clues, history[:-1])
    loops.describe(history[-1], clues, as_array(cards), inputs)
    trick = view.trick
    task = LEADING if not trick else FOLLOWING if cards[0][1] == trick[0].card[1] else RENOUNCING
    found = activations(weights.network(deal.trump != "NT"), task, inputs)[-1].ravel().tolist()
    return [value + MAXIM_BONUS * (card == maxim) for card, value in zip(cards, found, strict=True)]


def activations(network: list[Array], task: int, inputs: Array) -> list[Array]:
    """The inputs, and then what each layer makes of the one before."""
    found = [inputs]
    for layer in network:
        sums = found[-1] @ layer[task, :-1]
        sums += layer[task, -1]
        found.append(sums if layer is network[-1] else np.maximum(sums, 0, out=sums))
    return found
