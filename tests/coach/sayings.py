"""What the coach says in generated deals, with the position and the real hands beside it."""

import json
import re
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from pathlib import Path
from random import Random

import whist_client
from tests.coach.position import Position
from whist_protocol.cards import SEATS, partner_of
from whist_protocol.coaching import Facts
from whist_protocol.shapes import Pair, Rules
from whist_server.bots import choose
from whist_server.bots.facts import facts_of
from whist_server.bots.memory import Memory
from whist_server.engine.dealing import shuffled
from whist_server.engine.playthrough import Playthrough
from whist_server.study.meanings import meaning

LANG = Path(whist_client.__file__).parent / "web/lang"
GAMES = [Rules(), Rules(), Rules("classic", 7, ("D",)), Rules("tricks", 1, ("NT",))]


@dataclass
class Saying:
    key: str
    at: Position
    """Of the card's player, before the card."""
    card: str
    facts: Facts
    hands: dict | None = None
    """What everybody really held then."""
    better: str | None = None
    """Expert's card, beside a slip."""
    asker: Position | None = None
    """Of the partner who asks what the card says, at the time of asking."""

    def phrase(self, language="en"):
        words = phrases(language)
        phrase = words.get(f"{self.key}.{self.at.trump}", words[self.key])
        if isinstance(phrase, dict):
            count = self.facts.count
            form = "one" if count == 1 else "few" if count < 5 else "many"
            return phrase.get(form, phrase["other"])
        return phrase

    def partners_positions(self):
        """The turn again, with each holding of the card's suit that the asker thinks possible."""
        seat, asker, suit = self.at.me, self.asker, self.card[1]
        since = [play.card for play in asker.played[len(self.at.played) :] if play.seat == seat]
        sure = [card for card, who in asker.holders.items() if who == {seat}]
        may = sorted(card for card, who in asker.holders.items() if who > {seat})
        same, others = [c for c in may if c[1] == suit], [c for c in may if c[1] != suit]
        room = asker.count(seat) - len(sure)
        for length in range(max(0, room - len(others)), min(room, len(same)) + 1):
            for held in combinations(same, length):
                yield self.at.with_hand([*since, *sure, *held, *others[: room - length]])


@cache
def phrases(language, file="reasons"):
    """Without the marks of their terms."""
    text = (LANG / language / f"{file}.json").read_text("utf-8")
    return json.loads(re.sub(r"\[([^]|]+)(\|\w+)?]", r"\1", text))


def tables(seed, whims=0.1):
    """Each turn of a deal by Normal, with some cards at random for positions that it avoids."""
    rng = Random(seed)
    table = Playthrough(Pair(NS=rng.randrange(5), EW=rng.randrange(5)), rules=GAMES[seed % 4])
    table.deal(shuffled(rng.choice(SEATS), rng))
    while table.turn:
        yield table
        view = table.view()
        table.play(
            rng.choice(view.legal) if rng.random() < whims else choose("normal", view, 0).card
        )


def turns(seed):
    return (table.view() for table in tables(seed))


def hands_at(table):
    return {seat: list(table.hands[seat]) for seat in SEATS}


def reasons(seed, level="normal", whims=0.1):
    for table in tables(seed, whims):
        view = table.view()
        choice = choose(level, view, seed)
        facts = facts_of(Memory(view), choice)
        yield Saying(f"reason.{choice.reason}", Position(view), choice.card, facts, hands_at(table))


def meanings(seed, whims=0.1):
    """Each card is asked about at once or, one time in three, up to three tricks later."""
    rng, turns_so_far, due = Random(seed), [], {}
    for now, table in enumerate(tables(seed, whims)):
        for index in due.pop(now, []):
            at, hands = turns_so_far[index]
            view = table.view(partner_of(at.me))
            told, facts = meaning(view, index)
            card = view.played[index].card
            yield Saying(f"meaning.{told}", at, card, facts, hands, asker=Position(view))
        turns_so_far.append((Position(table.view()), hands_at(table)))
        due.setdefault(now + 1 + (rng.randrange(12) if rng.random() < 1 / 3 else 0), []).append(now)
