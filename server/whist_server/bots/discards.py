"""What to play with none of the suit led: ruff, or throw something away."""

from whist_protocol.cards import Card, Suit

from ..engine.trick import beats
from .memory import RANK, Memory
from .reasons import Choice, Reason


def dont_ruff_partner(m: Memory) -> Choice | None:
    if m.best.seat != m.partner or not _ruffs(m) or len(m.trumps) == m.cards_left:
        return None
    if not m.to_play or m.best.card[1] == m.trump or not m.may_top(m.left, m.best.card):
        return Choice(_discard(m), Reason.DONT_RUFF_PARTNER)
    return None


def keep_strong_trumps(m: Memory) -> Choice | None:
    doubtful = len(m.trick) == 1 and m.may_top(m.partner, m.best.card)
    if doubtful and _ruffs(m) and len(m.trumps) == 4 < m.cards_left and m.above(m.trumps[1]) <= 2:
        return Choice(_discard(m), Reason.KEEP_TRUMPS)
    return None


def ruff_above_turn_up(m: Memory) -> Choice | None:
    """The dealer, on the left and out of the suit too, would overruff with the turn-up."""
    if m.turn_up and m.to_play and m.dealer == m.left and m.may_ruff(m.left, m.led):
        ruffs = _ruffs(m)
        above = [card for card in ruffs if RANK[card] > RANK[m.turn_up]]
        if above and above[-1] != ruffs[-1]:
            return Choice(above[-1], Reason.TURN_UP)
    return None


def ruff(m: Memory) -> Choice | None:
    ruffs = _ruffs(m)
    if not ruffs:
        return None
    if len(m.trumps) == m.cards_left and m.best.seat == m.partner:
        return Choice(m.trumps[-1], Reason.ONLY_TRUMPS)
    return Choice(ruffs[-1], Reason.OVERRUFF if m.best.card[1] == m.trump else Reason.RUFF)


def undertrump(m: Memory) -> Choice | None:
    if len(m.trumps) == m.cards_left:
        return Choice(m.trumps[-1], Reason.ONLY_TRUMPS)
    return None


def discard_from_best_guarded(m: Memory) -> Choice | None:
    if not any(m.showed_trumps(seat) for seat in m.opponents) or m.showed_trumps(m.partner):
        return None
    suit = max((suit for suit in m.plain if m.hand[suit]), key=lambda suit: _spare(m, suit))
    if _spare(m, suit) >= 2 and not m.is_master(m.hand[suit][-1]):
        return Choice(m.hand[suit][-1], Reason.DISCARD_GUARDED)
    return None


def discard_from_weakest(m: Memory) -> Choice:
    return Choice(_discard(m), Reason.DISCARD_WEAKEST)


RULES = (
    dont_ruff_partner,
    keep_strong_trumps,
    ruff_above_turn_up,
    ruff,
    undertrump,
    discard_from_best_guarded,
    discard_from_weakest,
)


def _ruffs(m: Memory) -> list[Card]:
    return [card for card in m.trumps if beats(card, m.best.card, m.trump)]


def _spare(m: Memory, suit: Suit) -> int:
    """The cards beyond those that the suit's best card needs as guards."""
    cards = m.hand[suit]
    return len(cards) - 1 - m.above(cards[0])


def _discard(m: Memory) -> Card:
    """The lowest card of the plain suit that will miss it least."""

    def loss(suit: Suit) -> tuple[float, int]:
        cards = m.hand[suit]
        above = m.above(cards[0])
        if m.is_master(cards[-1]):
            return 10 - len(cards) / 10, 0
        if _spare(m, suit) == 0 and above <= 3:  # the last guard
            return 8 - 2 * above, 0
        return len(cards) / 2 + (_spare(m, suit) > 0), RANK[cards[-1]]

    return m.hand[min((suit for suit in m.plain if m.hand[suit]), key=loss)][-1]
