"""What to play with none of the suit led: ruff, or throw something away."""

from whist_protocol.cards import Card, Seat, Suit

from .memory import JACK, RANK, Memory
from .reasons import Choice, Reason


def only_trumps(m: Memory) -> Choice | None:
    if not m.has_plain_cards and (not _ruffs(m) or m.partner_has_it):
        return Choice(m.trumps[-1], Reason.ONLY_TRUMPS)
    return None


def dont_ruff_partner(m: Memory) -> Choice | None:
    if not m.partner_has_it or not (ruffs := _ruffs(m)):
        return None
    if m.is_certain(m.best.card):
        return Choice(_discard(m), Reason.DONT_RUFF_PARTNER)
    if m.is_safe(m.best.card):
        return Choice(_discard(m), Reason.LEAVE_PARTNERS_WINNER)
    if m.left_may_overruff and not m.is_safe(ruffs[-1]):
        return Choice(_discard(m), Reason.AVOID_OVERRUFF)
    return Choice(_discard(m), Reason.TRUST_PARTNER) if m.may_survive(m.best.card) else None


def leave_it_to_partner(m: Memory) -> Choice | None:
    """Second hand, when partner can do as well in last place."""
    if not _may_pass(m):
        return None
    if m.partner_is_marked:
        return Choice(_discard(m), Reason.PARTNER_MARKED)
    enough_out, few_held = len(m.unseen[m.trump]) >= 3, len(m.trumps) * 2 <= m.cards_left
    if m.may_ruff(m.partner, m.led) and enough_out and few_held:
        return Choice(_discard(m), Reason.PARTNER_RUFFS)
    return None


def ruff_too_high_to_beat(m: Memory) -> Choice | None:
    """The player on the left is out of the suit too, and there are best trumps to spare."""
    ruffs = _ruffs(m)
    masters = [card for card in ruffs if m.is_master(card)]
    enough = min(3, len(m.unseen[m.trump]) + 1, max(2, len(m.trumps) - 1))
    if m.left_may_overruff and len(masters) >= enough and not m.is_safe(ruffs[-1]):
        return Choice(masters[-1], Reason.RUFF_HIGH)
    return None


def avoid_the_overruff(m: Memory) -> Choice | None:
    """Second hand, before a void, while partner may hold a higher card of the suit."""
    if not _may_pass(m) or not m.left_may_overruff or m.is_safe(m.trumps[-1]):
        return None
    if m.seems_to_top(m.partner, m.best.card):
        return Choice(_discard(m), Reason.AVOID_OVERRUFF)
    return None


def keep_strong_trumps(m: Memory) -> Choice | None:
    if not _may_pass(m) or len(m.trumps) != 4 or m.above(m.trumps[1]) > 2:
        return None
    if m.seems_to_top(m.partner, m.best.card) and m.above(card := _discard(m)) > 1:
        return Choice(card, Reason.KEEP_TRUMPS)
    return None


def ruff_above_turn_up(m: Memory) -> Choice | None:
    """The dealer, on the left and out of the suit too, would overruff with the turn-up."""
    if m.turn_up and m.dealer == m.left and m.left_may_overruff and len(m.trick) == 2:
        above = [card for card in _ruffs(m) if RANK[card] > RANK[m.turn_up]]
        if above and above[-1] != _ruffs(m)[-1]:
            return Choice(above[-1], Reason.ABOVE_TURN_UP)
    return None


def ruff(m: Memory) -> Choice | None:
    if not (ruffs := _ruffs(m)):
        return None
    if m.trick_is_partners:
        return Choice(ruffs[-1], Reason.RUFF_TO_BE_SURE)
    return Choice(ruffs[-1], Reason.OVERRUFF if m.best.card[1] == m.trump else Reason.RUFF)


def discard_from_best_guarded(m: Memory) -> Choice | None:
    if not strong_opponent(m) or m.showed_trumps(m.partner):
        return None
    suit = max((suit for suit in m.plain if m.hand[suit]), key=lambda suit: _spare(m, suit))
    card = m.hand[suit][-1]
    if _spare(m, suit) >= 2 and m.above(card) >= 2:
        return Choice(card, Reason.DISCARD_GUARDED)
    return None


def discard(m: Memory) -> Choice:
    card = _discard(m)
    if m.is_master(card):
        return Choice(card, Reason.DISCARD_WINNER)
    others = [suit for suit in m.plain if m.hand[suit] and suit != card[1]]
    if not others:
        return Choice(card, Reason.DISCARD_ONLY_SUIT)
    if all(_is_weaker(m, card[1], other) for other in others):
        return Choice(card, Reason.DISCARD_WEAKEST)
    alone = len(m.hand[card[1]]) == 1
    return Choice(card, Reason.DISCARD_SINGLETON if alone else Reason.DISCARD_SPARE)


RULES = (
    only_trumps,
    dont_ruff_partner,
    leave_it_to_partner,
    ruff_too_high_to_beat,
    avoid_the_overruff,
    keep_strong_trumps,
    ruff_above_turn_up,
    ruff,
    discard_from_best_guarded,
    discard,
)


def strong_opponent(m: Memory) -> Seat | None:
    """One who has led or called for trumps, and may have some still."""
    return next((s for s in m.opponents if m.showed_trumps(s) and m.may_hold(s, m.trump)), None)


def _may_pass(m: Memory) -> bool:
    """Second hand, with the choice of ruffing or discarding."""
    return len(m.trick) == 1 and bool(m.trumps) and m.has_plain_cards


def _ruffs(m: Memory) -> list[Card]:
    return [card for card in m.trumps if m.beats(card)]


def _spare(m: Memory, suit: Suit) -> int:
    """The cards beyond those that the suit's best card needs as guards."""
    cards = m.hand[suit]
    return len(cards) - 1 - m.above(cards[0])


def _is_weaker(m: Memory, suit: str, other: str) -> bool:
    """Plainly so: it has no good card, and the other has a better one and no less length."""
    mine, others = m.hand[suit], m.hand[other]
    poor = m.above(mine[0]) >= 2 and RANK[mine[0]] <= JACK and len(mine) <= 4
    better = m.above(others[0]) < m.above(mine[0]) and RANK[others[0]] > RANK[mine[0]]
    return poor and better and (len(others) >= len(mine) or m.is_master(others[0]))


def _discard(m: Memory) -> Card:
    """The lowest card of the plain suit that will miss it least."""

    def loss(suit: Suit) -> tuple[float, int]:
        cards = m.hand[suit]
        above = m.above(cards[0])
        if m.is_master(cards[-1]):
            return 10 - len(cards) / 10, 0
        if _spare(m, suit) == 0 and above <= 3:  # the last guard
            return 8 - 2 * above, 0
        if m.above(cards[-1]) == 1:  # a likely winner
            return 5.5, RANK[cards[-1]]
        if above <= 2 and len(cards) >= 4 and len(m.equals(cards[0])) >= 3:  # nearly established
            return 5.2, RANK[cards[-1]]
        return min(5, len(cards) / 2 + (_spare(m, suit) > 0)), RANK[cards[-1]]

    return m.hand[min((suit for suit in m.plain if m.hand[suit]), key=loss)][-1]
