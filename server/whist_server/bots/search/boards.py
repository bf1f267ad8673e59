"""What is public in many deals at once, all at the same card of the play."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from .masks import FOUR, WHOLE_SUIT, Ints, either

UNOPENED = 4


@dataclass(frozen=True, slots=True)
class Boards:
    """Seats are numbered clockwise, so that even ones are partners."""

    played: int
    live: Ints
    """For each suit, the cards not yet played."""
    voids: Ints
    """For each suit, a bit for each seat that has shown out."""
    opener: Ints
    """For each suit, the seat that first led it."""
    seat: Ints
    led: Ints
    best: Ints
    """The winning card's bit: a trump's if the trick is ruffed."""
    ruffed: Ints
    winner: Ints
    tricks: Ints
    """Won by the even seats."""

    @classmethod
    def start(cls, leaders: Ints) -> Self:
        seat = leaders.astype(np.int16)
        none = np.zeros((4, len(seat)), np.int16)
        zero = none[0]
        return cls(0, none + WHOLE_SUIT, none, none + UNOPENED, seat, zero, zero, zero, seat, zero)

    @property
    def place(self) -> int:
        """How many cards lie in the trick."""
        return self.played % 4

    def take(self, deals: Ints) -> "Boards":
        arrays = (self.live, self.voids, self.opener, self.seat, self.led)
        trick = (self.best, self.ruffed, self.winner, self.tricks)
        return Boards(self.played, *(array.take(deals, axis=-1) for array in arrays + trick))

    def after(self, codes: Ints) -> "Boards":
        """The boards once the seat on turn has played a card on each."""
        suit, card, seat = codes >> 13, codes & WHOLE_SUIT, self.seat
        in_suit = suit == FOUR
        live, voids, opener, tricks = (
            self.live ^ (card * in_suit),
            self.voids,
            self.opener,
            self.tricks,
        )
        if self.place == 0:
            opener = either(in_suit & (opener == UNOPENED), seat, opener)
            led, best, ruffed, winner = suit, card, np.zeros_like(suit), seat
        else:
            led = self.led
            shows_out = suit != led
            voids = voids | ((1 << seat) * shows_out) * (led == FOUR)
            ruffs = shows_out & (suit == 0)
            clean = self.ruffed == 0
            wins = (ruffs & clean) | ((card > self.best) & (ruffs | (clean & ~shows_out)))
            best, winner = either(wins, card, self.best), either(wins, seat, self.winner)
            ruffed = self.ruffed | ruffs
        if self.place == 3:
            seat, tricks = winner, tricks + 1 - (winner & 1)
        else:
            seat = (seat + 1) & 3
        return Boards(self.played + 1, live, voids, opener, seat, led, best, ruffed, winner, tricks)
