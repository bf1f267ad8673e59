"""How good a player is: tricks over par, as they would be with Normal in the other three seats."""

from math import sqrt

from whist_protocol.cards import Seat, partner_of
from whist_protocol.shapes import Bot

from .finished_deal import FinishedDeal
from .par import LEVELS_OVER_PAR

OPPONENTS_GIVE = {"easy": 0.97, "normal": 0.0, "hard": -0.23, "expert": -0.49}
"""The tricks a deal that a pair at each level gives away: `python -m benchmarks.coach company`."""

NOISE = 1.0
"""The standard deviation of one deal's tricks about its par."""
_LEEWAY = 0.1
"""A level's edge varies with its company: against Easy or Expert the levels lie closer together."""
_FEWEST_DEALS = 20


def company_gave(deal: FinishedDeal, seat: Seat) -> float:
    """The tricks that the other three were worth to the seat, card by card, beside Normals.

    People count as Normal, and so do their stand-ins, who are.
    """
    total, partner = 0.0, partner_of(seat)
    for index, other in enumerate(deal.players):
        player = deal.player_of(index)
        level = player.level if type(player) is Bot else "normal"
        if other == partner:
            total += LEVELS_OVER_PAR[level] - LEVELS_OVER_PAR["normal"]
        elif other != seat:
            total += OPPONENTS_GIVE[level] / 2
    return total / 13


def margin(deals: int) -> float:
    """Luck moves a mean by less than this 19 times in 20."""
    return 1.96 * NOISE / sqrt(deals)


def plays_like(over_par: float, deals: int) -> tuple[list[str], str | None]:
    """The levels that fit a total over par, the weakest first; none if it is too early to tell.

    Where none fits, it is the two that the player lies between, or else the nearest, with
    "above" or "below".
    """
    if deals < _FEWEST_DEALS:
        return [], None
    mean, reach = over_par / deals, margin(deals) + _LEEWAY
    levels = sorted(LEVELS_OVER_PAR, key=LEVELS_OVER_PAR.__getitem__)
    if fitting := [each for each in levels if abs(LEVELS_OVER_PAR[each] - mean) <= reach]:
        return fitting if fitting != levels else [], None
    weaker = sum(LEVELS_OVER_PAR[level] < mean for level in levels)
    return levels[max(0, weaker - 1) : weaker + 1], {0: "below", len(levels): "above"}.get(weaker)
