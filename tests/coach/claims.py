"""What each clause of the coach's English means to a player, as a check.

A check is found by the clause's words, never by the code that chose the sentence. So a changed
sentence needs a new check, and a clause means the same in a hint, a meaning and a slip. A check
gets the `Saying` as `s`, its player's position as `p`, the card as `c` and the facts as `f`.
"""

import re

from tests.coach.notions import (
    HONOUR,
    dealt,
    discards,
    is_ahead,
    is_first_lead,
    is_good,
    is_weakest,
    lowest,
    mates,
    may_win,
    no_claim,
    plain_suits,
    real,
    ruffs,
    seems_not_to_top,
    seems_to_have_best,
    showed_trumps,
    shown_out,
    winning,
)
from whist_protocol.cards import rank_of as rank

ALWAYS = {
    # Who holds what
    "{who} has no {suit}": lambda s, p, c, f: not real(s, f.seat, c[1]),
    "{who} had no {suit}": lambda s, p, c, f: not p.possible(f.seat, c[1]),
    "has no {suit}": lambda s, p, c, f: not real(s, f.seat, c[1]),
    "{who} has no {that}": lambda s, p, c, f: not real(s, f.seat, f.suit),
    "{who} has no {that} either": lambda s, p, c, f: (
        not real(s, f.seat, f.suit) and not p.held(f.suit)
    ),
    "With no {that}": lambda s, p, c, f: f.suit == p.led and not p.held(f.suit),
    "Partner had no {that}": lambda s, p, c, f: f.suit == p.led and not p.held(f.suit),
    "Nobody else has higher {suit}": lambda s, p, c, f: not p.higher(c),
    "{who} has no higher {suit}": lambda s, p, c, f: not p.higher(c, f.seat),
    "{who} can’t beat it in {suit}": lambda s, p, c, f: not p.higher(c, f.seat),
    "in the hope that {who} can’t beat this one": lambda s, p, c, f: (
        f.seat == p.left and p.wins(c) and seems_not_to_top(p, f.seat, c) and p.may_survive(c)
    ),
    "in the hope that {who} can’t beat partner’s": lambda s, p, c, f: (
        f.seat == p.left
        and p.best.seat == p.partner
        and seems_not_to_top(p, f.seat, p.best.card)
        and p.may_survive(p.best.card)
    ),
    "since {who} plays last and may well have the highest of the {that}": lambda s, p, c, f: (
        p.place == 2 and f.seat == p.partner and seems_to_have_best(p, f.seat)
    ),
    "{who} still holds the turn-up, the {other}, and plays next": lambda s, p, c, f: (
        f.seat == p.left == p.dealer and f.card == p.turn_up in p.out and p.place < 4
    ),
    "The hand holds nothing but trumps": lambda s, p, c, f: not p.plain,
    "With {n} trumps": lambda s, p, c, f: f.count == len(p.held(p.trump)) >= 4,
    "With four trumps": lambda s, p, c, f: len(p.held(p.trump)) == 4,
    "{n} trumps are still out": lambda s, p, c, f: f.count == sum(x[1] == p.trump for x in p.out),
    "One trump is still out": lambda s, p, c, f: sum(x[1] == p.trump for x in p.out) == 1,
    "Trumps aside": lambda s, p, c, f: p.trump != "NT",
    "no suit in the hand is longer than {suit}": lambda s, p, c, f: (
        len(p.held(c[1])) == max(map(len, plain_suits(p)))
    ),
    "no suit in the hand has four cards": lambda s, p, c, f: max(map(len, plain_suits(p))) < 4,
    "The hand began with {n} {suit}, a long suit": lambda s, p, c, f: (
        f.count == dealt(p, c[1]) >= 4
    ),
    "The hand is long in {that}": lambda s, p, c, f: len(p.held(f.suit)) >= 4 and f.suit != c[1],
    "{who} has none and may trump them": lambda s, p, c, f: (
        f.seat in p.opponents and p.ruffs(f.seat, f.suit)
    ),
    "an opponent may trump any suit in the hand": lambda s, p, c, f: all(
        p.ruffed(x[1]) for x in p.plain
    ),
    "no opponent can trump": lambda s, p, c, f: not p.they_may_have_trumps(),
    "The opponents had no trumps left": lambda s, p, c, f: not p.they_may_have_trumps(),
    "These {suit} are all as good as each other": lambda s, p, c, f: (
        len(mates(p, c)) == len(p.held(c[1])) - 1
    ),
    "With the {other} beside it": lambda s, p, c, f: (
        f.card in p.held(c[1]) and abs(rank(f.card) - rank(c)) == 1
    ),
    "It heads a sequence with the {other}": lambda s, p, c, f: (
        f.card in mates(p, c) and c == p.held(c[1])[0]
    ),
    "It is as good as the {other}": lambda s, p, c, f: f.card in mates(p, c),
    # What has happened
    "{who} was the first to lead trumps": lambda s, p, c, f: p.opener(p.trump) == f.seat,
    "{who} was the first to lead {suit}": lambda s, p, c, f: p.opener(c[1]) == f.seat,
    "This hand was the first to lead {suit}": lambda s, p, c, f: p.opener(c[1]) == p.me,
    "Partner was the first to lead {suit}": lambda s, p, c, f: p.opener(c[1]) == p.me,
    "You were the first to lead {suit}": lambda s, p, c, f: p.opener(c[1]) == p.partner,
    "Partner had led trumps before": lambda s, p, c, f: (
        any(t[0].seat == p.me for t in p.rounds(p.trump)) and c[1] == p.trump
    ),
    "Nobody had led {suit} yet": lambda s, p, c, f: not p.rounds(c[1]),
    "The suit has been led before": lambda s, p, c, f: len(p.rounds(c[1])) > 1,
    "{who} has led or called for trumps": lambda s, p, c, f: showed_trumps(p, f.seat),
    "{who} played a higher card and then a lower one in {that}": lambda s, p, c, f: p.high_low(
        f.seat, f.suit
    ),
    "You had played a higher card and then a lower one": lambda s, p, c, f: any(
        p.high_low(p.partner, x) for x in "SHDC"
    ),
    "A higher card and then a lower one in {suit}": lambda s, p, c, f: s.asker.high_low(p.me, c[1]),
    "Partner had seen that you have no {suit}": lambda s, p, c, f: shown_out(p, p.partner, c[1]),
    "Partner had seen that {who} has no {suit}": lambda s, p, c, f: shown_out(p, f.seat, c[1]),
    "It was the best card left in the suit": lambda s, p, c, f: (
        not p.higher(c) and c == p.held(c[1])[0]
    ),
    "It was the last card in the hand": lambda s, p, c, f: p.hand == [c],
    "No other card can be played": lambda s, p, c, f: p.legal == [c],
    # The trick on the table
    "{who} is ahead with the {other}": lambda s, p, c, f: is_ahead(p, f.seat, f.card),
    "{who} was ahead already with the {other}": lambda s, p, c, f: (
        is_ahead(p, f.seat, f.card) and f.seat == p.partner
    ),
    "Partner is ahead with the {other}": lambda s, p, c, f: is_ahead(p, p.partner, f.card),
    "Your {other} was ahead": lambda s, p, c, f: is_ahead(p, p.partner, f.card),
    "{who} is winning with the {other}": lambda s, p, c, f: (
        is_ahead(p, f.seat, f.card) and p.is_certain(f.card)
    ),
    "which only a trump can beat": lambda s, p, c, f: (
        not p.higher(f.card, p.left) and not p.is_certain(f.card) and p.may_survive(f.card)
    ),
    "the hand has only {suit} left": lambda s, p, c, f: len(plain_suits(p)) == 1,
    "{who} played the {other}": lambda s, p, c, f: is_ahead(p, f.seat, f.card),
    "{who} led a high card, the {other}": lambda s, p, c, f: (
        p.place == 2 and is_ahead(p, f.seat, f.card) and rank(f.card) > HONOUR
    ),
    "{who} has trumped with the {other}": lambda s, p, c, f: (
        is_ahead(p, f.seat, f.card) and f.card[1] == p.trump != p.led
    ),
    "{who} had trumped": lambda s, p, c, f: (
        p.best.seat == f.seat and p.best.card[1] == p.trump != p.led
    ),
    "It may yet be beaten": lambda s, p, c, f: not p.is_certain(f.card),
    "it beats the {other}": lambda s, p, c, f: f.card == p.best.card and p.wins(c),
    "It beat the {other}": lambda s, p, c, f: f.card == p.best.card and p.wins(c),
    "It beat your {other}": lambda s, p, c, f: is_ahead(p, p.partner, f.card) and p.wins(c),
    "It didn’t beat the {other}": lambda s, p, c, f: f.card == p.best.card and not p.wins(c),
    "It could not beat the {other}": lambda s, p, c, f: f.card == p.best.card and not p.wins(c),
    "partner didn’t beat it": lambda s, p, c, f: not p.wins(c),
    "the ace beats it": lambda s, p, c, f: c[0] == "A" and p.wins(c) and not p.ruffs(p.left, p.led),
    "took the trick": lambda s, p, c, f: p.place == 4 and p.wins(c),
    "was the best card of the trick so far": lambda s, p, c, f: p.wins(c),
    "None of these {suit} can beat it": lambda s, p, c, f: not winning(p),
    "the hand has nothing higher to help with": lambda s, p, c, f: not winning(p),
    "no card of these {suit} would do better": lambda s, p, c, f: (
        p.place == 3 and p.higher(p.held(c[1])[0], p.left) >= p.higher(f.card, p.left)
    ),
    "even the lowest of these {suit} is higher": lambda s, p, c, f: winning(p) == p.legal,
    "Only one card of the suit that is still out can beat it": lambda s, p, c, f: (
        len(p.higher(f.card)) == 1 and p.may_survive(f.card)
    ),
    "this card is higher": lambda s, p, c, f: c[1] == f.card[1] and rank(c) > rank(f.card),
    "this trump is higher": lambda s, p, c, f: ruffs(p, c) and p.wins(c),
    "partner had to follow suit, so partner could not win the trick": lambda s, p, c, f: (
        c[1] == p.led and not winning(p)
    ),
    "played a trump": lambda s, p, c, f: ruffs(p, c),
    "played a trump to beat the {other}": lambda s, p, c, f: (
        ruffs(p, c) and p.wins(c) and p.best.seat in p.opponents
    ),
    "discarded": lambda s, p, c, f: discards(p, c),
    "partner discarded": lambda s, p, c, f: discards(p, c),
    # What a card does
    "the trick is safe": lambda s, p, c, f: (
        p.place == 1 and not p.higher(c) and not p.they_may_have_trumps()
    ),
    "only a trump can beat it": lambda s, p, c, f: (
        not p.higher(c) and p.they_may_have_trumps() and p.may_survive(c)
    ),
    "may win with a trump": lambda s, p, c, f: f.seat == p.partner and p.ruffs(f.seat, c[1]),
    "might have a trump to win with": lambda s, p, c, f: (
        f.seat in p.opponents and p.ruffs(f.seat, c[1])
    ),
    "must spend a trump or lose the trick": lambda s, p, c, f: (
        p.ruffs(f.seat, c[1]) and not p.higher(c)
    ),
    "Trumping this card would use one up": lambda s, p, c, f: p.ruffs(f.seat, c[1]),
    "must choose a card before partner does": lambda s, p, c, f: p.place == 1 and f.seat == p.left,
    "{who} plays last, and may win the trick": lambda s, p, c, f: (
        p.place == 2 and f.seat == p.partner and may_win(p, f.seat)
    ),
    "{who} plays last and may beat partner’s {other}": lambda s, p, c, f: (
        p.place == 3 and is_ahead(p, p.partner, f.card) and may_win(p, f.seat)
    ),
    "{who} must beat it or lose the trick": lambda s, p, c, f: (
        p.place == 3 and f.seat == p.left and p.wins(c) and p.higher(c, f.seat)
    ),
    "can win only with a trump": lambda s, p, c, f: p.place == 3 and p.ruffs(f.seat, p.led),
    "may trump in last place": lambda s, p, c, f: (
        p.place == 2 and f.seat == p.partner and p.ruffs(f.seat, p.led)
    ),
    "may beat the hand’s lowest trump with a higher one": lambda s, p, c, f: (
        f.seat == p.left and p.higher(p.held(p.trump)[-1], f.seat)
    ),
    "The lowest card that beats the {other} is enough": lambda s, p, c, f: (
        c == min(winning(p), key=rank) and p.safe(c) and p.place > 2
    ),
    "the lowest card that beats the {other} will do": lambda s, p, c, f: (
        c == min(winning(p), key=rank)
    ),
    "is worth no more than the lowest card of the suit in hand": lambda s, p, c, f: (
        p.held(c[1])[-1] in mates(p, c)
    ),
    "The others’ only higher card is the king": lambda s, p, c, f: p.higher(c) == {"K" + c[1]},
    "{who} may not have it": lambda s, p, c, f: f.seat == p.left and p.may_survive(c),
    "leading trumps draws it": lambda s, p, c, f: p.place == 1 and c[1] == p.trump,
    "Leading trumps draws the opponents’, so"
    " that they have fewer to use on other suits": lambda s, p, c, f: (
        c[1] == p.trump and p.they_may_have_trumps() and p.plain
    ),
    "an equally good card stays in the hand": lambda s, p, c, f: f.card in mates(p, c),
    "Small ones can win once the high ones have gone": lambda s, p, c, f: (
        len(p.held(c[1])) >= 3 and not p.ruffed(c[1])
    ),
    "Small ones can win later": lambda s, p, c, f: len(p.held(c[1])) >= 4 and not p.ruffed(c[1]),
    "the trump is one that nobody can beat": lambda s, p, c, f: ruffs(p, c) and not p.higher(c),
    "no trump in this hand can beat it": lambda s, p, c, f: (
        p.led == p.trump and c != p.held(p.trump)[0] and rank(f.card) > rank(p.held(p.trump)[0])
    ),
    "a trump would be wasted": lambda s, p, c, f: (
        discards(p, c) and winning(p) and p.best.seat == p.partner
    ),
    "a trump is safer": lambda s, p, c, f: ruffs(p, c) and p.may_survive(c),
    "The lead gave you the chance to trump": lambda s, p, c, f: (
        real(s, p.partner, p.trump) and not real(s, p.partner, c[1])
    ),
    "may have hoped for a trump, but you had none": lambda s, p, c, f: (
        not shown_out(p, p.partner, p.trump) and not real(s, p.partner, p.trump)
    ),
    "the lead risked a trump, or meant to use one up": lambda s, p, c, f: (
        f.seat in p.opponents and p.trump != "NT" and not shown_out(p, f.seat, p.trump)
    ),
    "Partner may have kept a higher card": lambda s, p, c, f: (
        s.asker.higher(c) or any(rank(x) > rank(c) for x in p.held(c[1]))
    ),
    # The card that is advised, and the custom behind it
    "the lowest goes": lambda s, p, c, f: lowest(p, c),
    "no high card is needed": lambda s, p, c, f: (
        p.best.seat == p.partner and lowest(p, c) and not p.wins(c)
    ),
    "the best card is kept": lambda s, p, c, f: p.held(c[1])[0] not in (c, *mates(p, c)),
    "keeps its best for later": lambda s, p, c, f: p.held(c[1])[0] not in (c, *mates(p, c)),
    "the higher card is kept": lambda s, p, c, f: winning(p) and not p.wins(c),
    "this card is held back no longer": lambda s, p, c, f: p.wins(c) and p.safe(c),
    "Second hand plays its lowest": lambda s, p, c, f: (
        p.place == 2 and c[1] == p.led and lowest(p, c)
    ),
    "Third hand plays the highest it has": lambda s, p, c, f: (
        p.place == 3 and c == p.held(p.led)[0]
    ),
    "A finesse: the ace is kept": lambda s, p, c, f: (
        "A" + c[1] in p.hand and c[0] != "A" and p.wins(c)
    ),
    "in following suit it is the custom to keep the highest of such cards": lambda s, p, c, f: (
        c[1] == p.led and rank(c) < rank(f.card)
    ),
    "leading it does the same work": lambda s, p, c, f: p.place == 1 and rank(c) < rank(f.card),
    "it pays to lead them early, so that the opponents run out": lambda s, p, c, f: (
        c[1] == p.trump and len(p.tricks) < 6 and p.they_may_have_trumps()
    ),
    "which is taken as a call for trumps": lambda s, p, c, f: (
        f.seat == p.partner and c[1] == p.trump
    ),
    "which partner may have taken as a call for trumps": lambda s, p, c, f: (
        c[1] == p.trump and not p.rounds(p.trump)
    ),
    "by the maxims, that is a call for trumps": lambda s, p, c, f: (
        p.trump not in (c[1], "NT") and not p.rounds(p.trump)
    ),
    "the hand would like them led. A needlessly high card now,"
    " and a lower one later, is a call for trumps": lambda s, p, c, f: (
        not lowest(p, c) and not p.wins(c) and dealt(p, c[1]) == len(p.held(c[1]))
    ),
    "a partner leads them back": lambda s, p, c, f: p.place == 1 and f.seat == p.partner,
    "partner led them back": lambda s, p, c, f: p.place == 1,
    "went on with them": lambda s, p, c, f: p.place == 1,
    "Partner’s lead of the opponents’ suit promises nothing": lambda s, p, c, f: (
        p.place == 1 and f.seat in p.opponents
    ),
    "Keeping to one suit usually gives less away than opening another": lambda s, p, c, f: (
        p.place == 1 and not p.ruffed(c[1])
    ),
    "A long suit, {n} {suit}, is opened with its fourth best": lambda s, p, c, f: (
        not p.rounds(c[1]) and f.count == len(p.held(c[1])) and p.held(c[1]).index(c) == 3
    ),
    "the king is the usual lead: it tells partner of the ace or the queen": lambda s, p, c, f: (
        c[0] == "K" and not p.rounds(c[1])
    ),
    "From five or more, or with the queen and jack, the ace is led at once": lambda s, p, c, f: (
        c[0] == "A" and (len(p.held(c[1])) >= 5 or p.ranks(c[1]).startswith("AQJ"))
    ),
    "With the queen and jack beside it, the ace is led at once": lambda s, p, c, f: (
        c[0] == "A" and p.ranks(c[1]).startswith("AQJ")
    ),
    "a short one is led": lambda s, p, c, f: (
        p.place == 1 and c[1] != p.trump and len(plain_suits(p)) > 1 and dealt(p, c[1]) < 4
    ),
    "leads from what is left of them": lambda s, p, c, f: (
        p.place == 1 and len(p.held(c[1])) < f.count
    ),
    "From a short, weak suit the top card is led": lambda s, p, c, f: (
        c == p.held(c[1])[0] and rank(c) < 12 and len(p.higher(c)) > 2 and dealt(p, c[1]) < 4
    ),
    "in hand a trump may be played": lambda s, p, c, f: ruffs(p, c),
    "a trump is saved": lambda s, p, c, f: discards(p, c) and winning(p),
    "a trump is saved in the hope that it holds": lambda s, p, c, f: (
        discards(p, c) and winning(p) and p.may_survive(f.card)
    ),
    "none is spent on a trick that {who} may win": lambda s, p, c, f: (
        discards(p, c) and f.seat == p.partner and may_win(p, f.seat)
    ),
    "something else must go": lambda s, p, c, f: discards(p, c) and not winning(p),
    "the lowest of the {suit}": lambda s, p, c, f: lowest(p, c) and len(p.held(c[1])) > 1,
    "the hand’s only card in {suit}": lambda s, p, c, f: p.held(c[1]) == [c],
    "{suit} are the only suit to discard from": lambda s, p, c, f: len(plain_suits(p)) == 1,
    "the lowest card of the weakest suit goes: {suit}": lambda s, p, c, f: (
        lowest(p, c) and is_weakest(p, p.held(c[1]))
    ),
    "the discard comes from a suit with cards to spare: {suit}": lambda s, p, c, f: (
        discards(p, c) and len(p.held(c[1])) - 2 > len(p.higher(p.held(c[1])[0]))
    ),
    "Hard always covers a court card": lambda s, p, c, f: (
        f.card[0] in "JQK" and c[1] == f.card[1] and p.wins(c)
    ),
    "Chosen by working out the last tricks, over hands that fit the play": lambda s, p, c, f: (
        len(p.hand) <= 6
    ),
    "The coach reads no message in it": lambda s, p, c, f: s.asker,
    **dict.fromkeys(
        (
            "Easy picked this one at random",
            "The maxims that the bots knew at the time gave this card",
            "Chosen by trying the cards out on many hands that fit the play",
            "In practice deals, cards like this did best in positions like this",
            "The server was busy, so this card was played by instinct, with no time to work it out",
            "At this score it gives a better chance of the game, though not the most tricks",
        ),
        no_claim,
    ),
    # What a card gave away
    "It spent a trump on a trick that could be left to {who}": lambda s, p, c, f: (
        ruffs(p, c)
        and bool(p.plain)
        and f.seat == p.partner
        and (p.best.seat == f.seat or p.higher(p.best.card, f.seat))
    ),
    "a better card than need be was spent": lambda s, p, c, f: (
        p.higher(p.held(c[1])[-1]) > p.higher(c)
    ),
    "a lower card could have been played instead": lambda s, p, c, f: not lowest(p, c),
    "It threw away a good card, while a worse one stayed in the hand": lambda s, p, c, f: (
        discards(p, c)
        and is_good(p, c)
        and any(len(p.higher(x)) > len(p.higher(c)) for x in p.plain)
    ),
    "It wasted a trump that could not beat the {other}": lambda s, p, c, f: (
        ruffs(p, c) and not p.wins(c) and f.card == p.best.card
    ),
    "A lower card would have beaten the {other} just as well": lambda s, p, c, f: (
        p.place == 4 and any(rank(x) < rank(c) for x in winning(p))
    ),
    "It left the trick to {who}, though a card in the hand would have won it": lambda s, p, c, f: (
        p.place == 4 and f.seat == p.best.seat != p.partner and winning(p) and not p.wins(c)
    ),
    "It left {who}’s {other} ahead,"
    " though a card in the hand would have beaten it": lambda s, p, c, f: (
        is_ahead(p, f.seat, f.card) and f.seat in p.opponents and winning(p) and not p.wins(c)
    ),
    "it could only draw {who}’s": lambda s, p, c, f: (
        c[1] == p.trump and f.seat == p.partner and p.possible(f.seat, p.trump)
    ),
    "It led from a short suit, while at least four winners waited in another": lambda s, p, c, f: (
        len(p.held(c[1])) < 4 and any(len(x) > 3 and not p.higher(x[3]) for x in plain_suits(p))
    ),
    "{who} had none of the suit that Expert leads, and might have trumped it": lambda s, p, c, f: (
        f.seat == p.partner
        and p.ruffs(f.seat, s.better[1])
        and p.higher(s.better)
        and not p.ruffed(s.better[1])
    ),
    "Expert leads trumps, to draw any that the opponents have": lambda s, p, c, f: (
        s.better[1] == p.trump != c[1] and p.they_may_have_trumps()
    ),
    "It led a trump": lambda s, p, c, f: p.place == 1 and c[1] == p.trump,
    "It spent a trump": lambda s, p, c, f: ruffs(p, c),
    "It spent a good card": lambda s, p, c, f: is_good(p, c),
    "which Expert keeps for later": lambda s, p, c, f: s.better not in (c, *mates(p, c)),
    "It risked giving up the lead with a winner still in the hand": lambda s, p, c, f: (
        p.higher(c) and not p.higher(s.better) and not p.ruffed(s.better[1])
    ),
    "An opponent might win the trick more cheaply"
    " against this card than against Expert’s higher one": lambda s, p, c, f: (
        p.place < 4
        and c[1] == s.better[1]
        and rank(c) < rank(s.better)
        and p.higher(s.better)
        and any(p.higher(c, seat) - p.higher(s.better) for seat in p.opponents)
    ),
    "It took a guard from the {other},"
    " which could then fall under a higher card": lambda s, p, c, f: (
        f.card == p.held(c[1])[0]
        and rank(f.card) >= HONOUR
        and len(p.held(c[1])) == len(p.higher(f.card)) + 1
    ),
}

# Each has what must always be so, and then what must mostly be so of the real hand.
USUALLY = {
    "An early lead of trumps usually shows long or strong ones": (
        lambda s, p, c, f: c[1] == p.trump and len(p.tricks) < 6,
        lambda p, c: len(p.held(c[1])) >= 4 or not p.higher(p.held(c[1])[0]),
    ),
    "asks you to lead them back": (
        lambda s, p, c, f: len(real(s, p.partner, p.trump)) > 1,
        lambda p, c: len(p.held(c[1])) > 2,
    ),
    "An ace as a first lead usually shows a long suit": (
        lambda s, p, c, f: c[0] == "A" and is_first_lead(p),
        lambda p, c: len(p.held(c[1])) >= 4,
    ),
    "A king as a first lead usually shows the ace or the queen too": (
        lambda s, p, c, f: (
            c[0] == "K"
            and is_first_lead(p)
            and not {"A" + c[1], "Q" + c[1]} <= {*s.hands[p.partner]}
        ),
        lambda p, c: {"A" + c[1], "Q" + c[1]} & {*p.hand},
    ),
    "Such a high card as a first lead usually comes from a sequence": (
        lambda s, p, c, f: rank(c) >= HONOUR and is_first_lead(p),
        lambda p, c: mates(p, c),
    ),
    "A small card as a first lead usually shows a long suit": (
        lambda s, p, c, f: rank(c) < HONOUR and is_first_lead(p),
        lambda p, c: len(p.held(c[1])) >= 4,
    ),
    "Second hand usually plays low, since you play last": (
        lambda s, p, c, f: (
            p.place == 2
            and rank(c) < HONOUR
            and (not shown_out(p, p.partner, p.led) or real(s, p.partner, p.trump))
        ),
        lowest,
    ),
    "So high a card under the {other} is usually the lowest that partner had": (
        lambda s, p, c, f: rank(c) >= HONOUR and not p.wins(c),
        lowest,
    ),
    "partner is probably short of {suit}": (
        lambda s, p, c, f: c[1] == p.led and not (p.turn_up in p.held(c[1]) and p.turn_up != c),
        lambda p, c: len(p.held(c[1])) <= 2,
    ),
    "Second hand usually plays so high only from a sequence or a short suit": (
        lambda s, p, c, f: p.place == 2 and rank(c) >= HONOUR,
        lambda p, c: mates(p, c) or len(p.held(c[1])) <= 2,
    ),
    "Third hand tries for the trick. It usually plays its best card of the suit, or one as good": (
        lambda s, p, c, f: p.place == 3 and p.wins(c),
        lambda p, c: p.held(c[1])[0] in (c, *mates(p, c)),
    ),
    "The last player usually wins as cheaply as possible": (
        lambda s, p, c, f: p.place == 4,
        lambda p, c: c == min(winning(p), key=rank),
    ),
    "That usually means that partner had nothing lower, or wanted the lead": (
        lambda s, p, c, f: p.place == 4,
        lowest,
    ),
    "which usually means that none of partner’s {suit} could": (
        lambda s, p, c, f: p.place > 2 and c[1] == p.led,
        lambda p, c: not winning(p),
    ),
    "usually a card that can be spared": (
        lambda s, p, c, f: discards(p, c),
        lambda p, c: lowest(p, c) and p.higher(c),
    ),
    "A trump that can’t win usually means that only trumps were left": (
        lambda s, p, c, f: ruffs(p, c) and not p.wins(c) and not {*p.plain} - s.asker.out,
        lambda p, c: not p.plain,
    ),
}

CHECKS = {clause.lower(): check for clause, check in ALWAYS.items()}
CHECKS |= {clause.lower(): check for clause, (check, _) in USUALLY.items()}
_CLAUSE = re.compile("|".join(map(re.escape, sorted(CHECKS, key=len, reverse=True))))


def clauses(sentence):
    return _CLAUSE.findall(sentence.lower())


def unchecked(sentence):
    """Its words that no check covers, but for those that only join clauses."""
    rest = re.findall(r"[\w{}’]+", _CLAUSE.sub(" ", sentence.lower()))
    return [word for word in rest if word not in ("and", "but", "so", "though", "although")]


def false_clauses(saying):
    arguments = saying, saying.at, saying.card, saying.facts
    return [clause for clause in clauses(saying.phrase()) if not CHECKS[clause](*arguments)]


def ruled_out(saying):
    """Its "usual" clauses that hold of no hand which the asker thinks that partner may have had."""
    tests = {clause.lower(): test for clause, (_, test) in USUALLY.items()}
    return [
        clause
        for clause in tests.keys() & clauses(saying.phrase())
        if not any(tests[clause](p, saying.card) for p in saying.partners_positions())
    ]
