"""The plays that look silly, by a judge that shares no code with the bots' own filter."""

from tests.coach.position import Position
from whist_protocol.cards import RANKS
from whist_protocol.cards import rank_of as rank


def let_go(p, seat, card):
    """It has shown out, or as last hand left the opponents a trick that the card would have won."""
    lasts = [t for t in p.rounds(card[1]) if len(t) == 4 and t[3].seat == seat]
    lost = [p.head(t).card for t in lasts if p.head(t) in t[::2]]
    return not p.possible(seat, card[1]) or any(
        c[1] == card[1] and rank(c) < rank(card) for c in lost
    )


def is_rubbish(p, card):
    """Two cards beat it, and it is not the last guard of a second best."""
    top, *rest = p.held(card[1])
    return len(p.higher(card)) > 1 and not (len(rest) == 1 == len(p.higher(top)))


def looks_silly(view, card):
    """The plays that people leave a table over."""
    p = Position(view)
    if len(p.legal) == 1:
        return None
    worse = p.higher(p.held(card[1])[-1]) > p.higher(card)
    if p.place == 1:
        only_partner = p.possible(p.partner, p.trump) and not p.they_may_have_trumps()
        return "drew partner's trumps" if card[1] == p.trump and only_partner and p.plain else None
    partners = p.best.seat == p.partner and p.safe(p.best.card)
    if card[1] == p.trump != p.led and p.plain and (partners or not p.wins(card)):
        return "ruffed partner's winner" if p.wins(card) else "undertrumped"
    if (
        card[1] == p.trump != p.led
        and p.wins(card)
        and p.plain
        and p.place == 2
        and not p.ruffs(p.left, p.led)
    ):
        master = max(p.higher(p.best.card), key=rank, default=None)
        if (
            master
            and all(let_go(p, seat, master) for seat in p.opponents)
            and not p.denied(p.partner, master)
        ):
            return "ruffed a trick marked as partner's"
    if worse and partners and p.wins(card):
        return "overtook partner's winner"
    if worse and not p.wins(card) and (card[0] in RANKS[-4:] or not p.higher(card)):
        return "threw an honour away"
    if card[1] not in (p.led, p.trump) and not p.higher(card) and any(map(p.higher, p.plain)):
        return "threw a winner, holding rubbish"
    if (
        card[1] not in (p.led, p.trump)
        and len(p.higher(card)) == 1
        and any(is_rubbish(p, c) for c in p.plain)
    ):
        return "threw a likely winner, holding rubbish"
    return None
