"""The coach's figures in docs/coach.md. Each measure yields its figure so far after every deal."""

import argparse
from collections.abc import Iterator
from itertools import product
from random import Random
from time import process_time

import numpy as np

from whist_protocol.cards import SEATS, Card
from whist_protocol.shapes import Bot, Layout, Pair, Play, Rules
from whist_protocol.view import View
from whist_server.bots import choose
from whist_server.bots.memory import JACK, RANK, Memory
from whist_server.bots.search.open_hands import expected_tricks
from whist_server.bots.sense import Silly, silliness
from whist_server.engine.dealing import shuffled
from whist_server.engine.playthrough import Playthrough
from whist_server.study.analysis import verdict
from whist_server.study.finished_deal import finished_deal
from whist_server.study.par import LEVELS_OVER_PAR, PLAYOUTS
from whist_server.study.rating import company_gave, plays_like


def _turns(seed: int) -> Iterator[tuple[Layout, View]]:
    """Normal's play at any score, one deal in five at no trumps."""
    rng = Random(f"coach/{seed}")
    rules = Rules(trumps=("NT",)) if seed % 5 == 4 else Rules()
    table = Playthrough(Pair(NS=rng.randrange(5), EW=rng.randrange(5)), rules=rules)
    table.deal(layout := shuffled(rng.choice(SEATS), rng))
    while table.turn:
        yield layout, (view := table.view())
        table.play(choose("normal", view, 0).card)


def _worth(layout: Layout, view: View, card: Card) -> float:
    """To the seat's side, as the cards really lie: the analysis never sees that."""
    assert view.seat
    played = [*view.played, Play(view.seat, card)]
    tricks = expected_tricks(layout.hands, layout.dealer, view.trump, played, 300, 1)
    return tricks if view.seat in "NS" else 13 - tricks


def blunders(seeds: range) -> Iterator[str]:
    """An honour under a winner, or partner's winner ruffed, that really cost half a trick."""
    plain = named = in_words = 0
    for seed in seeds:
        for layout, view in _turns(seed):
            card = _blunder(view)
            sound = choose("normal", view, 0).card
            if card and _worth(layout, view, sound) - _worth(layout, view, card) >= 0.5:
                found = verdict(view, card)
                plain += 1
                named += bool(found and found.mistake)
                in_words += bool(found and found.mistake and found.slip)
        yield f"{named} of {plain} plain blunders were called mistakes, {in_words} with words"


def _blunder(view: View) -> Card | None:
    m = Memory(view)
    for card in view.legal:
        silly = silliness(m, card)
        if silly == Silly.RUFFED_PARTNER or (silly == Silly.THREW_HIGH_CARD and RANK[card] >= JACK):
            return card
    return None


def expert(seeds: range) -> Iterator[str]:
    """Expert's cards from other trials than the analysis's, judged as a person's would be."""
    rng, blamed = Random(1), []
    for seed in seeds:
        for _, view in _turns(seed):
            if found := verdict(view, choose("expert", view, rng.getrandbits(32)).card):
                blamed.append(found.mistake)
        yield f"{sum(blamed)} of {len(blamed)} real choices were called mistakes"


def par(seeds: range) -> Iterator[str]:
    """Each level in one seat, with Normal in the other three."""
    results: dict[str, list[float]] = {level: [] for level in LEVELS_OVER_PAR}
    pars = []
    for seed in seeds:
        layout = shuffled(SEATS[seed % 4], Random(f"par/{seed}"))
        for level, tricks in results.items():
            rng, table = Random(f"{level}/{seed}"), Playthrough(rules=Rules("tricks", 8))
            table.deal(layout)
            trump = table.view().trump
            while seat := table.turn:
                player = level if seat == "S" else "normal"
                table.play(choose(player, table.view(), rng.getrandbits(32)).card)
            tricks.append(table.table.sheet[-1].tricks["NS"])
        pars.append(expected_tricks(layout.hands, layout.dealer, trump, [], PLAYOUTS, 0))
        yield "".join(_over_par(level, tricks, pars) for level, tricks in results.items())


def _over_par(level: str, tricks: list[float], pars: list[float]) -> str:
    over = np.subtract(tricks, pars)
    margin, luck = 1.96 * over.std() / len(over) ** 0.5, 1 - over.var() / (np.var(tricks) or 1)
    return (
        f"\n  {level}: {over.mean():+.2f} ± {margin:.2f} over par,"
        f" which takes out {luck:.1%} of the variance and leaves {over.std():.2f} tricks"
    )


def _over_par_against(
    level: str, opponents: str, layout: Layout, rng: Random
) -> tuple[float, float]:
    """South's tricks over par beside Normal, and what the record puts down to the company."""
    levels = {"S": level, "N": "normal", "E": opponents, "W": opponents}
    table = Playthrough(rules=Rules("tricks", 8))
    for seat in SEATS:
        table.table.seats[seat] = Bot(seat, levels[seat])
    table.deal(layout)
    while turn := table.turn:
        table.play(choose(levels[turn], table.view(), rng.getrandbits(32)).card)
    deal = finished_deal(table.table, [None] * 52, 0)
    worth = expected_tricks(layout.hands, layout.dealer, deal.trump, [], PLAYOUTS, 0)
    return deal.score.tricks["NS"] - worth, company_gave(deal, "S")


def company(seeds: range) -> Iterator[str]:
    """What a pair of opponents at each level gives Normal, beside what a Normal pair does."""
    results: dict[str, list[float]] = {level: [] for level in LEVELS_OVER_PAR}
    for seed in seeds:
        layout = shuffled(SEATS[seed % 4], rng := Random(f"company/{seed}"))
        for level, over in results.items():
            over.append(_over_par_against("normal", level, layout, rng)[0])
        gains = {level: np.subtract(over, results["normal"]) for level, over in results.items()}
        yield ", ".join(
            f"{level} {gain.mean():+.2f} ± {1.96 * gain.std() / len(gain) ** 0.5:.2f}"
            for level, gain in gains.items()
        )


def rating(seeds: range) -> Iterator[str]:
    """What each level is told of itself in a player's seat, against each level."""
    totals = dict.fromkeys(product(LEVELS_OVER_PAR, repeat=2), 0.0)
    for deals, seed in enumerate(seeds, 1):
        for level, opponents in totals:
            rng = Random(f"told/{level}/{opponents}/{seed}")
            over, given = _over_par_against(level, opponents, shuffled(SEATS[seed % 4], rng), rng)
            totals[level, opponents] += over - given
        yield "".join(
            f"\n  {level} against {opponents}: {total / deals:+.2f},"
            f" told {plays_like(total, deals)}"
            for (level, opponents), total in totals.items()
        )


MEASURES = {each.__name__: each for each in (blunders, expert, par, company, rating)}


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m benchmarks.coach",
        description="\n".join(f"{name}: {measure.__doc__}" for name, measure in MEASURES.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("measure", choices=MEASURES)
    parser.add_argument("deals", type=int, help="how many to generate, the same ones each time")
    parser.add_argument("--first", type=int, default=0, help="the first deal's seed, for others")
    asked = parser.parse_args()
    if asked.deals < 1:
        parser.error("it takes at least one deal")
    seeds = range(asked.first, asked.first + asked.deals)
    for done, figure in enumerate(MEASURES[asked.measure](seeds), 1):
        if done % 100 == 0 or done == asked.deals:
            print(f"{done} deals, {process_time():.0f} s of CPU: {figure}", flush=True)


if __name__ == "__main__":
    main()
