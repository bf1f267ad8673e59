"""Why a card was played. The values go on the wire, in hints and reviews.

Each states facts of the position, which `facts.py` names and the page puts into words.
"""

from dataclasses import dataclass
from enum import StrEnum, auto

from whist_protocol.cards import Card


class Reason(StrEnum):
    ONLY_CARD = auto()
    """No other card may be played."""
    RANDOM = auto()
    """Easy picked this card at random."""
    EARLIER_MAXIM = auto()
    """In a stored deal: the maxims gave this card when it was played, and today's don't."""

    # Leading trumps
    LEAD_TRUMPS = auto()
    """With five trumps or more, lead trumps early."""
    ANSWER_CALL = auto()
    """Partner has called for trumps: lead them."""
    RETURN_TRUMPS = auto()
    """Partner led trumps first: return them at once."""
    DRAW_TRUMPS = auto()
    """The opponents may hold trumps: draw them, so that they can't ruff the plain suits."""
    ONLY_TRUMPS = auto()
    """Nothing but trumps is left."""

    # Leading a plain suit
    LONGEST_SUIT = auto()
    """No plain suit is longer: its small cards become tricks once the high ones are gone."""
    LONG_SUIT = auto()
    """The same of a suit of which four or more were dealt, though another is longer now."""
    REST_OF_LONG_SUIT = auto()
    """Four or more of the suit were dealt, and fewer are left."""
    KEEP_TO_SUIT = auto()
    """This seat opened the suit: going on with it gives less away than opening another."""
    FOURTH_BEST = auto()
    """Open a long suit with its fourth best card."""
    LEAD_KING = auto()
    """Lead the king from ace-king or king-queen."""
    LEAD_ACE = auto()
    """Lead the ace from ace-queen-jack, or from five or more headed by it."""
    TOP_OF_SEQUENCE = auto()
    """Lead the top of a run, to drive out what beats it."""
    LEAD_LOWER_EQUAL = auto()
    """From some holdings the lead is a lower card of a run, which does the same work."""
    RETURN_SUIT = auto()
    """Partner led this suit first: return it."""
    CASH_WINNER = auto()
    """Nobody else has a higher card of the suit, and no opponent is known to ruff it."""
    SURE_WINNER = auto()
    """The same, and the opponents have no trumps."""
    GIVE_RUFF = auto()
    """Partner has none of this suit and may ruff it."""
    FORCE_TRUMP = auto()
    """An opponent must spend a trump on this card, or lose the trick."""
    WEAKEN_TRUMPS = auto()
    """An opponent who has shown strong trumps has none of this suit: a ruff would use one up."""
    THROUGH_RUFFER = auto()
    """The next player has none of this suit, and must ruff or not before partner plays."""
    AVOID_RUFF = auto()
    """An opponent may ruff the long suit, so another is led."""
    SAFE_LEAD = auto()
    """No plain suit has four cards, so a short one is led."""
    TOP_OF_WEAK_SUIT = auto()
    """The same, from a suit with nothing to guard: its best card may help partner."""
    ONLY_SUIT = auto()
    """The hand has one plain suit left."""
    NO_SAFE_LEAD = auto()
    """An opponent may ruff every plain suit in the hand."""

    # Following suit
    SECOND_HAND_LOW = auto()
    """Second hand low: partner plays last, and may win the trick."""
    KEEP_HIGH_CARDS = auto()
    """Second hand low, though partner can't win the trick: the high cards will keep."""
    ALL_EQUAL = auto()
    """No unseen card lies between the cards held of the suit, so the lowest will do."""
    LOWEST_OF_SEQUENCE = auto()
    """Of equal high cards play a lower: it does the same work and informs partner."""
    COVER_WITH_ACE = auto()
    """Put the ace on a court card that is led."""
    FREE_COVER = auto()
    """It beats the card led, and is worth no more than the lowest."""
    TAKE_WITH_MASTER = auto()
    """Win with the best card left in the suit; it may not get another chance."""
    THIRD_HAND_HIGH = auto()
    """Third hand high: win the trick, or make the last player pay for it."""
    THIRD_HAND_WINNER = auto()
    """The same, when the last player can have no higher card of the suit."""
    HIGH_ENOUGH = auto()
    """The play suggests that the opponent to come can't beat this card, so the best is kept."""
    FINESSE = auto()
    """Keep the ace back: only the king beats this card, and the last player may not have it."""
    WIN_CHEAPLY = auto()
    """Win the trick with the lowest card that will do it."""
    CANNOT_BE_TOPPED = auto()
    """At second hand: the next player can have no higher card of the suit."""
    FORCE_THE_RUFF = auto()
    """The last player can win only by ruffing, so the lowest card that heads the trick will do."""
    PARTNER_WINNING = auto()
    """Partner's card is good enough: play low."""
    PARTNER_UNTOPPED = auto()
    """Only a ruff by the last player can beat partner's card: play low."""
    LET_PARTNER_TRY = auto()
    """Only one unseen card of the suit beats partner's court card: let it run."""
    PARTNER_HIGH_ENOUGH = auto()
    """The play suggests that the last player has no higher card of the suit than partner's."""
    NO_BETTER = auto()
    """No unseen card lies between partner's card and the best in hand."""
    CANNOT_HELP = auto()
    """Partner's card may yet be beaten, and the hand has none higher."""
    MUST_OVERTAKE = auto()
    """Even the lowest card is higher than partner's."""
    CANNOT_WIN = auto()
    """No card of the hand beats the opponent's: play low."""
    TURN_UP = auto()
    """The dealer has yet to play, and holds the turn-up, which the hand can't beat."""
    ABOVE_TURN_UP = auto()
    """The dealer has yet to play and holds the turn-up, which this card beats."""
    CALL_FOR_TRUMPS = auto()
    """A needlessly high card, if a lower one follows, asks partner to lead trumps."""

    # With none of the suit led
    RUFF = auto()
    """An opponent is winning the trick: ruff it."""
    OVERRUFF = auto()
    """An opponent has ruffed: beat that trump."""
    RUFF_HIGH = auto()
    """The next player may ruff too: use a trump that nobody can beat."""
    RUFF_TO_BE_SURE = auto()
    """The last player may beat partner's card: ruff it."""
    DONT_RUFF_PARTNER = auto()
    """The trick is already partner's: don't ruff it."""
    LEAVE_PARTNERS_WINNER = auto()
    """Only a ruff by the last player can beat partner's card: don't ruff it."""
    TRUST_PARTNER = auto()
    """Partner's card may yet be beaten, but it is too good to ruff."""
    PARTNER_MARKED = auto()
    """The play suggests that partner, who is last, has the best card of the suit: don't ruff."""
    PARTNER_RUFFS = auto()
    """Partner has none of the suit either, and can ruff in last place."""
    AVOID_OVERRUFF = auto()
    """The next player has none of the suit either, and may beat the hand's lowest trump."""
    KEEP_TRUMPS = auto()
    """Four good trumps are too strong to spend on a trick that partner may win."""
    DISCARD_WEAKEST = auto()
    """Discard from the weakest suit."""
    DISCARD_SPARE = auto()
    """Discard the lowest card of a suit that can spare it."""
    DISCARD_SINGLETON = auto()
    """The card is the hand's only one of its suit."""
    DISCARD_ONLY_SUIT = auto()
    """The hand has one plain suit, and its lowest card goes."""
    DISCARD_WINNER = auto()
    """Every plain card in the hand is the best of its suit, and one must go."""
    DISCARD_GUARDED = auto()
    """An opponent has shown strong trumps: keep the guards, and discard from a long suit."""

    # Hard and Expert
    COVER_COURT_CARD = auto()
    """Cover an opponent's court card with a higher card."""
    ENDGAME = auto()
    """Chosen by working out the last tricks, over hands that fit the play."""
    SEARCH = auto()
    """Chosen by trials over hands that fit the play."""
    EXPERIENCE = auto()
    """Cards like this did best in practice deals, and no trial overruled it."""
    HURRIED = auto()
    """The server was busy, so the card was played by instinct, with no search."""
    PLAY_FOR_GAME = auto()
    """At this score this card gives a better chance of the game, though not the most tricks."""


@dataclass(frozen=True, slots=True)
class Choice:
    card: Card
    reason: Reason
