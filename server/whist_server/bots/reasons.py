"""Why a card was played. The values go on the wire, in hints and reviews."""

from dataclasses import dataclass
from enum import StrEnum, auto

from whist_protocol.cards import Card


class Reason(StrEnum):
    ONLY_CARD = auto()
    """No other card may be played."""
    RANDOM = auto()
    """Easy picked this card at random."""

    # Leading trumps
    LEAD_TRUMPS = auto()
    """With five trumps or more, lead trumps early."""
    ANSWER_CALL = auto()
    """Partner has called for trumps: lead them."""
    RETURN_TRUMPS = auto()
    """Partner led trumps: return them at once."""
    DRAW_TRUMPS = auto()
    """Draw the opponents' trumps, so that they can't ruff your side's winners."""
    ONLY_TRUMPS = auto()
    """Nothing but trumps is left."""

    # Leading a plain suit
    LONGEST_SUIT = auto()
    """Lead your long suit: its small cards become tricks once the high ones are gone."""
    FOURTH_BEST = auto()
    """Open your long suit with its fourth best card."""
    LEAD_KING = auto()
    """Lead the king from ace-king or king-queen."""
    LEAD_ACE = auto()
    """Lead the ace from ace-queen-jack, or from five or more headed by it."""
    TOP_OF_SEQUENCE = auto()
    """Lead the top of a run of high cards, to drive out what beats it."""
    RETURN_SUIT = auto()
    """Partner led this suit: return it."""
    CASH_WINNER = auto()
    """This is the best card left in its suit: take the trick while you can."""
    GIVE_RUFF = auto()
    """Partner has none of this suit and may ruff it."""
    FORCE_TRUMP = auto()
    """An opponent must spend a trump on this card, or lose the trick."""
    SAFE_LEAD = auto()
    """There is no long suit worth leading, and this lead gives least away."""

    # Following suit
    SECOND_HAND_LOW = auto()
    """Second hand low: partner has still to play."""
    LOWEST_OF_SEQUENCE = auto()
    """From touching high cards play the lowest: it does the same work and informs partner."""
    COVER_WITH_ACE = auto()
    """Put the ace on a high card that is led."""
    TAKE_WITH_MASTER = auto()
    """Win with the best card left in the suit; it may not get another chance."""
    THIRD_HAND_HIGH = auto()
    """Third hand high: win the trick, or make the last player pay for it."""
    FINESSE = auto()
    """Play the queen from ace-queen: it wins unless the king is on your left."""
    WIN_CHEAPLY = auto()
    """Win the trick with the lowest card that will do it."""
    PARTNER_WINNING = auto()
    """Partner's card is good enough: play low."""
    CANNOT_WIN = auto()
    """You can't win this trick: play low."""
    TURN_UP = auto()
    """Remember the turn-up: the dealer still holds it and has yet to play to this trick."""
    CALL_FOR_TRUMPS = auto()
    """A needlessly high card, and a lower one next time, asks partner to lead trumps."""

    # With none of the suit led
    RUFF = auto()
    """You have none of the suit led: ruff."""
    OVERRUFF = auto()
    """An opponent has ruffed: beat that trump."""
    DONT_RUFF_PARTNER = auto()
    """The trick is already partner's: throw something worthless, don't ruff it."""
    KEEP_TRUMPS = auto()
    """Strong trumps are too good to spend on a trick that partner may win: discard."""
    DISCARD_WEAKEST = auto()
    """Discard from your weakest suit."""
    DISCARD_GUARDED = auto()
    """The opponents are strong in trumps: keep your guards, discard from your best guarded suit."""

    # Hard and Expert
    COVER_COURT_CARD = auto()
    """Cover an opponent's court card with a higher card."""
    ENDGAME = auto()
    """Working out the last tricks, over hands that fit the play, showed this card to be best."""
    SEARCH = auto()
    """This card took the most tricks in trials over hands that fit the play."""
    PLAY_FOR_GAME = auto()
    """At this score this card gives the best chance of the game, though not the most tricks."""


@dataclass(frozen=True, slots=True)
class Choice:
    card: Card
    reason: Reason
