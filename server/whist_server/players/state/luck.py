"""What a player was dealt, beside what a fair shuffle gives."""

from functools import cache
from math import ceil, floor, sqrt

from msgspec import Struct

from whist_protocol.cards import Card, Seat
from whist_protocol.players import Luck

from ...engine.scoring import HONOURS

_DEVIATIONS = 1.96


class Sample(Struct, frozen=True, array_like=True):
    """A number of cards held, with the mean and the variance that chance gives it. They add up."""

    deals: int = 0
    held: int = 0
    mean: float = 0.0
    variance: float = 0.0

    def __add__(self, other: "Sample") -> "Sample":
        return Sample(
            self.deals + other.deals,
            self.held + other.held,
            self.mean + other.mean,
            self.variance + other.variance,
        )

    def shown(self) -> Luck:
        spread = _DEVIATIONS * sqrt(self.variance)
        low, high = max(0, floor(self.mean - spread)), ceil(self.mean + spread)
        return Luck(self.deals, self.held, round(self.mean, 1), low, high)


def samples(
    hand: list[Card], seat: Seat, dealer: Seat, trump: str, turn_up: Card | None
) -> dict[str, Sample]:
    """The turn-up is the dealer's and a trump by rule, so the odds are those of the other cards."""

    odds = _odds(seat == dealer, trump, turn_up)
    return {
        name: Sample(1, len(kind.intersection(hand)), mean, variance)
        for name, (kind, mean, variance) in odds.items()
    }


@cache
def _odds(
    deals: bool, trump: str, turn_up: Card | None
) -> dict[str, tuple[set[Card], float, float]]:
    kinds = {"aces": {"A" + suit for suit in "SHDC"}}
    if trump != "NT":
        kinds["trumps"] = {rank + trump for rank in "23456789TJQKA"}
        kinds["honours"] = {rank + trump for rank in HONOURS}
    shown, odds = turn_up is not None, {}
    mine = shown and deals
    pack, drawn = 52 - shown, 13 - mine
    for name, kind in kinds.items():
        share = len(kind - {turn_up}) / pack
        variance = drawn * share * (1 - share) * (pack - drawn) / (pack - 1)
        odds[name] = kind, drawn * share + (mine and turn_up in kind), variance
    return odds
