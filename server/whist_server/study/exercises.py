"""Finds positions worth practising, and judges an answer. It needs NumPy: run it in a worker."""

from collections.abc import Iterator
from random import Random

from whist_protocol.answers import Tried, Verdict
from whist_protocol.cards import SEATS, Card, Seat
from whist_protocol.practice import Exercise, Topic
from whist_protocol.view import View

from ..bots import Reason, choose
from ..bots.facts import facts_of
from ..bots.levels import runs_of
from ..bots.memory import RANK, Memory
from ..bots.normal import by_the_maxims
from ..bots.search.trial import Trial
from ..engine.dealing import shuffled
from ..engine.playthrough import Playthrough
from . import positions
from .analysis import MISTAKE, verdict
from .board_code import board_of
from .finished_deal import FinishedDeal
from .reasons import turns

CLEARLY_WORSE = 0.35
"""In tricks: what a beginner's card must cost."""
_AS_GOOD = 0.05
_DEALS_TRIED = (100, 800)
"""Most positions fail on the first few."""
_MOST_DEALS = 100
"""Looked through for each position that is wanted."""
_TEACH_NOTHING = {
    *(Reason.CANNOT_WIN, Reason.CANNOT_HELP, Reason.MUST_OVERTAKE, Reason.ALL_EQUAL),
    *(Reason.ONLY_TRUMPS, Reason.NO_SAFE_LEAD, Reason.SAFE_LEAD, Reason.TOP_OF_WEAK_SUIT),
    *(Reason.ONLY_SUIT, Reason.DISCARD_ONLY_SUIT, Reason.DISCARD_SPARE, Reason.DISCARD_WINNER),
    *(Reason.CALL_FOR_TRUMPS, Reason.FREE_COVER, Reason.LOWEST_OF_SEQUENCE),
    *(Reason.LEAD_LOWER_EQUAL, Reason.DISCARD_SINGLETON, Reason.REST_OF_LONG_SUIT),
}
"""Their sentences don't say why the card is better than a beginner's."""

Mistake = tuple[str, Topic, float]
"""A position's code, its topic, and the tricks that were lost."""


def mistakes_in(deal: FinishedDeal, seat: Seat) -> list[Mistake]:
    """Among the cards that the seat's last player chose."""
    since = max((each.until for each in deal.earlier if each.seat == seat), default=0)
    found: list[Mistake] = []
    for index, (view, card) in enumerate(turns(deal)):
        if view.seat != seat or index < since or deal.reasons[index]:
            continue
        if card == choose("normal", view, 0).card:
            continue  # never a mistake, so the search is spared
        if (judged := verdict(view, card)) and judged.mistake:
            topic = positions.topic_of(view, card, judged.best)
            found.append((positions.encode(deal, index), topic, judged.cost))
    return found


def judge(code: str, card: Card) -> Tried:
    view = positions.decode(code).table().view()
    judged = verdict(view, card) or Verdict(len(view.played), card, card, 0.0, False)
    m, advice = Memory(view), choose("normal", view, 0)
    if advice.card != card:
        return Tried(judged)
    return Tried(judged, advice.reason.value, facts_of(m, advice))


def fresh(seed: int, count: int, topic: Topic | None) -> list[Exercise]:
    """Each from a deal of its own. With no `topic`, each is on another while that can be had."""
    rng, found = Random(seed), list[Exercise]()
    for tried in range(_MOST_DEALS * count):
        if len(found) == count:
            break
        choosy = not topic and tried < _MOST_DEALS // 3
        taken = {each.topic for each in found} if choosy else set()
        deal, candidates = _deal_by_normal(rng)
        for index, cards, about in rng.sample(candidates, len(candidates)):
            wanted = about == topic if topic else about not in taken
            if wanted and _is_clear(positions.Position(deal, index).table().view(), *cards):
                found.append(Exercise(positions.encode(deal, index), about, mine=False))
                break
    return found


def _deal_by_normal(rng: Random) -> tuple[FinishedDeal, list[tuple[int, tuple[Card, Card], Topic]]]:
    """With the turns at which a maxim's card and a beginner's differ."""
    table, candidates = Playthrough(), []
    table.deal(shuffled(rng.choice(SEATS), rng))
    for index in range(52):
        view = table.view()
        card = view.legal[0]
        if len(view.legal) > 1:
            maxim = by_the_maxims(m := Memory(view))
            card, equals = maxim.card, runs_of(m, view.legal, maxim.card)[0]
            for other in dict.fromkeys(_beginners_cards(m, view.legal)):
                if other not in equals and maxim.reason not in _TEACH_NOTHING:
                    candidates.append((index, (card, other), positions.topic_of(view, other, card)))
        table.play(card)
    return board_of(table, 1, ("-", "-", "-", "-")), candidates


def _beginners_cards(m: Memory, legal: list[Card]) -> Iterator[Card]:
    """One grabs every trick with the highest card, and another always plays the lowest.

    With a card to throw, the first parts with the longest suit, having so many.
    """
    by_rank = sorted(legal, key=RANK.__getitem__)
    plain = [card for card in by_rank if card[1] != m.trump] or by_rank
    if not m.trick:
        yield plain[-1]
    elif winners := [card for card in by_rank if m.beats(card)]:
        yield winners[-1] if winners[0][1] == m.led else winners[0]
    elif plain[0][1] != m.led:
        yield max(plain, key=lambda card: len(m.hand[card[1]]))
    yield plain[0]


def _is_clear(view: View, maxim: Card, beginners: Card) -> bool:
    """The maxim's card is the best, most others are mistakes, and the beginner's is a bad one."""
    runs = runs_of(Memory(view), view.legal, maxim)
    tempting = next(place for place, run in enumerate(runs) if beginners in run)
    trial = Trial(view, seed=0)
    for deals in _DEALS_TRIED:
        tricks = trial.try_cards([run[0] for run in runs], deals).tricks.mean(axis=1)
        costs = tricks[0] - tricks
        most_are_worse = 2 * (costs >= MISTAKE).sum() >= len(runs)
        if costs.min() < -_AS_GOOD or costs[tempting] < CLEARLY_WORSE or not most_are_worse:
            return False
    # The judge must see it so too, and have the maxim's sentence to give.
    judged = verdict(view, beginners)
    return bool(judged and judged.mistake and judged.reason)
