"""A challenge: the same deals for all, and each result against the field's."""

from collections.abc import Sequence
from random import Random
from typing import get_args

from whist_protocol.cards import SEATS
from whist_protocol.shapes import Level
from whist_protocol.tournament_commands import OpenTournament
from whist_protocol.tournaments import Conditions

from ..engine.dealing import shuffled
from ..tournaments.rules import TRUMPS
from .state import BotResult, Challenge, ChallengeEntry, Finisher

Records = dict[str, bytes | None] | None

DEALS = 4
LEVELS: tuple[Level, ...] = get_args(Level)


def new_challenge(
    order: OpenTournament,
    organiser: str | None,
    rng: Random,
    day: str | None = None,
    like: Conditions | None = None,
) -> Challenge:
    trumps = list[str](order.trumps or TRUMPS)
    asked = Conditions(1, order.deals or DEALS, trumps, order.pace, "winners", False, order.title)
    conditions = like or asked
    deals = conditions.deals
    first = rng.randrange(4)
    return Challenge(
        organiser,
        order.name,
        conditions,
        secret=f"{rng.getrandbits(128):032x}",
        layouts=[shuffled(SEATS[(first + deal) % 4], rng) for deal in range(deals)],
        counts=[[0] * 14 for _ in range(deals)],
        bots={level: [None] * deals for level in LEVELS},
        day=day,
    )


def start(challenge: Challenge, player: str, records: Records) -> ChallengeEntry | None:
    done = any(finisher.player == player for finisher in challenge.listed)
    noted = player in challenge.under_way
    return None if done or noted else ChallengeEntry(starter=player, records=records)


def finish(
    challenge: Challenge, finisher: Finisher, looked_at: int, records: Records
) -> ChallengeEntry | None:
    """The store had no result of this player's when `looked_at` people had finished.

    Any since then are among the listed, unless very many have. None means look again.
    """
    if challenge.finishers - looked_at > len(challenge.listed):
        return None
    if any(other.player == finisher.player for other in challenge.listed):
        return None
    return ChallengeEntry(finisher=finisher, records=records)


def bot_result(challenge: Challenge, result: BotResult, records: Records) -> ChallengeEntry | None:
    known = challenge.bots[result.level][result.deal - 1] is not None
    return None if known else ChallengeEntry(bot=result, records=records)


def bots_to_play(challenge: Challenge) -> list[tuple[str, int]]:
    """Each level and deal that has no result yet."""
    return [
        (level, deal)
        for level, results in challenge.bots.items()
        for deal, tricks in enumerate(results, 1)
        if tricks is None
    ]


def needs_field(challenge: Challenge) -> bool:
    """The bots play once somebody has begun, so a link that nobody opens costs nothing."""
    return not challenge.is_empty and bool(bots_to_play(challenge))


def percent(counts: Sequence[Sequence[int]], tricks: Sequence[int]) -> float:
    """For one who is in the counts: 1 for each other who took fewer, and ½ for as many."""
    earned = sum(sum(c[:t]) + (c[t] - 1) / 2 for c, t in zip(counts, tricks, strict=True))
    return 100 * earned / sum(sum(count) - 1 for count in counts)
