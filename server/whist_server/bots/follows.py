"""What to play with a card of the suit led."""

from whist_protocol.cards import Card

from ..engine.trick import beats
from .memory import ACE, JACK, QUEEN, RANK, TEN, Memory
from .reasons import Choice, Reason


def cannot_win(m: Memory) -> Choice | None:
    if m.best.seat != m.partner and not winners(m):
        return _low(m, Reason.CANNOT_WIN)
    return None


def leave_partners_trick(m: Memory) -> Choice | None:
    if m.best.seat != m.partner:
        return None
    higher = winners(m)
    if not higher or not m.to_play or not m.may_top(m.left, m.best.card):
        return _low(m, Reason.PARTNER_WINNING)
    # Overtaking gains nothing with a card that is no better, and little over a court card led.
    no_better = m.above(higher[0]) == m.above(m.best.card)
    if no_better or (RANK[m.best.card] >= JACK and m.above(m.best.card) == 1):
        return _low(m, Reason.PARTNER_WINNING)
    return None


def remember_turn_up(m: Memory) -> Choice | None:
    """Second hand, or third: a trump below the turn-up on the left is wasted."""
    if m.turn_up is None or m.led != m.trump or m.dealer != m.left or not m.to_play:
        return None
    if RANK[winners(m)[0]] < RANK[m.turn_up] and m.above(m.turn_up) == 0:
        return Choice(m.trumps[-1], Reason.TURN_UP)
    return None


def win_cheaply(m: Memory) -> Choice | None:
    """Last to play, or as good as last: the player on the left has shown out."""
    if not m.to_play or (len(m.trick) == 2 and not m.may_hold(m.left, m.led)):
        return Choice(winners(m)[-1], Reason.WIN_CHEAPLY)
    return None


def finesse_queen(m: Memory) -> Choice | None:
    higher = winners(m)
    first_round = len(m.trick) == 2 and not m.rounds[m.led]
    if not first_round or [RANK[card] for card in higher[:2]] != [ACE, QUEEN]:
        return None
    if m.is_master(higher[1]) or (m.dealer == m.left and m.turn_up == "K" + m.led):
        return None
    return Choice(_cheapest_equal(m, higher[1]), Reason.FINESSE)


def third_hand_high(m: Memory) -> Choice | None:
    if len(m.trick) != 2:
        return None
    higher = winners(m)
    sure = [card for card in higher if not m.may_top(m.left, card)]
    card = sure[-1] if sure else _cheapest_equal(m, higher[0])
    touching = card != higher[0] and card in m.equals(higher[0])
    return Choice(card, Reason.LOWEST_OF_SEQUENCE if touching else Reason.THIRD_HAND_HIGH)


def cover_with_ace(m: Memory) -> Choice | None:
    top = winners(m)[0]
    if RANK[top] == ACE and RANK[m.best.card] >= JACK and len(m.equals(top)) == 1:
        return Choice(top, Reason.COVER_WITH_ACE)
    return None


def split_sequence(m: Memory) -> Choice | None:
    top = winners(m)[0]
    card = _cheapest_equal(m, top)
    if card != top and RANK[card] >= TEN and m.above(top) <= 1:
        return Choice(card, Reason.LOWEST_OF_SEQUENCE)
    return None


def take_with_master(m: Memory) -> Choice | None:
    top = winners(m)[0]
    late = m.rounds[m.led] >= (2 if m.led == m.trump else 1)
    if late and m.is_master(top) and not m.may_ruff(m.left, m.led):
        return Choice(_cheapest_equal(m, top), Reason.TAKE_WITH_MASTER)
    if not m.may_hold(m.left, m.led) and not m.may_ruff(m.left, m.led):
        return Choice(winners(m)[-1], Reason.WIN_CHEAPLY)
    return None


def second_hand_low(m: Memory) -> Choice:
    return _low(m, Reason.SECOND_HAND_LOW)


RULES = (
    cannot_win,
    leave_partners_trick,
    remember_turn_up,
    win_cheaply,
    finesse_queen,
    third_hand_high,
    cover_with_ace,
    split_sequence,
    take_with_master,
    second_hand_low,
)


def winners(m: Memory) -> list[Card]:
    """The cards of the suit led that beat the trick so far."""
    return [card for card in m.hand[m.led] if beats(card, m.best.card, m.trump)]


def _cheapest_equal(m: Memory, card: Card) -> Card:
    return [other for other in m.equals(card) if beats(other, m.best.card, m.trump)][-1]


def _low(m: Memory, reason: Reason) -> Choice:
    return _call_for_trumps(m) or Choice(m.hand[m.led][-1], reason)


def _call_for_trumps(m: Memory) -> Choice | None:
    """With five trumps that include an honour, or four that include two."""
    if m.led == m.trump or m.has_played(m.led) or m.rounds[m.trump] or m.me in m.callers:
        return None
    honours = sum(RANK[card] >= JACK for card in m.trumps)
    if not ((len(m.trumps) >= 5 and honours >= 1) or (len(m.trumps) == 4 and honours >= 2)):
        return None
    card = m.hand[m.led][-2]
    if RANK[card] >= TEN or beats(card, m.best.card, m.trump):
        return None
    return Choice(card, Reason.CALL_FOR_TRUMPS)
