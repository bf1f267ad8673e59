"""The seat, card, suit and number that each reason is about. All are known to the player."""

from collections.abc import Callable

from whist_protocol.coaching import Facts

from .discards import strong_opponent
from .leads import ruffed_long_suit
from .memory import Memory
from .reasons import Choice
from .reasons import Reason as R


def facts_of(m: Memory, choice: Choice) -> Facts:
    find = _FINDERS.get(choice.reason)
    return find(m, choice.card) if find else Facts()


def _winning(m: Memory, _: str) -> Facts:
    return Facts(m.best.seat, m.best.card, m.led)


def _left(m: Memory, _: str) -> Facts:
    return Facts(m.left, m.best.card, m.led) if m.trick else Facts(m.left)


def _partner(m: Memory, _: str) -> Facts:
    return Facts(m.partner, suit=m.led if m.trick else None)


def _suit_led(m: Memory, _: str) -> Facts:
    return Facts(suit=m.led)


def _length(m: Memory, card: str) -> Facts:
    return Facts(count=len(m.hand[card[1]]))


def _best_other(m: Memory, card: str) -> Facts:
    return Facts(card=next(other for other in m.hand[card[1]] if other != card))


def _best_equal(m: Memory, card: str) -> Facts:
    return Facts(card=next(other for other in m.equals(card) if other != card))


def _ruffed_long_suit(m: Memory, _: str) -> Facts:
    suit = ruffed_long_suit(m)
    assert suit
    return Facts(m.ruffers(suit)[0], suit=suit)


_FINDERS: dict[R, Callable[[Memory, str], Facts]] = {
    **dict.fromkeys((R.LEAD_TRUMPS, R.LONGEST_SUIT, R.FOURTH_BEST), _length),
    **dict.fromkeys((R.TOP_OF_SEQUENCE, R.LEAD_LOWER_EQUAL, R.LOWEST_OF_SEQUENCE), _best_equal),
    **dict.fromkeys((R.THIRD_HAND_WINNER, R.CANNOT_BE_TOPPED, R.PARTNER_HIGH_ENOUGH), _left),
    **dict.fromkeys((R.RETURN_TRUMPS, R.RETURN_SUIT, R.GIVE_RUFF, R.SECOND_HAND_LOW), _partner),
    **dict.fromkeys((R.PARTNER_MARKED, R.PARTNER_RUFFS, R.KEEP_TRUMPS), _partner),
    **dict.fromkeys((R.THROUGH_RUFFER, R.THIRD_HAND_HIGH, R.HIGH_ENOUGH, R.FINESSE), _left),
    **dict.fromkeys((R.FORCE_THE_RUFF, R.RUFF_HIGH, R.RUFF_TO_BE_SURE, R.AVOID_OVERRUFF), _left),
    **dict.fromkeys((R.COVER_WITH_ACE, R.COVER_COURT_CARD, R.FREE_COVER, R.WIN_CHEAPLY), _winning),
    **dict.fromkeys((R.PARTNER_WINNING, R.LET_PARTNER_TRY, R.CANNOT_HELP, R.CANNOT_WIN), _winning),
    **dict.fromkeys((R.MUST_OVERTAKE, R.NO_BETTER, R.RUFF, R.OVERRUFF), _winning),
    **dict.fromkeys((R.PARTNER_UNTOPPED, R.DONT_RUFF_PARTNER, R.TRUST_PARTNER), _winning),
    **dict.fromkeys((R.TURN_UP, R.ABOVE_TURN_UP), lambda m, _: Facts(m.dealer, m.turn_up)),
    **dict.fromkeys(
        (R.DISCARD_WEAKEST, R.DISCARD_SPARE, R.DISCARD_ONLY_SUIT, R.DISCARD_WINNER),
        _suit_led,
    ),
    **dict.fromkeys((R.FORCE_TRUMP, R.WEAKEN_TRUMPS), lambda m, card: Facts(m.ruffers(card[1])[0])),
    R.DISCARD_SINGLETON: _suit_led,
    R.LEAVE_PARTNERS_WINNER: _winning,
    R.LEAD_KING: _best_other,
    R.ANSWER_CALL: lambda m, _: Facts(m.partner, suit=m.callers[m.partner]),
    R.DRAW_TRUMPS: lambda m, _: Facts(count=len(m.unseen[m.trump])),
    **dict.fromkeys((R.LONG_SUIT, R.REST_OF_LONG_SUIT), lambda m, c: Facts(count=m.dealt(c[1]))),
    R.AVOID_RUFF: _ruffed_long_suit,
    R.CALL_FOR_TRUMPS: lambda m, _: Facts(count=len(m.trumps)),
    R.DISCARD_GUARDED: lambda m, _: Facts(strong_opponent(m)),
}
