"""What partner's card tells a good player. Only the asker's view goes in, so no hidden card can
come out. A reading is given only while nothing that the asker knows speaks against it.
"""

from enum import StrEnum, auto

from whist_protocol.cards import PACK, SUITS, Seat, rank_of, suit_of
from whist_protocol.coaching import Facts
from whist_protocol.shapes import Play
from whist_protocol.view import View

from ..bots.memory import JACK, TEN
from ..engine.trick import beats, winner
from .onlooker import Onlooker

_EARLY = 8
"""With this many cards in hand, a lead or a call still follows the conventions."""


class Meaning(StrEnum):
    # A lead
    WANTS_TRUMPS = auto()
    """An early first lead of trumps: it shows long or strong ones, and the asker has one."""
    SHOWS_TRUMPS = auto()
    """The same, but the asker has none to lead back."""
    MORE_TRUMPS = auto()
    """Partner has led trumps before, and an opponent may still have one."""
    ANSWERS_CALL = auto()
    """Trumps, after the asker's high card and then a lower."""
    LEADS_WINNER = auto()
    """Every higher card of the suit has been played."""
    OFFERS_RUFF = auto()
    """The asker has shown out of the suit, and holds a trump."""
    HOPES_FOR_RUFF = auto()
    """The asker has shown out of the suit, and has no trump, which partner can't know."""
    FORCES = auto()
    """An opponent has shown out of the suit, and may have a trump."""
    RETURNS_SUIT = auto()
    CONTINUES_SUIT = auto()
    THEIR_SUIT = auto()
    SHOWS_ACE = auto()
    SHOWS_KING = auto()
    SHOWS_SEQUENCE = auto()
    """The queen, jack or ten of a new suit."""
    SHOWS_LONG_SUIT = auto()
    """A small card, of the first suit that this player leads."""
    TRIES_NEW_SUIT = auto()

    # Following suit
    CALLS = auto()
    """A lower card after a small one that won nothing, before trumps have been led."""
    PLAYS_SECOND_LOW = auto()
    FALLS_HIGH = auto()
    """A ten or better under a higher card: partner has nothing lower."""
    COVERS = auto()
    PLAYS_THIRD_HIGH = auto()
    TAKES_THE_LEAD = auto()
    """It heads the trick so far, and says no more."""
    WINS_LAST = auto()
    OVERTAKES = auto()
    LEAVES_IT = auto()
    """The asker's card was winning."""
    DID_NOT_BEAT = auto()
    FOLLOWS_A_RUFF = auto()

    # With none of the suit led
    RUFFS = auto()
    RUFFS_YOURS = auto()
    """The asker's card was winning."""
    SPARES_TRUMP = auto()
    """A discard, while the asker's card was winning."""
    DISCARDS = auto()
    HAS_NONE = auto()
    """A discard that is plainly no spare card."""
    UNDERTRUMPS = auto()

    SAYS_LITTLE = auto()
    LAST_CARD = auto()


def meaning(view: View, index: int) -> tuple[Meaning, Facts]:
    """Of `played[index]`, which is a card of the viewer's partner."""
    o = Onlooker(view, index)
    if o.cards_left == 1:
        return Meaning.LAST_CARD, Facts()
    *others, play = o.trick
    if not others:
        return (_of_trump_lead(o), Facts()) if play.card[1] == o.trump else _of_lead(o)
    best = next(each for each in others if each.seat == winner(others, o.trump))
    led = suit_of(others[0].card)
    told = _of_following(o, best) if play.card[1] == led else _of_void(o, best)
    return told, Facts(best.seat, best.card, led)


def _of_trump_lead(o: Onlooker) -> Meaning:
    leaders = o.leaders(o.trump)
    if leaders[:1] == [o.me]:
        return Meaning.RETURNS_SUIT
    if not any(o.may_have_held(seat, o.trump) for seat in (o.next, o.previous)):
        return Meaning.SAYS_LITTLE
    if o.partner in leaders:
        return Meaning.MORE_TRUMPS
    if leaders:
        return Meaning.LEADS_WINNER if o.was_master(o.play.card) else Meaning.SAYS_LITTLE
    if any(_has_called(o, o.me, suit, o.before) for suit in SUITS):
        return Meaning.ANSWERS_CALL
    if o.cards_left < _EARLY or o.most(o.trump) < 4:
        return Meaning.SAYS_LITTLE
    return Meaning.WANTS_TRUMPS if len(o.i_held(o.trump)) > 1 else Meaning.SHOWS_TRUMPS


def _of_lead(o: Onlooker) -> tuple[Meaning, Facts]:
    suit = o.play.card[1]
    for seat in (o.next, o.previous):
        if o.had_shown_out(seat, suit) and _threatens_a_ruff(o, seat):
            return Meaning.FORCES, Facts(seat)
    leaders = o.leaders(suit)
    if leaders and o.was_master(o.play.card):
        return Meaning.LEADS_WINNER, Facts()
    if o.had_shown_out(o.me, suit):
        if o.i_held(o.trump):
            return Meaning.OFFERS_RUFF, Facts()
        trumps_out = any(_threatens_a_ruff(o, seat) for seat in (o.next, o.previous))
        if trumps_out and not o.had_shown_out(o.me, o.trump) and o.cards_left > 4:
            return Meaning.HOPES_FOR_RUFF, Facts()
    if not leaders:
        return _of_opening(o), Facts()
    ours = {o.me: Meaning.RETURNS_SUIT, o.partner: Meaning.CONTINUES_SUIT}
    return ours.get(leaders[0], Meaning.THEIR_SUIT), Facts(leaders[0])


def _threatens_a_ruff(o: Onlooker, seat: Seat) -> bool:
    """The last few unseen trumps may be partner's own, and then partner knew better."""
    many_unseen = o.cards_left > 3 and len(o.may_have_held(seat, o.trump)) > 2
    return many_unseen or bool(o.surely_held(seat, o.trump))


def _of_opening(o: Onlooker) -> Meaning:
    card = o.play.card
    if o.cards_left < _EARLY or any(trick[0].seat == o.partner for trick in o.before):
        return Meaning.TRIES_NEW_SUIT
    ranks = {other[0] for other in o.may_have_held(o.partner, card[1])}
    told, fits = Meaning.SHOWS_LONG_SUIT, len(o.may_have_topped(card)) >= 3 and o.most(card[1]) >= 4
    if card[0] == "A":
        told, fits = Meaning.SHOWS_ACE, o.most(card[1]) >= 5
    elif card[0] == "K":
        told, fits = Meaning.SHOWS_KING, bool(ranks & {"A", "Q"})
    elif card[0] in "QJT":
        told, fits = Meaning.SHOWS_SEQUENCE, bool(ranks & {*{"J": "QT"}.get(card[0], "J")})
    return told if fits else Meaning.TRIES_NEW_SUIT


def _of_following(o: Onlooker, best: Play) -> Meaning:
    card, place = o.play.card, len(o.trick)
    if beats(card, best.card, o.trump):
        return _of_higher_card(o, best)
    if _completes_a_call(o):
        return Meaning.CALLS
    if best.card[1] != card[1]:
        return Meaning.LEAVES_IT if best.seat == o.me else Meaning.FOLLOWS_A_RUFF
    lowest = o.may_have_lacked(card[1], below=rank_of(card))
    falls = rank_of(card) >= TEN and lowest and not o.leaders(card[1])
    if falls and o.cards_left > 4 and o.fewest(o.may_have_held(o.partner, card[1])) == 1:
        return Meaning.FALLS_HIGH
    if best.seat == o.me:
        return Meaning.LEAVES_IT
    if falls:
        return Meaning.SAYS_LITTLE
    if not o.may_have_topped(best.card):
        return Meaning.SAYS_LITTLE
    if place == 2:
        return Meaning.PLAYS_SECOND_LOW if _leaves_it_to_last_hand(o) else Meaning.SAYS_LITTLE
    had_none = o.may_have_lacked(card[1], above=rank_of(best.card))
    return Meaning.DID_NOT_BEAT if had_none else Meaning.SAYS_LITTLE


def _of_higher_card(o: Onlooker, best: Play) -> Meaning:
    card, place = o.play.card, len(o.trick)
    lowest = o.may_have_lacked(card[1], below=rank_of(card))
    if place == 4 and best.seat == o.me:
        return Meaning.OVERTAKES if lowest else Meaning.TAKES_THE_LEAD
    if place == 4:
        cheapest = o.may_have_lacked(card[1], rank_of(best.card), rank_of(card))
        return Meaning.WINS_LAST if cheapest else Meaning.TAKES_THE_LEAD
    if o.was_master(card) or not o.may_have_held(o.next, card[1]):
        return Meaning.TAKES_THE_LEAD
    if place == 3:
        informs = o.may_have_topped(card) and o.may_have_lacked(card[1], above=rank_of(card) + 1)
        return Meaning.PLAYS_THIRD_HIGH if informs else Meaning.TAKES_THE_LEAD
    if rank_of(card) >= TEN and not o.leaders(card[1]):
        touching = rank_of(card) + 1 in map(rank_of, o.may_have_topped(card))
        short = o.fewest(o.may_have_held(o.partner, card[1])) <= 2
        return Meaning.COVERS if touching or short else Meaning.TAKES_THE_LEAD
    small = _leaves_it_to_last_hand(o)
    return Meaning.PLAYS_SECOND_LOW if small and o.may_have_topped(card) else Meaning.TAKES_THE_LEAD


def _leaves_it_to_last_hand(o: Onlooker) -> bool:
    """A small card, perhaps the lowest, while partner can think that the asker may win."""
    suit, rank = o.play.card[1], rank_of(o.play.card)
    hopeless = o.had_shown_out(o.me, suit) and not o.i_held(o.trump)
    return rank < TEN and o.may_have_lacked(suit, below=rank) and not hopeless


def _of_void(o: Onlooker, best: Play) -> Meaning:
    if o.play.card[1] != o.trump:
        if not _may_be_spare(o):
            return Meaning.HAS_NONE
        return Meaning.SPARES_TRUMP if best.seat == o.me else Meaning.DISCARDS
    if not beats(o.play.card, best.card, o.trump):
        had_others = o.fewest([card for card in PACK if card[1] != o.trump])
        return Meaning.SAYS_LITTLE if had_others else Meaning.UNDERTRUMPS
    return Meaning.RUFFS_YOURS if best.seat == o.me else Meaning.RUFFS


def _may_be_spare(o: Onlooker) -> bool:
    """A small card, which somebody else could beat, and perhaps partner's lowest of its suit."""
    suit, rank = o.play.card[1], rank_of(o.play.card)
    lower = [card for card in PACK if card[1] == suit and rank_of(card) < rank]
    others = [*o.i_held(suit), *o.may_have_held(o.next, suit), *o.may_have_held(o.previous, suit)]
    higher = [card for card in others if rank_of(card) > rank]
    return rank <= JACK and any(not o.fewest([*lower, card]) for card in higher)


def _completes_a_call(o: Onlooker) -> bool:
    suit = o.play.card[1]
    if o.leaders(o.trump) or o.most(o.trump) < 3:
        return False
    called = _has_called(o, o.partner, suit, o.before)
    return not called and _has_called(o, o.partner, suit, [*o.before, o.trick])


def _has_called(o: Onlooker, seat: Seat, suit: str, tricks: list[list[Play]]) -> bool:
    """Its first two cards in rounds of a plain suit: one that headed no trick, then a lower."""
    so_far = [
        trick[: place + 1]
        for trick in tricks
        for place, play in enumerate(trick)
        if play.seat == seat and play.card[1] == trick[0].card[1] == suit
    ]
    if o.trump in (suit, "NT") or len(so_far) < 2:
        return False
    first, second = so_far[:2]
    lower = rank_of(second[-1].card) < rank_of(first[-1].card)
    return lower and len(second) > 1 and winner(first, o.trump) != seat
