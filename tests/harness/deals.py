"""Deals for `create`."""

from random import Random

import msgspec

from whist_server.engine.dealing import shuffled


def a_deal(seed=1, dealer="E"):
    """By default South, the host, leads."""
    return msgspec.to_builtins(shuffled(dealer, Random(seed)))


def a_suit_each(dealer="S"):
    """The dealer holds every trump, so the dealer's side wins a treble whatever is played."""
    suits = dict(zip("NESW", "SHDC", strict=True))
    hands = {seat: [rank + suit for rank in "23456789TJQKA"] for seat, suit in suits.items()}
    return {"dealer": dealer, "turn_up": hands[dealer][0], "hands": hands}
