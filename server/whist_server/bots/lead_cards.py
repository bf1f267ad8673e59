"""Which card of a suit to lead, by Cavendish's conventions."""

from whist_protocol.cards import Card

from .memory import ACE, JACK, KING, QUEEN, RANK, TEN, Memory
from .reasons import Choice, Reason


def opening(m: Memory, suit: str) -> Choice:
    """The first round of a suit of four cards or more."""
    cards = m.hand[suit]
    ranks = [RANK[card] for card in cards]
    if ranks[:4] == [KING, QUEEN, JACK, TEN]:
        return Choice(cards[3], Reason.LEAD_LOWER_EQUAL)
    if ranks[:3] == [KING, QUEEN, JACK] and len(cards) >= 5:
        return Choice(cards[2], Reason.LEAD_LOWER_EQUAL)
    trumps_are_out = m.trump not in (suit, "NT") and not m.opponents_may_have_trumps
    if trumps_are_out and len(m.equals(cards[0])) < 3 and len(cards) < 7 <= m.cards_left:
        return Choice(cards[3], Reason.FOURTH_BEST)  # high cards that can't be ruffed can wait
    if ranks[:2] in ([ACE, KING], [KING, QUEEN]):
        return Choice(cards[ranks.index(KING)], Reason.LEAD_KING)
    may_be_ruffed = len(cards) >= 5 and m.opponents_may_have_trumps
    if ranks[:3] == [ACE, QUEEN, JACK] or (ranks[0] == ACE and may_be_ruffed):
        return Choice(cards[0], Reason.LEAD_ACE)
    if ranks[:3] in ([QUEEN, JACK, TEN], [JACK, TEN, 9]):
        return Choice(cards[0], Reason.TOP_OF_SEQUENCE)
    if ranks[:3] == [KING, JACK, TEN] and ranks[3] != 9:
        return Choice(cards[2], Reason.LEAD_LOWER_EQUAL)
    return Choice(cards[3], Reason.FOURTH_BEST)


def from_the_top(m: Memory, suit: str) -> Card:
    """The best card or its equal: the king from ace-king, and next time the lowest of a run."""
    run = m.equals(m.hand[suit][0])
    if not m.rounds[suit] and len(run) > 1 and RANK[run[0]] == ACE and len(m.hand[suit]) > 2:
        return run[1]
    honours = [card for card in run if RANK[card] >= TEN]
    if m.opener.get(suit) == m.me and m.rounds[suit] == 1 and honours:
        from_four = m.shown[suit][0][0] in "AQ" and len(honours) == 2 and len(m.hand[suit]) <= 3
        return honours[0] if from_four else honours[-1]
    return run[0]


def from_short_suit(m: Memory, suit: str) -> Card:
    """The best, which may help partner, unless it is an honour that needs its guards."""
    cards = m.hand[suit]
    top = cards[0]
    if m.is_master(top):
        return from_the_top(m, suit)
    fresh = not m.rounds[suit] and RANK[top] <= JACK
    worthless = len(cards) <= 2 and m.above(top) > 2
    return top if fresh or worthless or len(m.equals(top)) > 1 else cards[-1]


def returning(m: Memory, suit: str) -> Card:
    """The master card, else the higher of two or the lowest of three."""
    cards = m.hand[suit]
    return cards[0] if m.is_master(cards[0]) or len(cards) <= 2 or heads_run(m, suit) else cards[-1]


def trump(m: Memory) -> Card:
    cards = m.trumps
    if m.rounds[m.trump]:
        high = m.is_master(cards[0]) or (m.above(cards[0]) == 1 and heads_run(m, m.trump))
        return from_the_top(m, m.trump) if high else cards[-1]
    # Trumps can't be ruffed, so high ones can wait unless they are very strong or very many.
    if len(cards) < 4:
        return cards[0]
    head = "".join(card[0] for card in cards[:3])
    if head == "AKQ":
        return cards[3] if RANK[cards[3]] == JACK else cards[2]
    if len(cards) >= 7 or head in ("AKJ", "AQJ", "KQJ", "KQT", "KJT", "QJT", "JT9"):
        return opening(m, m.trump).card
    return cards[3]


def heads_run(m: Memory, suit: str) -> bool:
    """Whether the two best cards held are equals, and high enough to drive out what beats them."""
    top = m.hand[suit][0]
    return len(m.equals(top)) > 1 and m.above(top) <= 2
