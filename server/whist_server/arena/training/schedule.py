"""The order of the training. Each step is stored before the next, which plays by it."""

from random import Random

import numpy as np

from ...bots.search import weights
from .inference import learn_inference
from .network import learn_network
from .policy import learn_book, practise
from .records import record_deals


def train(has_trumps: bool, effort: float) -> None:
    """`effort` scales the number of deals at every step."""

    def scaled(number: int) -> int:
        return max(1, round(number * effort))

    dealer, rng = Random(1), np.random.default_rng(1)
    strangers = record_deals(has_trumps, scaled(14_000), dealer, with_expert=False)
    book = learn_book(strangers, max(40, scaled(300)), rng)
    weights.store("policy", has_trumps, [book, practise(book, has_trumps, scaled(800), rng)])
    weights.store("network", has_trumps, learn_network(has_trumps, scaled(250), rng))
    weights.store("inference", has_trumps, learn_inference(strangers, scaled(150), rng))
    experts = record_deals(has_trumps, scaled(4000), dealer, with_expert=True)
    weights.store("inference", has_trumps, learn_inference(strangers + experts, scaled(700), rng))
