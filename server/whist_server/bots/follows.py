"""What to play with a card of the suit led."""

from whist_protocol.cards import Card

from .memory import ACE, JACK, KING, QUEEN, RANK, TEN, Memory
from .reasons import Choice, Reason


def cannot_win(m: Memory) -> Choice | None:
    if m.trick_is_partners or winners(m):
        return None
    return _low(m, Reason.CANNOT_WIN)


def remember_turn_up(m: Memory) -> Choice | None:
    """The dealer has still to play, and holds a trump that beats the trick so far."""
    if m.turn_up is None or m.led != m.trump or m.dealer != m.left or not m.to_play:
        return None
    higher = winners(m)
    if not higher or RANK[m.best.card] > RANK[m.turn_up]:
        return None
    over = [card for card in higher if RANK[card] > RANK[m.turn_up]]
    if not over and m.is_master(m.turn_up):
        return Choice(m.trumps[-1], Reason.TURN_UP)
    if over and len(m.trick) == 2 and RANK[m.turn_up] >= QUEEN:
        return Choice(over[-1], Reason.ABOVE_TURN_UP)
    return None


def leave_partners_trick(m: Memory) -> Choice | None:
    if not m.trick_is_partners:
        return None
    higher, partners = winners(m), m.best.card
    if m.is_safe(partners):
        certain = m.is_certain(partners)
        return _low(m, Reason.PARTNER_WINNING if certain else Reason.PARTNER_UNTOPPED)
    if not higher:
        return _low(m, Reason.CANNOT_HELP)
    if m.above(higher[0]) == m.above(partners) or m.left_may_overruff:
        return _low(m, Reason.NO_BETTER)
    if not m.seems_to_top(m.left, partners):
        return _low(m, Reason.PARTNER_HIGH_ENOUGH)
    if RANK[partners] >= JACK and m.above(partners) == 1 and m.may_survive(partners):
        return _low(m, Reason.LET_PARTNER_TRY)
    return None


def win_cheaply(m: Memory) -> Choice | None:
    """Last to play, or as good as last: the player on the left has shown out."""
    card = winners(m)[-1]
    if not m.to_play or (len(m.trick) == 2 and not m.may_hold(m.left, m.led)):
        return Choice(card, Reason.WIN_CHEAPLY if m.is_safe(card) else Reason.FORCE_THE_RUFF)
    return None


def finesse_queen(m: Memory) -> Choice | None:
    higher = winners(m)
    first_round = len(m.trick) == 2 and not m.rounds[m.led]
    if not first_round or [RANK[card] for card in higher[:2]] != [ACE, QUEEN]:
        return None
    if m.is_master(higher[1]) or "K" + m.led == m.turn_up or not m.may_survive(higher[1]):
        return None
    return Choice(_cheapest_equal(m, higher[1]), Reason.FINESSE)


def third_hand_high(m: Memory) -> Choice | None:
    if len(m.trick) != 2:
        return None
    higher = winners(m)
    enough = [card for card in higher if not m.seems_to_top(m.left, card)]
    card = enough[-1] if enough else _cheapest_equal(m, higher[0])
    if card == higher[0]:
        contested = m.may_top(m.left, card)
        return Choice(card, Reason.THIRD_HAND_HIGH if contested else Reason.THIRD_HAND_WINNER)
    touching = card in m.equals(higher[0])
    return Choice(card, Reason.LOWEST_OF_SEQUENCE if touching else _why_enough(m, card))


def cover_with_ace(m: Memory) -> Choice | None:
    top = winners(m)[0]
    lone_ace = RANK[top] == ACE and len(m.equals(top)) == 1
    if lone_ace and JACK <= RANK[m.best.card] <= KING and not m.left_may_overruff:
        return Choice(top, Reason.COVER_WITH_ACE)
    return None


def split_sequence(m: Memory) -> Choice | None:
    top = winners(m)[0]
    card = _cheapest_equal(m, top)
    early = m.is_master(top) or len(m.unseen[m.trump]) > 6 or not m.rounds[m.led]
    if card != top and RANK[card] >= TEN and m.above(top) <= 1 and early:
        return Choice(card, Reason.LOWEST_OF_SEQUENCE)
    return None


def take_with_master(m: Memory) -> Choice | None:
    if m.may_ruff(m.left, m.led):
        return None
    higher = winners(m)
    late = m.rounds[m.led] >= (2 if m.led == m.trump else 1)
    early_master = not late and m.is_master(higher[-1]) and m.may_hold(m.partner, m.led)
    if m.is_safe(higher[-1]) and not (early_master and m.may_hold(m.left, m.led)):
        return Choice(higher[-1], Reason.CANNOT_BE_TOPPED)
    if not late or not m.is_master(higher[0]):
        return None
    card = [card for card in higher if not m.seems_to_top(m.left, card)][-1]
    return Choice(card, Reason.TAKE_WITH_MASTER if m.is_master(card) else _why_enough(m, card))


def cover_for_nothing(m: Memory) -> Choice | None:
    """A card that beats the one led, and is no better than the lowest once that has gone."""
    card, lowest = winners(m)[-1], m.hand[m.led][-1]
    if card != lowest and card in m.equals(lowest):
        return Choice(card, Reason.FREE_COVER)
    return None


def second_hand_low(m: Memory) -> Choice:
    cards = m.hand[m.led]
    if cards[0] in m.equals(cards[-1]):
        return _low(m, Reason.ALL_EQUAL)
    helps = m.may_top(m.partner, m.best.card) or m.may_ruff(m.partner, m.led)
    return _low(m, Reason.SECOND_HAND_LOW if helps else Reason.KEEP_HIGH_CARDS)


RULES = (
    cannot_win,
    remember_turn_up,
    leave_partners_trick,
    win_cheaply,
    finesse_queen,
    third_hand_high,
    cover_with_ace,
    split_sequence,
    take_with_master,
    cover_for_nothing,
    second_hand_low,
)


def winners(m: Memory) -> list[Card]:
    """The cards of the suit led that beat the trick so far."""
    return [card for card in m.hand[m.led] if m.beats(card)]


def _why_enough(m: Memory, card: Card) -> Reason:
    """What is certain is not told as a guess."""
    return Reason.HIGH_ENOUGH if m.may_top(m.left, card) else Reason.CANNOT_BE_TOPPED


def _cheapest_equal(m: Memory, card: Card) -> Card:
    return [other for other in m.equals(card) if m.beats(other)][-1]


def _low(m: Memory, reason: Reason) -> Choice:
    lowest = m.hand[m.led][-1]
    if m.trick_is_partners and m.beats(lowest):
        return Choice(lowest, Reason.MUST_OVERTAKE)
    return _call_for_trumps(m) or Choice(lowest, reason)


def _call_for_trumps(m: Memory) -> Choice | None:
    """With five trumps that include an honour, or four that include two."""
    if m.led == m.trump or m.shown[m.led] or m.rounds[m.trump] or m.me in m.callers:
        return None
    honours = sum(RANK[card] >= JACK for card in m.trumps)
    if not ((len(m.trumps) >= 5 and honours >= 1) or (len(m.trumps) == 4 and honours >= 2)):
        return None
    card = m.hand[m.led][-2]
    if RANK[card] >= TEN or m.above(card) < 3 or m.beats(card):
        return None
    return Choice(card, Reason.CALL_FOR_TRUMPS)
