"""How well the model of who holds what foretells the holders: `python -m benchmarks.inference`.

The measure is log loss: the mean of −ln of the chance given to each unseen card's real holder.
"""

from random import Random

import numpy as np

from whist_protocol.cards import SEATS
from whist_server.bots import choose
from whist_server.bots.search.history import as_array
from whist_server.bots.search.kernel.inference import MODEL_ROWS
from whist_server.bots.search.trial import Trial
from whist_server.engine.dealing import shuffled
from whist_server.engine.playthrough import Playthrough

_DEALS, _DRAWS = 100, 400
_MODELS = {"learned": None, "voids and turn-up alone": np.ones((1, MODEL_ROWS), np.float32)}


def log_losses(level: str, deals: int) -> dict[str, float]:
    """At a level's leads to the third, sixth and ninth tricks, with that level in every seat."""
    losses: dict[str, list[float]] = {name: [] for name in _MODELS}
    for seed in range(deals):
        rng, game = Random(f"inference/{seed}"), Playthrough()
        game.deal(shuffled(rng.choice(SEATS), rng))
        while game.turn:
            view = game.view()
            if len(view.played) in (8, 20, 32):
                for name, odds in _MODELS.items():
                    drawn, _ = Trial(view, seed, odds=odds).draw(_DRAWS)
                    for number, seat in enumerate(SEATS):
                        if seat != view.seat:
                            right = drawn[:, [number]] & as_array(game.hands[seat]) != 0
                            losses[name] += list(
                                -np.log((right.sum(axis=0) + 0.5) / (_DRAWS + 1.5))
                            )
            game.play(choose(level, view, rng.getrandbits(32)).card)
    return {name: float(np.mean(each)) for name, each in losses.items()}


if __name__ == "__main__":
    for level in "easy", "normal", "expert":
        found = log_losses(level, _DEALS)
        print(level, *(f"{name} {loss:.3f}" for name, loss in found.items()), sep=", ")
