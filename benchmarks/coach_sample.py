"""Prints positions with the coach's sentences, for a reader who knows whist and not our code.

python -m benchmarks.coach_sample COUNT SEED [LANGUAGE]

Every sentence is drawn about equally often, so the rare ones are read as much as the common.
"""

import sys
from collections import defaultdict
from collections.abc import Iterator
from importlib import import_module
from itertools import chain, zip_longest
from random import Random
from typing import Any

from whist_protocol.cards import SUITS, Card
from whist_protocol.coaching import Facts
from whist_server.study.analysis import verdict

_sayings: Any = import_module("tests.coach.sayings")
_SEATS = {"N": "North", "E": "East", "S": "South", "W": "West"}
_SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs", "NT": "none"}
_SIGNS = dict(zip(SUITS, "♠♥♦♣", strict=True))
_DEALS, _ANALYSED = 300, 25


def _slips(seed: int) -> Iterator[Any]:
    rng = Random(seed)
    for view in _sayings.turns(seed):
        found = verdict(view, rng.choice(view.legal))
        if found and found.slip and not found.by_the_book:
            at, facts = _sayings.Position(view), found.slip_facts or Facts()
            yield _sayings.Saying(f"slip.{found.slip}", at, found.card, facts, better=found.best)


def sample(count: int, seed: int) -> list[Any]:
    rng, by_key = Random(seed), defaultdict(list)
    for deal in range(seed * 1000, seed * 1000 + _DEALS):
        slips = _slips(deal) if deal % 1000 < _ANALYSED else ()
        for said in chain(_sayings.reasons(deal, whims=0.03), _sayings.meanings(deal, 0.03), slips):
            by_key[said.key].append(said)
    for each in by_key.values():
        rng.shuffle(each)
    drawn = [said for said in chain(*zip_longest(*by_key.values())) if said][:count]
    return rng.sample(drawn, len(drawn))


def _short(card: Card) -> str:
    return card[0].replace("T", "10") + _SIGNS[card[1]]  # type: ignore[index]


def _sentence(said: Any, language: str) -> str:
    facts, card = said.facts, said.facts.card
    words = _sayings.phrases(language, "core") | _sayings.phrases(language)
    gaps = {
        "suit": words[f"suit.{said.card[1]}"],
        "of_suit": words[f"none_of.{said.card[1]}"],
        "that": words.get(f"suit.{facts.suit}"),
        "of_that": words.get(f"none_of.{facts.suit}"),
        "who": words.get(f"seat.{facts.seat}"),
        "other": card
        and words["card"].format(rank=words[f"rank.{card[0]}"], suit=words[f"of.{card[1]}"]),
    }
    return str(said.phrase(language).format(n=facts.count, **gaps))


def described(said: Any, language: str = "en") -> str:
    knower, player, card = said.asker or said.at, _SEATS[said.at.me], _short(said.card)
    shown = (
        knower.turn_up and f" {_SEATS[knower.dealer]} dealt, turning up {_short(knower.turn_up)}."
    )
    tricks = " / ".join(" ".join(f"{p.seat}:{_short(p.card)}" for p in t) for t in knower.tricks)
    held = ("".join(c[0] for c in knower.held(suit)).replace("T", "10") for suit in SUITS)
    hand = "  ".join(_SIGNS[suit] + (ranks or "-") for suit, ranks in zip(SUITS, held, strict=True))
    if said.asker:
        trick = len(said.at.played) // 4 + 1
        event = f"{_SEATS[knower.me]} asks what partner {player}'s {card} in trick {trick} said"
    elif said.better:
        event = f"{player} plays {card}; Expert prefers {_short(said.better)}. Of {card}"
    else:
        event = f"{player} is to play, and is advised {card}"
    return (
        f"Trumps: {_SUITS[knower.trump]}.{shown or ''}\n  Play: {tricks or 'none yet'}\n"
        f"  {_SEATS[knower.me]} now holds: {hand}\n  {event}: “{_sentence(said, language)}”"
    )


if __name__ == "__main__":
    for number, saying in enumerate(sample(int(sys.argv[1]), int(sys.argv[2])), 1):
        print(f"{number}. {described(saying, *sys.argv[3:])}\n")
