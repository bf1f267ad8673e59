"""What each side's cards were worth: luck, told from skill."""

from whist_protocol.coaching import Par, Worth

from .finished_deal import FinishedDeal

PLAYOUTS = 400

LEVELS_OVER_PAR = {"easy": -0.50, "normal": 0.04, "hard": 0.19, "expert": 0.32}
"""Each level's mean in one seat, with Normal in the rest: `python -m benchmarks.coach par 1000`."""


def par(deal: FinishedDeal) -> Par:
    """It depends on the hands, the dealer and trumps alone. Run it in a worker."""
    return Par(deal.score.number, worth_after(deal, 0))


def worth_after(deal: FinishedDeal, tricks: int) -> Worth:
    """Each side's mean tricks in the deal, over playouts of the real hands after some tricks."""
    from ..bots.search.open_hands import expected_tricks  # the server itself never needs NumPy

    played = deal.played[: 4 * tricks]
    mean = expected_tricks(deal.layout.hands, deal.dealer, deal.trump, played, PLAYOUTS, 0)
    return Worth(NS=round(mean, 2), EW=round(13 - round(mean, 2), 2))
